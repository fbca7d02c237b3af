"""A message as words that remember how they were typed, and the span that they lie in."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from rapidfuzz.distance import OSA

from novaberg_contracts.segments import Span, SpanKind
from novaberg_german.meaning.orders.lexicon import CHAT, PHRASES, WORDS
from novaberg_german.syntax import tokens
from novaberg_german.text.names import fold

QUOTED = '""'
_SIGNS = re.compile(r"(?: ?[%€$]|[*_\ufe0f])*")


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    key: str
    """Folded and in standard spelling. A whole quotation is one word with the key `QUOTED`."""
    start: int
    gap: str
    """What stands between it and the word before."""
    span: Span | None = None

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_mark(self) -> bool:
        return self.key != QUOTED and not self.key[:1].isalnum()

    def is_in(self, *kinds: SpanKind) -> bool:
        return self.span is not None and self.span.kind in kinds

    def among(self, *lists: str) -> bool:
        return any(self.key in WORDS[name] for name in lists)


Words = Sequence[Word]


def words_of(text: str) -> list[Word]:
    words, last = [], 0
    for start, end, key in _places(text):
        signs = _SIGNS.match(text, end)
        gap, last = text[last:start], signs.end() if signs else end
        words += _unfused(Word(text[start:last], key, start, gap))
    return words


def _places(text: str) -> Iterator[tuple[int, int, str]]:
    for quote, group in groupby(tokens.tokenize(text), lambda token: token.quote):
        found = list(group)
        start, end = found[0].start - 1, found[-1].end + 1
        if quote and {text[start : start + 1], text[end - 1 : end]} <= set('"„“”«»'):
            yield start, end, QUOTED
        else:
            yield from ((token.start, token.end, _standard(fold(token.raw))) for token in found)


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


def spanned(words: Words, *kinds: SpanKind) -> list[list[Word]]:
    """The words of each span of these kinds."""
    groups = groupby(words, lambda word: word.span)
    return [list(group) for span, group in groups if span and span.kind in kinds]


def untagged(words: Words) -> list[Word]:
    return [word for word in words if word.span is None]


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
        if kept[-1].key == ")":
            break
        del kept[-1]
    return kept


def is_pointer(words: Words) -> bool:
    return all(word.is_mark or word.among("fillers", "pointers") for word in words)


def dictation(words: Words) -> str:
    """What follows a colon as it was typed, or what follows "dass"."""
    return content(words[1:] if words and words[0].key in (":", "dass") else words)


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


def after_exception(words: Words) -> int | None:
    """The place after "außer" or "bis auf". The key of "außer" is the dialect's "raus"."""
    for place, word in enumerate(words):
        end = place + (1 if fold(word.text) == "ausser" else phrase_at(words, "except", place))
        if end > place and trimmed(words[end:]) and words[end].key != "weiteres":
            return end
    return None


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
