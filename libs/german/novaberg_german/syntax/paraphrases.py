"""Rewrites roundabout constructions as the plain clause that says the same."""

from dataclasses import replace
from itertools import islice, takewhile

from novaberg_german.syntax.lexicon import CLOSED, FIRST_NAMES, name_kind
from novaberg_german.syntax.tokens import Token, at
from novaberg_german.syntax.verbs import AUXILIARIES, MODALS, verb_form

_REPAIRS = frozenset({"äh", "ähm", "öh", "nein", "nee", "quatsch", "sorry", "pardon"})
_RELISHING = frozenset({"liebe", "liebt", "lieben", "mag", "hasse", "hasst"})
_NEGATIONS = frozenset({"nicht", "nich", "net", "ned", "nie", "niemals"})
_URGING = frozenset({"bitte", "bloß", "bloss", "ja", "nur", "aber", "also", "das", "gell", "ok"})
_GOVERNING = AUXILIARIES | MODALS
_LONGEST_PHRASE, _LONGEST_CLAUSE = 5, 14


def plainly(tokens: list[Token]) -> list[Token]:
    plain = list(tokens)
    for index in reversed(range(len(plain))):
        if rewrite := _REWRITES.get(at(plain, index).norm):
            rewrite(plain, index)
    return plain


def _both(tokens: list[Token], index: int) -> None:
    """ "Sowohl Ida als auch Tom" reads "Ida und Tom"."""
    for ahead in range(index + 2, index + 2 + _LONGEST_PHRASE):
        if at(tokens, ahead).norm in {"als", "wie"} and at(tokens, ahead + 1).norm == "auch":
            tokens[ahead : ahead + 2] = [replace(tokens[ahead], norm="und")]
            del tokens[index]
            return


def _cleft(tokens: list[Token], index: int) -> None:
    """ "Was ich nicht mag, sind Kapern" reads "ich mag nicht Kapern"."""
    if at(tokens, index + 1).norm != "ich" or not at(tokens, index - 1).is_("stop", "comma"):
        return
    for verb in range(index + 2, index + 2 + _LONGEST_PHRASE):
        copula = verb + 1 + at(tokens, verb + 1).is_("comma")
        form = verb_form(at(tokens, verb).norm)
        if form and form.can_be("1") and at(tokens, copula).norm in {"ist", "sind"}:
            between = tokens[index + 2 : verb]
            tokens[index : copula + 1] = [tokens[index + 1], tokens[verb], *between]
            return


def _infinitive(tokens: list[Token], index: int) -> None:
    """ "Ich liebe es, zu wandern" reads "ich liebe Wandern"."""
    marker = index + 1 + at(tokens, index + 1).is_("comma")
    alone = at(tokens, marker).norm == "zu" and at(tokens, marker + 2).is_("stop", "comma")
    if alone and at(tokens, index - 1).norm in _RELISHING:
        del tokens[index : marker + 1]


def _short_name(tokens: list[Token], index: int) -> None:
    """ "Katharina, kurz Kathi," reads "Katharina, genannt Kathi,"."""
    set_off = at(tokens, index - 1).is_("comma") and at(tokens, index + 2).is_("comma", "stop")
    if set_off and name_kind(at(tokens, index - 2).norm.capitalize()) in FIRST_NAMES:
        tokens[index] = replace(tokens[index], norm="genannt")


def _repair(tokens: list[Token], index: int) -> None:
    """ "In Kiel, äh, in Lübeck" reads "in Lübeck"."""
    resumed = index + 1 + at(tokens, index + 1).is_("comma")
    preposition = at(tokens, resumed).norm
    if CLOSED.get(preposition) != "preposition":
        return
    for start in range(index - 1, index - 1 - _LONGEST_PHRASE, -1):
        if at(tokens, start).is_("stop"):
            return
        if tokens[start].norm == preposition:
            del tokens[start:resumed]
            return


def _reminder(tokens: list[Token], index: int) -> None:
    """In "ich wohne in Ulm, nicht vergessen", the last words deny nothing."""
    start = index - 1 - (at(tokens, index - 1).norm == "zu")
    end = index + 1 + (at(tokens, index + 1).norm in _URGING)
    if at(tokens, start).norm not in _NEGATIONS or not at(tokens, end).is_("stop", "comma"):
        return
    while at(tokens, start - 1).norm in _URGING:
        start -= 1
    before = takewhile(lambda word: not word.is_("stop", "comma"), reversed(tokens[:start]))
    forms = [form for word in islice(before, _LONGEST_CLAUSE) if (form := verb_form(word.norm))]
    if at(tokens, start - 1).is_("comma"):
        tokens[start - 1] = replace(tokens[start - 1], raw=".", norm=".", kind="stop")
    elif any(f.common and f.can_be("13") for f in forms) and not any(
        f.lemma in _GOVERNING for f in forms
    ):
        tokens.insert(start, Token(".", tokens[start].start, tokens[start].start, ".", "stop"))


_REWRITES = {
    "vergessen": _reminder,
    "sowohl": _both,
    "was": _cleft,
    "es": _infinitive,
    **dict.fromkeys(("kurz", "alias"), _short_name),
    **dict.fromkeys(_REPAIRS, _repair),
}
