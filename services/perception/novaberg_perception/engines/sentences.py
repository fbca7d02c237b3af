"""A text as verbatim sentences, of which both engines build their passages."""

from dataclasses import dataclass
from itertools import groupby, pairwise

from novaberg_german.syntax import read_clauses
from novaberg_german.syntax.clauses import Clause


@dataclass(frozen=True)
class Sentence:
    text: str
    """With the white space that follows, so that neighbours join up to what was written."""
    clauses: tuple[Clause, ...]


def split_sentences(text: str) -> list[Sentence]:
    if not text.strip():
        return []
    by_sentence = groupby(read_clauses(text), key=lambda clause: clause.sentence)
    groups = [tuple(clauses) for _, clauses in by_sentence] or [()]
    starts = (_start(text, clauses) for clauses in groups[1:])
    spans = pairwise([0, *starts, len(text)])
    return [Sentence(text[a:b], clauses) for (a, b), clauses in zip(spans, groups, strict=True)]


def joined(sentences: list[Sentence]) -> str:
    return "".join(sentence.text for sentence in sentences).strip()


def _start(text: str, clauses: tuple[Clause, ...]) -> int:
    """An opening quotation mark or bracket belongs to the sentence that it opens."""
    return len(text[: min(clause.start for clause in clauses)].rstrip('"„»('))
