"""Colloquial turns that change what a sentence asserts: negations, asides and tags."""

from dataclasses import replace
from itertools import groupby, pairwise

from novaberg_german.syntax.lexicon import ASIDES, CLOSED, VERDICTS
from novaberg_german.syntax.tokens import Token, at

_LEAST_AMOUNTS = frozenset({"bisschen", "stück", "meter", "deut"})
_TAGS = frozenset({"oder", "gell", "ne", "was", "nicht"})


def plain_negations(tokens: list[Token]) -> list[Token]:
    """ "Mag ich null" and "mag ich kein Stück" read "mag ich nicht"."""
    plain: list[Token] = []
    for index, token in enumerate(tokens):
        before, after = at(tokens, index - 1), at(tokens, index + 1)
        closes = after.boundary or CLOSED.get(after.norm) == "conjunction"
        if token.norm in _LEAST_AMOUNTS and before.norm in {"kein", "keinen"} and closes:
            plain[-1] = replace(before, norm="nicht", end=token.end)
        elif token.norm in {"keineswegs", "keinesfalls"} or _zero_negates(before, token, after):
            plain.append(replace(token, norm="nicht"))
        else:
            plain.append(token)
    return plain


def _zero_negates(before: Token, token: Token, after: Token) -> bool:
    """In "bei null" and "null Uhr" it is a number."""
    if token.norm != "null" or before.norm.startswith("heiß"):
        return False
    left, right = (word.kind or CLOSED.get(word.norm) for word in (before, after))
    return left not in {"preposition", "determiner", "number"} and right not in {"number", "time"}


def without_verdict(sentence: list[Token]) -> list[Token]:
    """ "…, irre oder?" asks for an opinion, and leaves the statement before it standing."""
    spoken = [i for i, word in enumerate(sentence) if not word.is_("stop", "comma")]
    if len(spoken) < 3 or sentence[spoken[-1]].norm not in _TAGS:
        return sentence
    start = spoken[-2]
    if sentence[start].norm not in VERDICTS:
        return sentence
    while at(sentence, start - 1).is_("adverb"):
        start -= 1
    set_off = start > 1 and sentence[start - 1].is_("comma")
    return sentence[: start - 1] if set_off else sentence


def without_asides(tokens: list[Token]) -> list[Token]:
    """ "Zur Info, …" and "…, kein Witz" are no part of the clause beside them."""
    runs = [list(run) for _, run in groupby(tokens, key=lambda token: token.is_("comma", "stop"))]
    kept: list[Token] = []
    for before, run in pairwise([[], *runs]):
        if not (_is_aside(run) or (_is_aside(before) and run[0].is_("comma"))):
            kept += run
    return kept if any(token.kind is None for token in kept) else tokens


def _is_aside(run: list[Token]) -> bool:
    return " ".join(token.norm for token in run) in ASIDES


def mark_vocatives(tokens: list[Token], addressee: str) -> None:
    """In "Nova meine Tante ruft an", the first name only calls the listener."""
    for index, token in enumerate(tokens):
        opens = at(tokens, index - 1).is_("stop", "interjection")
        if token.norm == addressee and opens and not at(tokens, index + 1).can_be("3"):
            token.kind = "interjection"
