"""Rewrites the formal "Sie" as "du", so that all later steps know one form of address."""

from itertools import takewhile

from novaberg_german.syntax.lexicon import CLOSED, DETERMINERS, name_kind, table
from novaberg_german.syntax.tokens import Token, at
from novaberg_german.syntax.verbs import AUXILIARIES, MODALS, singular_of, verb_form

_VERBS = table("verbs")
_OF_MEMORY = frozenset(_VERBS["of_memory"].split())
_ACCUSATIVE_REFLEXIVES = frozenset(_VERBS["accusative_reflexives"].split())
_NEVER_ORDERED = MODALS | AUXILIARIES | {"wissen", "kennen", "erinnern", "möchten"}
_LONGEST_CLAUSE = 14


def as_du(tokens: list[Token]) -> list[Token]:
    """ "Merken Sie sich" reads "merk dir", and "was wissen Sie" reads "was weißt du"."""
    dropped: set[int] = set()
    for index, token in enumerate(tokens):
        if token.norm == "ihnen" and _is_capitalised(tokens, index):
            token.norm = "dir"
        if _is_formal_possessive(tokens, index):
            token.norm = token.norm.replace("ihr", "dein")
        if token.norm != "sie" or not _is_formal(tokens, index):
            continue
        rest = _rest_of_clause(tokens, index)
        verb = next((w for w in (at(tokens, index - 1), *rest[-1:]) if _plural_verb(w)), None)
        if verb is None:
            continue
        if any(word.norm.endswith(tuple(_ACCUSATIVE_REFLEXIVES)) for word in (verb, *rest)):
            reflexive = "dich"
        else:
            reflexive = "dir"
        for word in rest:
            word.norm = reflexive if word.norm == "sich" else word.norm
        orders = verb is tokens[index - 1] and _orders(tokens, index - 1)
        verb.norm, token.norm = singular_of(verb.norm, "i" if orders else "2"), "du"
        if orders:
            dropped.add(index)
    return [token for index, token in enumerate(tokens) if index not in dropped]


def _plural_verb(token: Token) -> str | None:
    form = None if token.norm in CLOSED and token.norm != "kennen" else verb_form(token.norm)
    return form.lemma if form and form.can_be("p") else None


def _is_capitalised(tokens: list[Token], index: int) -> bool:
    return tokens[index].raw.istitle() and at(tokens, index - 1).kind is None


def _is_formal(tokens: list[Token], index: int) -> bool:
    """Without its capital, "sie" is her only where the clause opens with a verb of her memory."""
    if _is_capitalised(tokens, index):
        return True
    verb = _plural_verb(at(tokens, index - 1))
    if verb in MODALS:
        verb = next(filter(None, map(_plural_verb, _rest_of_clause(tokens, index))), None)
    opens = _opens_clause(tokens, index - 1) or at(tokens, index - 2).norm == "was"
    return verb in _OF_MEMORY and opens


def _is_formal_possessive(tokens: list[Token], index: int) -> bool:
    """In "meine Tante und Ihr Mann" the capital is a slip: there is someone whose it can be."""
    inside = not at(tokens, index - 1).is_("stop") and at(tokens, index - 1).raw != ":"
    if DETERMINERS.get(tokens[index].norm) != "ihr" or not (inside and tokens[index].raw.istitle()):
        return False
    before = reversed(tokens[max(index - _LONGEST_CLAUSE, 0) : index])
    sentence = takewhile(lambda word: not word.is_("stop"), before)
    return at(tokens, index + 1).raw.istitle() and not any(map(_may_own, sentence))


def _may_own(word: Token) -> bool:
    someone = word.raw == "sie" or DETERMINERS.get(word.norm) in {"mein", "unser"}
    return someone or (word.norm not in CLOSED and name_kind(word.raw) == "female")


def _opens_clause(tokens: list[Token], index: int) -> bool:
    before = at(tokens, index - 1)
    if before.norm in {"bitte", "und", "aber", "also"} or CLOSED.get(before.norm) == "interjection":
        return before.norm == "bitte" or at(tokens, index - 2).is_("stop", "comma")
    return before.is_("stop", "comma")


def _rest_of_clause(tokens: list[Token], index: int) -> list[Token]:
    rest = tokens[index + 1 : index + _LONGEST_CLAUSE]
    ends = (n for n, w in enumerate(rest) if w.is_("stop", "comma") or w.norm in {"dass", "ob"})
    return rest[: next(ends, None)]


def _orders(tokens: list[Token], verb: int) -> bool:
    stops = (w.raw for w in tokens[verb : verb + 2 * _LONGEST_CLAUSE] if w.is_("stop"))
    asks = next(stops, "") == "?" or _plural_verb(tokens[verb]) in _NEVER_ORDERED
    return not asks and (_opens_clause(tokens, verb) or at(tokens, verb - 1).norm == "und")
