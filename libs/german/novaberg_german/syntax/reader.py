"""From raw text to clauses."""

from collections.abc import Iterable
from functools import lru_cache

from novaberg_contracts.segments import TaggedSegment
from novaberg_german.syntax.address import as_du
from novaberg_german.syntax.assembly import read_sentence
from novaberg_german.syntax.casing import restore_case
from novaberg_german.syntax.clauses import Clause
from novaberg_german.syntax.cutting import cut
from novaberg_german.syntax.paraphrases import plainly
from novaberg_german.syntax.segments import sentences
from novaberg_german.syntax.slang import (
    mark_vocatives,
    plain_negations,
    without_asides,
    without_verdict,
)
from novaberg_german.syntax.spelling import respell
from novaberg_german.syntax.tagging import tag
from novaberg_german.syntax.tokens import tokenize
from novaberg_german.text.names import fold, name_keys

_CACHED_TEXTS = 64


def read_clauses(
    text: str,
    known_names: Iterable[str] = (),
    addressee: str = "",
    segments: tuple[TaggedSegment, ...] = (),
) -> list[Clause]:
    """The clauses of a message, in order. Blocking: call it in a worker thread.

    `known_names` are read as names even in lower case, or where they spell a common word.
    `addressee` is the name by which the writer may call the reader.
    `segments` are the tagger's. Without them, only marks and word order part the clauses.
    """
    folded = fold(text)
    words = {word for name in known_names for word in name_keys(name)[0].split()}
    names = frozenset(word for word in words if word in folded)
    return list(_read(text, names, addressee.lower(), segments))


@lru_cache(maxsize=_CACHED_TEXTS)
def _read(
    text: str, names: frozenset[str], addressee: str, segments: tuple[TaggedSegment, ...]
) -> tuple[Clause, ...]:
    tokens = as_du(respell(cut(tokenize(text), segments), names))
    tokens = plainly(plain_negations(without_asides(tokens)))
    if not tokens:
        return ()
    restore_case(tokens, names)
    tag(tokens)
    mark_vocatives(tokens, addressee)
    clauses: list[Clause] = []
    for number, sentence in enumerate(sentences(tokens)):
        stated = without_verdict(sentence)
        clauses.extend(read_sentence(text, stated, number, first_index=len(clauses)))
    return tuple(clauses)
