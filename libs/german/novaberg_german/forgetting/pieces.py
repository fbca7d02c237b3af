"""Which part of a message a matter takes up. In doubt, a sentence goes on from the one before."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from novaberg_contracts.forgetting import Clue, Stretch
from novaberg_contracts.segments import ASKING, ORDERING, TELLING, SegmentAct, TaggedSegment
from novaberg_german.forgetting.clues import holds, share, telling_words
from novaberg_german.forgetting.lexicon import HOURS, listed, pattern
from novaberg_german.people import people_in
from novaberg_german.text.sentences import SENTENCE_END
from novaberg_german.text.words import content_words, word_class, words

Nearness = Callable[[str, str], float]
"""The cosine of two texts."""

GAP = "…"
_NEW_STATEMENT = re.compile(rf"\s+(?=und (?:{'|'.join(sorted(listed('subjects')))})\b)")
_POINTERS, _PRONOUNS, _ARTICLES = map(listed, ("pointers", "pronouns", "articles"))
_POSSESSIVES = word_class("possessives")
_SHIFT = pattern("shifts")
_EMPTY: frozenset[SegmentAct] = frozenset({"chat", "keep", "forget", "private"})
_GOES_ON, _LEADS_UP, _RETURNS = 0.19, 0.35, 0.5
"""Cosines to the matter: for the next sentence, for the one before, and for any other."""
_VALUE = re.compile(r"(?:\b(?:ist|lautet|heißt)|:) +\S*\d\S*$")


@dataclass(frozen=True)
class Piece:
    """A sentence, or a statement within one."""

    start: int
    end: int
    text: str
    act: SegmentAct = "tell"
    people: frozenset[str] = frozenset()
    has_day: bool = False

    @property
    def is_empty(self) -> bool:
        """It says nothing that could be worth keeping by itself."""
        said = telling_words(self.text)
        return (
            not said or self.act in ("forget", "private") or (self.act in _EMPTY and len(said) < 4)
        )

    @property
    def tells(self) -> bool:
        return self.act in TELLING or (
            self.act in ORDERING | {"chat", "keep"} and self.act != "show"
        )


def pieces_of(text: str, segments: Sequence[TaggedSegment] = ()) -> list[Piece]:
    """Without segments, only punctuation parts them."""
    gaps = [*SENTENCE_END.finditer(text), *_NEW_STATEMENT.finditer(text)]
    starts = {0, *(gap.end() for gap in gaps), *(segment.start for segment in segments)}
    pieces = []
    for start, after in pairwise([*sorted(starts), len(text)]):
        said = text[start:after].rstrip()
        if not words(said):
            continue
        end = start + len(said)
        segment = next((s for s in segments if s.start <= start < s.end), None)
        if segment is None:
            pieces.append(Piece(start, end, said))
            continue
        spans = tuple(span for span in segment.spans if start <= span.start < end)
        named = people_in(segment.model_copy(update={"spans": spans}), text)
        people = frozenset(key for each in named for key in each.keys)
        when = {w for s in spans if s.kind == "time" for w in content_words(text[s.start : s.end])}
        pieces.append(Piece(start, end, said, segment.act, people, bool(when - {*HOURS, "nachts"})))
    return pieces


def holding(pieces: Sequence[Piece], clues: Collection[Clue]) -> set[int]:
    """The places of the pieces with a clue. Its words may be spread over two neighbours."""
    found: set[int] = set()
    for clue in clues:
        places = {n for n, piece in enumerate(pieces) if holds(piece.text, clue)}
        if not places and len(clue.words) > 1:
            for n, (one, other) in enumerate(pairwise(pieces)):
                places |= {n, n + 1} if holds(f"{one.text} {other.text}", clue) else set()
            places = places or _by_possessive(pieces, clue)
        found |= places
    return found


def _by_possessive(pieces: Sequence[Piece], clue: Clue) -> set[int]:
    """ "Seine Mutter" is "Ollis Mutter", however long before Olli was named."""
    return {
        place
        for place, piece in enumerate(pieces)
        if share(piece.text, clue) and not _POSSESSIVES.isdisjoint(words(piece.text))
        if any(holds(f"{other.text} {piece.text}", clue) for other in pieces[:place])
    }


def nearest(pieces: Sequence[Piece], topic: str, clue: Clue, near: Nearness) -> tuple[int, float]:
    """The place of the piece that fits a description best, and how well, from 0 to 2."""
    fits = [share(piece.text, clue) + near(topic, piece.text) for piece in pieces]
    return fits.index(max(fits)), max(fits)


def concerned(
    pieces: Sequence[Piece],
    hits: Collection[int],
    near: Nearness | None = None,
    spared: Collection[int] = (),
) -> tuple[Stretch, ...]:
    """The hits and what belongs to them; nothing if that is all of the message.

    Without `near`, only what plainly refers to a hit belongs to it.
    """
    gone = set(hits).difference(spared)
    for place, piece in enumerate(pieces):
        matter = [pieces[n] for n in sorted(gone) if n < place]
        if place in gone or place in spared or not matter:
            continue
        is_next = place - 1 in gone and _goes_on(piece, matter, near)
        if is_next or (near and _cosine(_joined(matter), piece.text, near) >= _RETURNS):
            gone.add(place)
    for place in reversed(range(len(pieces) - 1)):
        is_open = place + 1 in gone and place not in gone and place not in spared
        if is_open and _leads_up(pieces[place], pieces[place + 1], near):
            gone.add(place)
    left = [place for place in range(len(pieces)) if place not in gone]
    if all(pieces[place].is_empty and place not in spared for place in left):
        return ()
    stretches: list[Stretch] = []
    for place in sorted(gone):
        start = stretches.pop()[0] if place - 1 in gone else pieces[place].start
        stretches.append((start, pieces[place].end))
    return tuple(stretches)


def refers_to(piece: Piece, matter: str) -> bool:
    """Whether it plainly speaks of what was said before it."""
    shared = set(telling_words(piece.text)) & set(telling_words(matter))
    return not _turns_away(piece) and (bool(shared) or _points_back(piece))


def blanked(text: str, spans: Iterable[Stretch]) -> str:
    """As long as before, so that places in it stay valid."""
    for start, end in spans:
        if (start := max(start, 0)) < (end := min(end, len(text))):
            text = text[:start] + GAP.ljust(end - start) + text[end:]
    return text


def tidied(text: str) -> str:
    return re.sub(rf"{GAP}[ {GAP}]+", f"{GAP} ", text).strip()


def words_in(text: str, spans: Sequence[Stretch]) -> str:
    return "\n".join(text[start:end] for start, end in spans) if spans else text


def _goes_on(piece: Piece, matter: Sequence[Piece], near: Nearness | None) -> bool:
    if piece.is_empty:
        return True
    if piece.act in ORDERING and piece.act != matter[-1].act:
        return False
    if refers_to(piece, _joined(matter)) or matter[-1].text.endswith(":"):
        return True
    last, opening = matter[-1].text, words(piece.text)[:2]
    is_new = piece.people.difference(*(each.people for each in matter)) or _turns_away(piece)
    is_new = is_new or any(word.startswith(("mein", "unser")) for word in opening)
    # "Die PIN ist 4711" is complete in itself.
    if near is None or is_new or piece.act in ASKING | {"plan"} or _VALUE.search(last):
        return False
    if last[-1] not in ".!?;" and opening[0] != "und":
        return not piece.has_day
    cosine = max(_cosine(text, piece.text, near) for text in (last, _joined(matter)))
    return cosine >= _GOES_ON and not piece.has_day


def _leads_up(piece: Piece, after: Piece, near: Nearness | None) -> bool:
    if piece.is_empty or piece.text.endswith(":"):
        return True
    if near is None or after.is_empty or _turns_away(after):
        return False
    lends_subject = after.text.startswith(("und hab", "und bin"))
    is_near = _cosine(piece.text, after.text, near) >= _LEADS_UP
    return lends_subject or is_near or refers_to(after, piece.text)


def _cosine(one: str, other: str, near: Nearness) -> float:
    """Without function words, as any two sentences about "ich" and "mein" are near."""
    one, other = (" ".join(filter(content_words, text.split())) for text in (one, other))
    return near(one, other) if one and other else 1.0


def _turns_away(piece: Piece) -> bool:
    return bool(_SHIFT.match(" ".join(words(piece.text))))


def _points_back(piece: Piece) -> bool:
    said = words(piece.text)
    if not _POINTERS.isdisjoint(said) or not (piece.people or _PRONOUNS.isdisjoint(said)):
        return True
    return any(
        word in _ARTICLES and (after == "nie" or not content_words(after))
        for word, after in pairwise([*said, ""])
    )


def _joined(pieces: Iterable[Piece]) -> str:
    return " ".join(piece.text for piece in pieces)
