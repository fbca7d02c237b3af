"""Colloquial turns that change what a sentence asserts: negations and closing remarks."""

from dataclasses import replace

from novaberg_language.clauses.lexicon import CLOSED, VERDICTS
from novaberg_language.clauses.tokens import Token, at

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
