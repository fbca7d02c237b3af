"""A passage with its neighbours, which the ranker reads, and the part of it that she quotes."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

from novaberg_gedaechtnis.domain.passages import Passage

GAP = " … "
_WORDS_AN_EXCERPT = 70


@dataclass(frozen=True)
class Excerpt:
    passages: tuple[Passage, ...]
    """Of one message, in order."""

    @property
    def turn(self) -> int:
        return self.passages[0].episode.turn

    @property
    def said(self) -> tuple[float, int]:
        """It orders them in time, which an imported text's turn alone does not."""
        return self.passages[0].episode.gesagt.timestamp(), self.turn

    @property
    def tells_change(self) -> bool:
        return any("change" in passage.telling.marks for passage in self.passages)

    @cached_property
    def _pieces(self) -> list[str]:
        """Each passage with what joins it to the next."""
        joints = (
            " " if after.telling.start - before.telling.end <= 2 else GAP
            for before, after in pairwise(self.passages)
        )
        return [p.episode.inhalt + j for p, j in zip(self.passages, (*joints, ""), strict=True)]

    @cached_property
    def text(self) -> str:
        return "".join(self._pieces)

    def place_of(self, offset: int) -> int:
        """Of the passage in which this character of the text stands."""
        return next(n for n, end in enumerate(accumulate(map(len, self._pieces))) if offset < end)

    def passage_at(self, offset: int) -> Passage:
        return self.passages[self.place_of(offset)]

    def names(self, keys: Collection[str]) -> str | None:
        """The words by which it names someone with one of the keys."""
        people = (named for passage in self.passages for named in passage.telling.personen)
        return next((named.words for named in people if not set(named.keys).isdisjoint(keys)), None)

    def quote(self, start: int, end: int, limit: int, also: Sequence[int] = ()) -> str:
        """The passages that hold these characters, and those in `also` as far as there is room."""
        first, last = self.place_of(start), self.place_of(end - 1)
        for place in also:
            wider = min(first, place), max(last, place)
            if len(Excerpt(self.passages[wider[0] : wider[1] + 1]).text) <= limit:
                first, last = wider
        before = sum(map(len, self._pieces[:first]))
        text = Excerpt(self.passages[first : last + 1]).text
        return _trimmed(text, start - before, end - before, limit)


def excerpt_around(passage: Passage, message: Sequence[Passage]) -> Excerpt:
    """`message` holds all passages of its turn. What stands before says more than what follows."""
    if passage.is_card:
        return Excerpt((passage,))
    centre = first = last = message.index(passage)
    sizes = [len(each.episode.inhalt.split()) for each in message]
    for place in sorted(range(len(message)), key=lambda n: (abs(n - centre), n)):
        if sum(sizes[min(first, place) : max(last, place) + 1]) <= _WORDS_AN_EXCERPT:
            first, last = min(first, place), max(last, place)
    return Excerpt(tuple(message[first : last + 1]))


def _trimmed(text: str, start: int, end: int, limit: int) -> str:
    """Whole words around the answer, of which two thirds stand before it."""
    if len(text) <= limit:
        return text
    spare = max(0, limit - (end - start))
    left = max(0, min(start - 2 * spare // 3, len(text) - limit))
    if left:
        left = text.find(" ", left - 1, start) + 1 or start
    right = left + limit
    if right < len(text) and (space := text.rfind(" ", end, right + 1)) > 0:
        right = space
    return "… " * bool(left) + text[left:right] + " …" * (right < len(text))
