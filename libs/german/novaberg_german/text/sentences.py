"""Sentences by their punctuation. Where there is none, only the tagger can part them."""

import re

SENTENCE_END = re.compile(r"(?<=[.!?;])(?<!\b\d\.)(?<!\b\d\d\.)(?<!\b\w\.)(?<!Dr\.)\s+|\s*\n\s*")


def sentences(text: str) -> list[tuple[int, int]]:
    """Where each starts and ends."""
    edges = [0, *(edge for gap in SENTENCE_END.finditer(text) for edge in gap.span()), len(text)]
    return [(a, b) for a, b in zip(edges[::2], edges[1::2], strict=True) if a < b]
