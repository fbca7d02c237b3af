"""What a message asks, as far as the search needs it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

from novaberg_contracts.segments import ASKING, Named, SegmentAct, TaggedSegment
from novaberg_gedaechtnis.domain.dating import Period, period_of, time_of
from novaberg_german.people import has_pronoun, people_in
from novaberg_german.text.words import content_words, passed_on, word_class, words

_LEAD_IN_WORDS = 22
_ELLIPTIC = 1
"""In content words."""
_POINTING, _RECOLLECTING = word_class("pointing"), word_class("recollecting")
_WHO = word_class("who")


@dataclass(frozen=True)
class Question:
    act: SegmentAct
    text: str
    """The asking words."""
    lead_in: str = ""
    people: tuple[Named, ...] = ()
    period: Period | None = None
    namen: tuple[str, ...] = ()

    @property
    def whole(self) -> str:
        return f"{self.lead_in} {self.text}".strip()

    @property
    def names_someone(self) -> bool:
        """In its own words. Whom a pronoun means is only a guess."""
        return any(named.words in self.text for named in self.people)

    @property
    def asks_who(self) -> bool:
        return not _WHO.isdisjoint(words(self.text))

    @property
    def is_open(self) -> bool:
        """Whether it asks for what was told on a matter, so that any passage on that will do."""
        said = words(self.text)
        asks_how_it_was = any(pair == ("was", "mit") for pair in pairwise(said))
        return self.act in ("all", "about") or asks_how_it_was or not _RECOLLECTING.isdisjoint(said)

    def about(self, whoever: str) -> str:
        """The asking words, with these in place of each person."""
        text = self.text
        for named in self.people:
            text = text.replace(named.words, whoever)
        return text


def question_in(
    text: str, segments: Sequence[TaggedSegment], at: datetime, zone: str, before: str = ""
) -> Question:
    """If nothing in the text asks, all of it is searched for."""
    asking = [s for s in segments if s.act in ASKING] or [s for s in segments if s.act == "world"]
    main = asking or list(segments)
    others = [s for s in segments if s not in main and s.act != "chat"]
    leading = [s for s in others if s.start < main[0].start] or others
    who_asks, said = passed_on(" ".join(segment.words(text) for segment in main))
    lead_in = " ".join((*(segment.words(text) for segment in leading), who_asks)).strip()
    mentioned = [named for segment in (*leading, *main) for named in people_in(segment, text)]
    people = [n for segment in main for n in people_in(segment, text) if n.words in said]
    if not people and has_pronoun(said):
        people = _any_of(mentioned)
    if not (lead_in or people) and _leans_back(said):
        lead_in = before
    when = next(filter(None, (time_of(segment, text, at, zone) for segment in main)), None)
    return Question(
        act=next((s.act for s in asking if s.act not in ("ask", "world")), "ask"),
        text=said,
        lead_in=" ".join(lead_in.split()[-_LEAD_IN_WORDS:]),
        people=tuple(people),
        period=period_of(when) if when else None,
    )


def _leans_back(said: str) -> bool:
    """ "Und wo?" and "was kostet das" need the message before; "wo ist der Pass" does not."""
    own, all_words = len(content_words(said)), words(said)
    points = (
        all_words[:1] == ["und"] or has_pronoun(said) or not _POINTING.isdisjoint(all_words[-1:])
    )
    return (own == 0 and all_words[-1:] != ["mich"]) or (own <= _ELLIPTIC and points)


def _any_of(people: Sequence[Named]) -> list[Named]:
    keys = tuple(dict.fromkeys(key for named in people for key in named.keys))
    return [Named(words=named.words, keys=keys) for named in people[-1:]]
