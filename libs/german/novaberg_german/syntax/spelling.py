"""Restores standard spelling: clipped and fused forms, stretched letters, ae for ä, and typos."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from novaberg_german.syntax.lexicon import CLOSED, DETERMINERS, FIRST_NAMES, POSSESSIVES, name_kind
from novaberg_german.syntax.model import UNKNOWN, load_parser
from novaberg_german.syntax.tokens import Token, at
from novaberg_german.syntax.verbs import LISTED, verb_form
from novaberg_german.text.names import fold, name_keys
from novaberg_german.text.spelling import CHAT, CONTRACTIONS, REGIONAL

_LETTERS = "abcdefghijklmnopqrstuvwxyzäöüß"
_STRETCHED = re.compile(r"(.)\1{2,}")
_UMLAUTS = (("ae", "ä"), ("oe", "ö"), ("ue", "ü"))
_DIALECT_VOWELS = (("oi", "ei"), ("oa", "ei"), ("ee", "ei"), ("on", "un"))
_NAMING = ("heiß", "heiss", "nenn", "genannt", "namens")
_ENCLITIC_HOSTS = frozenset({"ich", "du", "wenn", "ob", "wie", "mir", "dir"})

RARE = 150_000
"""From this rank on, the vocabulary holds common misspellings too."""
_FAMILIAR = 40_000
_SHORTEST_TYPO, _SHORTEST_OPEN_TYPO, _LONGEST_TYPO = 4, 6, 20


def respell(tokens: list[Token], names: frozenset[str]) -> list[Token]:
    """Give each word its standard form. A fused word becomes several tokens with one span."""
    spelt: list[Token] = []
    for index, token in enumerate(tokens):
        if token.kind is not None or not names.isdisjoint(name_keys(token.norm)):
            spelt.append(token)
        elif token.norm == "ne" and not at(tokens, index + 1).is_("comma", "stop") and index:
            spelt.append(replace(token, norm="eine"))
        elif regional := _regional(tokens, index) or _by_person(tokens, index):
            spelt.append(replace(token, norm=regional))
        else:
            standard = _standard(token.norm)
            if _is_misread_name(tokens, index, standard):
                standard = token.norm
            spelt.extend(replace(token, norm=word) for word in standard.split())
    return spelt


def _regional(tokens: list[Token], index: int) -> str | None:
    """ "Mia san" and "a Katz", but not "Mia ist" or "Vitamin A"."""
    before, token, after = (at(tokens, index + step) for step in (-1, 0, 1))
    anyhow = (
        f"{token.raw} *" if after.kind is None and CLOSED.get(after.norm) != "conjunction" else ""
    )
    article = f"[{token.norm}] @" if token.person and token.person == after.person else ""
    keys = (f"{before.norm} [{token.norm}]", f"[{token.norm}] {after.norm}", anyhow, article)
    return next((REGIONAL[key] for key in keys if key in REGIONAL), None)


def _by_person(tokens: list[Token], index: int) -> str | None:
    """Before "ich" a verb loses its e: "dacht ich". Without such a verb, "isch" is "ist"."""
    before, word, after = (at(tokens, index + step).norm for step in (-1, 0, 1))
    if word == "isch":
        forms = (verb_form(_standard(other)) for other in (before, after) if other)
        is_subject = any(form and form.can_be("1") for form in forms)
        return None if is_subject or CLOSED.get(before) == "subordinator" else "ist"
    whole, model = LISTED.get(f"{word}e"), load_parser()
    if not (whole and whole.can_be("1")) or word in CLOSED or CHAT.get(after, after) != "ich":
        return None
    return f"{word}e" if model.rank(word) <= model.rank(word.capitalize()) else None


def _is_misread_name(tokens: list[Token], index: int, standard: str) -> bool:
    """Where a name is expected, an unknown word is one, however near it is to a known word."""
    word = tokens[index].norm
    if at(tokens, index - 1).norm.startswith(_NAMING) and at(tokens, index + 1).is_(
        "stop", "comma"
    ):
        return fold(standard) != fold(word) and CLOSED.get(standard) not in {"adverb", "pronoun"}
    if fold(standard) == fold(word) or word in CHAT or " " in standard or _listed(standard):
        return False
    if tokens[index].person and not _may_be_role(tokens, index):
        return True
    around = [token.norm for token in tokens[max(index - 3, 0) : index + 2]]
    if any(other.startswith(_NAMING) for other in around if other != word):
        return not at(tokens, index - 1).norm.startswith(("mein", "unser"))
    if at(tokens, index - 1).norm in {"in", "nach", "aus", "bei"}:
        return name_kind(standard.capitalize()) not in {"place", "company"}
    apposed = at(tokens, index - 2).norm.startswith(("mein", "unser"))
    return apposed and not at(tokens, index - 1).norm.endswith(("ste", "ine", "oße", "ere"))


def _may_be_role(tokens: list[Token], index: int) -> bool:
    """ "Meine Schwetser" is a slip, and "der Schlüter" a name."""
    lead = (word for word in tokens[max(index - 2, 0) : index] if word.person)
    return any(DETERMINERS.get(word.norm) in {*POSSESSIVES, "ein"} for word in lead)


def best_rank(word: str) -> int:
    model = load_parser()
    return min(model.rank(word), model.rank(word.capitalize()), model.rank(word.upper()))


def _listed(word: str) -> bool:
    return word in CLOSED or word in LISTED


@lru_cache(maxsize=8192)
def _standard(word: str) -> str:
    bare = word.translate({ord(mark): None for mark in "'’´`"})
    if fused := CHAT.get(bare) or CONTRACTIONS.get(bare):
        return fused
    if _listed(word) or len(word) > _LONGEST_TYPO:
        return word
    if word.startswith(("d'", "d’")) and name_kind(word[2:].capitalize()) == "common":
        return f"die {word[2:]}"
    host = bare.removesuffix("s")
    if host in _ENCLITIC_HOSTS or (host != bare and _takes_enclitic(host)):
        return f"{CHAT.get(host, host)} es"
    if (
        word.endswith("n")
        and len(word) > 3
        and (whole := f"{word[:-1]}en") in LISTED
        and best_rank(word) > _FAMILIAR
    ):
        return whole
    if _lost_its_e(word):
        return f"ge{word[1:]}"
    variant = min(_variants(word), key=lambda v: (not _listed(v), best_rank(v)))
    if variant != word:
        return _standard(variant)
    return _corrected(word) or word


def _lost_its_e(word: str) -> bool:
    """A southern participle: "gstorben", "gheiratet"."""
    form = (
        verb_form(f"ge{word[1:]}") if word.startswith("g") and best_rank(word) > _FAMILIAR else None
    )
    return form is not None and form.can_be("d") and word[1] not in "aeiouäöü"


def _takes_enclitic(host: str) -> bool:
    """ "gehts" is "geht es", but "Lebens" and "Spiels" are nouns."""
    form = LISTED.get(CHAT.get(host, host)) or LISTED.get(host + "e")
    model = load_parser()
    word = host + "s"
    if host in CLOSED or (len(host) > 4 and name_kind(host.capitalize()) in FIRST_NAMES):
        return False
    return bool(form and form.can_be("13") and model.rank(word) <= model.rank(word.capitalize()))


def _variants(word: str) -> Iterator[str]:
    yield word
    if _STRETCHED.search(word):
        yield _STRETCHED.sub(r"\1", word)
        yield _STRETCHED.sub(r"\1\1", word)
    dotted = word
    for spelt, umlaut in _UMLAUTS:
        dotted = dotted.replace(spelt, umlaut)
    yield dotted
    if best_rank(dotted) > _FAMILIAR:
        yield (sharp := dotted.replace("ss", "ß"))
        if name_kind(word.capitalize()) not in FIRST_NAMES:
            yield from filter(_listed, (sharp.replace(*vowels) for vowels in _DIALECT_VOWELS))


def _corrected(word: str) -> str | None:
    """The familiar word one slip away from one that is hardly known. Names are left alone."""
    rank = best_rank(word)
    if rank < RARE or len(word) < _SHORTEST_TYPO or not word.isalpha():
        return None
    if word.endswith("s") and name_kind(word[:-1].capitalize()) in FIRST_NAMES:
        return None
    if verb_form(word) or load_parser().knows(word.removesuffix("te") + "en"):
        return None
    if name_kind(word.capitalize()) is not None and rank == load_parser().rank(word.capitalize()):
        return None
    if word.endswith("in") and min(best_rank(word[:-2]), best_rank(word[:-2] + "e")) < UNKNOWN:
        return None
    slips = set(_slips(word))
    if listed := [slip for slip in slips if _listed(slip) and len(slip) >= _SHORTEST_TYPO - 1]:
        near = [slip for slip in listed if len(word) > _SHORTEST_TYPO + 1 or _same_keys(slip, word)]
        if near:
            return min(near, key=lambda slip: (not _same_keys(slip, word), best_rank(slip)))
    if len(word) < _SHORTEST_OPEN_TYPO:
        return None
    model = load_parser()
    known = [slip for slip in slips if model.knows(slip) or model.knows(slip.capitalize())]
    best = min(known, key=lambda slip: (best_rank(slip), slip), default=word)
    familiar = best_rank(best) < (_FAMILIAR if rank == UNKNOWN else _FAMILIAR // 4)
    inflected = word.startswith(best) and word[len(best) :] in {"s", "n", "e"}
    is_name = name_kind(best.capitalize()) in {"female", "male", "surname"}
    return best if familiar and not inflected and not is_name else None


def _same_keys(one: str, other: str) -> bool:
    """Swapped or doubled letters, or a lost "h": slips that hardly ever turn a name into a word."""
    return set(one) - {"h"} == set(other) - {"h"}


def _slips(word: str) -> Iterator[str]:
    for cut in range(1, len(word) + 1):
        left, right = word[:cut], word[cut:]
        yield left + right[1:]
        yield left + right[1:2] + right[:1] + right[2:]
        for letter in _LETTERS:
            yield left + letter + right
            yield left + letter + right[1:]
