"""A message as words that remember how they were typed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import OSA

from novaberg_german.meaning.orders.lexicon import CHAT, PHRASES, WORDS
from novaberg_german.text.names import fold
from novaberg_german.times import find_times

QUOTED = '""'
_TOKEN = re.compile(
    r"""(?P<quoted>„[^„“”"]*[“”"]|"[^"]*"|»[^«]*«|“[^”]*”|(?<!\w)'[^']+'(?!\w))"""
    r"|\w+://\S+|\d+(?:[.:,/]\d+)+\w*|\w+(?:[-'’.@]\w+)*|\n|\S"
)
_SENTENCE_MARKS = frozenset(".!?;\n")


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    key: str
    """Folded and in standard spelling. A whole quotation is one word with the key `QUOTED`."""
    start: int
    gap: str
    """The white space before it."""
    timed: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_mark(self) -> bool:
        return self.key != QUOTED and not self.key[:1].isalnum()

    def among(self, *lists: str) -> bool:
        return any(self.key in WORDS[name] for name in lists)


Words = Sequence[Word]


def tokenize(text: str) -> list[Word]:
    timed = {at for span in find_times(text, loose=True) for at in range(*span)}
    words, last = [], 0
    for token in _TOKEN.finditer(text):
        key = QUOTED if token["quoted"] else _standard(fold(token[0]))
        start = token.start()
        words += _unfused(Word(token[0], key, start, text[last:start], start in timed))
        last = token.end()
    return words


def _unfused(word: Word) -> list[Word]:
    """ "Schreibs" is "schreib es"."""
    verb = word.text[:-1].rstrip("'’")
    if word.key[-1:] != "s" or fold(verb) not in WORDS["hosts"]:
        return [word]
    clitic = Word(word.text[-1], "es", word.end - 1, word.text[len(verb) : -1])
    return [Word(verb, fold(verb), word.start, word.gap), clitic]


@lru_cache(maxsize=4096)
def _standard(key: str) -> str:
    if key in CHAT or any(key in WORDS[n] for n in ("tolerant", "short_tolerant", "look_alikes")):
        return CHAT.get(key, key)
    swapped = (word for word in WORDS["short_tolerant"] if sorted(word) == sorted(key))
    near = (word for word in (*WORDS["tolerant"], *swapped) if OSA.distance(key, word) == 1)
    # An ending is no typo.
    return min((word for word in near if not {word, word[:-1]} & {key, key[:-1]}), default=key)


def sentence_end(words: Words, start: int) -> int:
    """The place just after the sentence that `start` lies in."""
    ends = (place + 1 for place in range(start, len(words)) if _ends_sentence(words, place))
    return next(ends, len(words))


def _ends_sentence(words: Words, place: int) -> bool:
    if words[place].key != "." or place == 0:
        return words[place].key in _SENTENCE_MARKS
    before, following = words[place - 1], words[place + 1 : place + 2]
    if before.timed and before.key[-1].isdigit():
        return not any(word.timed or word.text.islower() for word in following)
    is_short = len(before.key) == 1 or (before.key.isdigit() and len(before.key) == 2)
    is_inside_time = words[place].timed and any(word.timed for word in following)
    return not (is_short or is_inside_time or before.among("abbreviations"))


def verbatim(words: Iterable[Word]) -> str:
    return "".join(word.gap + word.text for word in words).strip()


def content(words: Words) -> str:
    """Like `verbatim`, but a lone quotation loses its marks."""
    return words[0].text[1:-1] if len(words) == 1 and words[0].key == QUOTED else verbatim(words)


def trimmed(words: Words, *lists: str) -> list[Word]:
    """Without marks and fillers at both ends, and without leading words of these lists."""
    kept = list(words)
    while kept and (kept[0].is_mark or kept[0].among("fillers", *lists)):
        del kept[0]
    while kept and (kept[-1].is_mark or kept[-1].among("fillers") or kept[-1].key == "und"):
        if kept[-1].key in ")%€" or (kept[-1].key == "." and kept[-1].timed):
            break
        del kept[-1]
    return kept


def find(words: Words, *keys: str) -> int | None:
    return next((place for place, word in enumerate(words) if word.key in keys), None)


def has(words: Words, *lists: str) -> bool:
    return any(word.among(*lists) for word in words)


def keys_of(words: Words) -> set[str]:
    return {word.key for word in words}


def phrase_at(words: Words, name: str, place: int = 0) -> int:
    """The length of the longest phrase of that list that starts here, or 0."""
    found = (p for p in PHRASES[name] if tuple(w.key for w in words[place : place + len(p)]) == p)
    return len(next(found, ()))


def without_phrases(words: Words, name: str) -> list[Word]:
    dropped = {n + step for n in range(len(words)) for step in range(phrase_at(words, name, n))}
    return [word for place, word in enumerate(words) if place not in dropped]


def split_at(words: Words, *keys: str) -> Iterator[list[Word]]:
    part: list[Word] = []
    for word in words:
        if word.key in keys:
            yield part
            part = []
        else:
            part.append(word)
    yield part


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
