"""Whether something that she said or recalled repeats the user's words."""

import re
from collections.abc import Iterable, Iterator, Sequence

from novaberg_german.forgetting.clues import telling_words
from novaberg_german.text.sentences import sentences

_QUOTATION = re.compile("„[^“]*“")
_RUN = 3


class Wording:
    """Some of the user's texts, as the runs of words by which they are known again."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._runs: set[tuple[str, ...]] = set()
        self._words: set[str] = set()
        for text in texts:
            self._runs.update(_runs(telling_words(text), _RUN))
            for start, end in sentences(text):
                said = telling_words(text[start:end])
                self._words.update(said)
                if 0 < len(said) < _RUN:
                    self._runs.add(tuple(said))

    def is_quoted_in(self, text: str, shortest: int = 1) -> bool:
        said = telling_words(text)
        return any(run in self._runs for n in range(shortest, _RUN + 1) for run in _runs(said, n))

    def is_repeated_in(self, reply: str) -> bool:
        """Outside quotation marks, a single word may be her own."""
        quotations = _QUOTATION.findall(reply)
        return self.is_quoted_in(reply, 2) or any(map(self.is_quoted_in, quotations))

    def is_retold_in(self, reply: str) -> bool:
        """For a reply that was written with these texts in mind."""
        return len(self._words.intersection(telling_words(_QUOTATION.sub("", reply)))) >= 2


def _runs(said: Sequence[str], length: int) -> Iterator[tuple[str, ...]]:
    return (tuple(said[n : n + length]) for n in range(len(said) - length + 1))
