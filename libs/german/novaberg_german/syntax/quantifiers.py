"""Finds an "alle" that has floated away from its subject: "wir spielen alle Golf"."""

from itertools import takewhile

from novaberg_german.syntax.casing import ADJECTIVE_ENDINGS
from novaberg_german.syntax.tokens import Token, at

_LONGEST_CLAUSE = 14
_PLURAL_PRONOUNS = frozenset({"wir", "sie", "die"})
_CALLING = frozenset({"nennen", "rufen"})
_EQUATING = _CALLING | {"sein", "werden", "heißen"}
_PLURAL_ENDINGS = ("e", "n", "er", "s")
_SINGULAR_ENDINGS = ("is", "ss", "us")


def settle_floating(tokens: list[Token]) -> None:
    """As an adverb, it is neither taken for the subject nor for the next noun's determiner."""
    for index, token in enumerate(tokens):
        if token.norm != "alle" or at(tokens, index - 1).is_("preposition"):
            continue
        before = _words(tokens[max(index - _LONGEST_CLAUSE, 0) : index][::-1])[::-1]
        after = _words(tokens[index + 1 : index + _LONGEST_CLAUSE])
        verb = next((word for word in (*before, *after) if word.finite), None)
        if verb is None or not verb.can_be("p") or _determines(after, verb):
            continue
        if verb.lemma in _CALLING and len(before) == 2 and before[0].norm != "wir":
            # In "Ida nennen alle Idi" it is the subject itself.
            token.kind = "pronoun"
        elif _has_plural(before):
            token.kind = "adverb"


def _words(tokens: list[Token]) -> list[Token]:
    return list(takewhile(lambda word: not word.is_("stop", "comma", "subordinator"), tokens))


def _determines(after: list[Token], verb: Token) -> bool:
    """ "alle Tiere", "alle meine Freunde", "alle zwei Wochen"."""
    word = at(after, 0)
    if word.is_("noun"):
        plural = word.norm.endswith(_PLURAL_ENDINGS) and not word.norm.endswith(_SINGULAR_ENDINGS)
        return plural and verb.lemma not in _EQUATING
    declined = word.is_("adjective") and word.norm.endswith(ADJECTIVE_ENDINGS)
    possessed = word.is_("determiner") and word.lemma not in {"ein", "kein"}
    return declined or possessed or word.is_("number", "time")


def _has_plural(before: list[Token]) -> bool:
    """Whether a subject that can be a plural has come."""
    for index, word in enumerate(before):
        governed = at(before, index - 1).is_("preposition")
        pronoun = word.is_("pronoun") and word.norm in _PLURAL_PRONOUNS
        article = word.is_("determiner") and word.norm.endswith("e")
        listed = word.norm == "und" and at(before, index - 1).nominal
        if not governed and (pronoun or article or (listed and at(before, index + 1).nominal)):
            return True
    return False
