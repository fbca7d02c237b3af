"""Cuts what the user told into passages, each with its people and the time that it speaks of."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from novaberg_contracts.fakten import Binding
from novaberg_contracts.gedaechtnis import Episode, Outdated, PassageArt, Telling
from novaberg_contracts.segments import ASKING, Mark, Named, TaggedSegment, is_private
from novaberg_contracts.timeline import When
from novaberg_gedaechtnis.domain.dating import time_of
from novaberg_german.people import keys_of, people_in, points_back, role_key
from novaberg_german.text.sentences import sentences
from novaberg_german.text.words import content_words, looks_like_a_question, word_class, words

_ARTS: dict[str, PassageArt] = {
    "tell": "erzaehlt",
    "plan": "plan",
    **dict.fromkeys(("enter", "remind", "move", "cancel", "note"), "auftrag"),
}
_WORDS_A_PASSAGE = 26
_SURE = 0.7
_SMALL_TALK = 3
"""In content words. Talk that says more than this may hold something after all."""
_TELLING = word_class("telling")


@dataclass(frozen=True)
class Passage:
    """One of the user's passages, as it is stored."""

    episode: Episode
    salienz: float = 0.0
    plan_stand: str | None = None
    ueberholt: tuple[str, ...] = ()
    """Its words for values that the facts no longer hold, or that were taken back."""

    @property
    def telling(self) -> Telling:
        assert self.episode.telling is not None
        return self.episode.telling

    @property
    def is_card(self) -> bool:
        """It is a line of an imported contact."""
        return self.telling.quelle == "Kontakte"

    @property
    def is_outdated(self) -> bool:
        return self.is_outdated_in(self.episode.inhalt)

    def is_outdated_in(self, part: str) -> bool:
        said = set(content_words(part))
        return any(said.intersection(content_words(value)) for value in self.ueberholt)


def outdated_words(text: str, earlier: Iterable[str], values: Iterable[Outdated]) -> list[str]:
    """Only words of the passage itself, so that it keeps nothing of a forgotten neighbour."""
    outdated = set(earlier)
    for value in values:
        own = set(content_words(value.wert))
        if value.zurueckgenommen:
            said = (set(content_words(text[start:end])) for start, end in sentences(text))
            own = own.union(*(sentence for sentence in said if sentence & own))
        outdated = outdated - own if value.gilt_wieder else outdated | own
    return sorted(outdated.intersection(content_words(text)))


@dataclass(frozen=True)
class Cut:
    text: str
    telling: Telling
    zeit: When | None


def cut(
    text: str,
    segments: Sequence[TaggedSegment],
    at: datetime,
    zone: str,
    bindings: Sequence[Binding] = (),
) -> list[Cut]:
    """Nothing is kept of a message that asks for that."""
    if is_private(segments):
        return []
    is_asking = any(segment.act in ASKING for segment in segments)
    cuts: list[Cut] = []
    people: list[Named] = []
    for segment in segments:
        said = segment.words(text)
        if own := [_with_aliases(named, bindings) for named in people_in(segment, text)]:
            people = own
        elif not points_back(said):
            people = people if len(content_words(said)) <= _SMALL_TALK else []
        if art := _art(segment, said):
            telling = Telling(
                start=segment.start,
                end=segment.end,
                art=art,
                marks=_marks(segment),
                personen=tuple(people),
                beim_fragen=is_asking,
            )
            cuts.append(Cut(said, telling, time_of(segment, text, at, zone)))
    return _with_weight(list(_joined(cuts, text)), at)


def _art(segment: TaggedSegment, said: str) -> PassageArt | None:
    """A reader's mistake must not lose what was told, so in doubt it is kept."""
    if segment.act in _ARTS:
        is_bare_order = segment.act not in ("tell", "plan") and not segment.spans
        return None if is_bare_order or not words(said) else _ARTS[segment.act]
    says_more = len(content_words(said)) > _SMALL_TALK
    if segment.act in ASKING or segment.act == "world":
        is_doubtful = segment.confidence < _SURE and "?" not in said
        if segment.act == "ask" and not looks_like_a_question(said):
            return "frage" if len(content_words(said)) >= _SMALL_TALK else None
        tells = is_doubtful or not _TELLING.isdisjoint(words(said))
        return "frage" if tells and says_more else None
    if segment.act in ("chat", "keep", "private"):
        return "erzaehlt" if says_more or any(map(str.isdigit, said)) else None
    return None


def _marks(segment: TaggedSegment) -> tuple[Mark, ...]:
    is_change = segment.act in ("move", "cancel") and "change" not in segment.marks
    return (*segment.marks, "change") if is_change else segment.marks


def _with_aliases(named: Named, bindings: Sequence[Binding]) -> Named:
    """The facts may know that "Papa" is Werner, although this passage does not say so."""
    entities = {binding.entity.id: binding.entity for binding in bindings}.values()
    known = []
    for entity in entities:
        link, name = entity.link, keys_of(entity.name or "")
        role = (role_key(link.beziehung, link.rolle),) if link and link.anker.selbst else ()
        if entity.typ in ("person", "tier") and not entity.selbst:
            known.append((name, (*name, *role)))
    fitting = [keys for name, keys in known if set(name) & set(named.keys)] or [
        keys for _, keys in known if set(keys) >= set(named.keys)
    ]
    keys = (*named.keys, *fitting[0]) if len(fitting) == 1 else named.keys
    return Named(words=named.words, keys=tuple(dict.fromkeys(keys)))


def _joined(cuts: Sequence[Cut], text: str) -> Iterator[Cut]:
    """Short neighbours of one kind make one passage, as a few words alone mean little."""
    current = None
    for each in cuts:
        if current and _goes_on(current, each, text):
            one, other = current.telling, each.telling
            people = tuple(dict.fromkeys((*one.personen, *other.personen)))
            telling = one.model_copy(update={"end": other.end, "personen": people})
            current = Cut(text[one.start : other.end], telling, current.zeit)
        else:
            yield from [current] if current else []
            current = each
    yield from [current] if current else []


def _goes_on(before: Cut, after: Cut, text: str) -> bool:
    one, other = before.telling, after.telling
    return (
        not text[one.end : other.start].strip()
        and (one.art, one.marks) == (other.art, other.marks)
        and after.zeit is None
        and (not one.personen or set(other.personen) <= set(one.personen))
        and len(text[one.start : other.end].split()) <= _WORDS_A_PASSAGE
    )


def _with_weight(cuts: list[Cut], at: datetime) -> list[Cut]:
    """What is weighty and when it will be may stand in two sentences."""
    coming = [each for each in cuts if each.zeit and each.zeit.upcoming(at)]
    weighty = [each for each in cuts if "weighty" in each.telling.marks]
    if len(coming) != 1 or not weighty or coming[0] in weighty:
        return cuts
    return [Cut(c.text, c.telling, coming[0].zeit) if c is weighty[0] else c for c in cuts]
