"""The nouns that name someone through a link: "Schwester", "Kumpel", "Dackel", "Arbeitgeber"."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import get_args

from novaberg_contracts.relations import EntityType
from novaberg_contracts.triples import Genus
from novaberg_german.meaning.tables import head_word, table, whole_word
from novaberg_german.text.names import fold

_LINKS = table("links")


@dataclass(frozen=True)
class LinkWord:
    wort: str
    beziehung: str
    rolle: str | None = None
    genus: Genus | None = None
    typ: EntityType = "person"
    inflected: bool = False
    """Used with an ending or an umlaut that the singular lacks."""
    compound: bool = False


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(map(fold, _LINKS[name].split()))


_WORDS = {
    fold(word): LinkWord(
        word,
        row["beziehung"],
        word if row.get("rolle") == "*" else row.get("rolle"),
        genus,
        row.get("typ", "person"),
    )
    for row in _LINKS["link"]
    for genus in get_args(Genus)
    for word in row.get(genus, "").split()
}
_HEADS = _WORDS.keys() - _listed("whole_words")
_PAIRS = {fold(noun): (noun, *pair.split()) for noun, pair in _LINKS["pairs"].items()}
KIN = frozenset(_LINKS["kin"].split())
AMBIGUOUS = _listed("ambiguous")
NO_NAMES = _listed("no_names")


@lru_cache(maxsize=4096)
def link_word(word: str) -> LinkWord | None:
    plain = word.replace("-", "")
    if key := whole_word(plain, _WORDS):
        return replace(_WORDS[key], inflected=fold(plain) != key)
    # As it is spoken: "Bruda", "Schwesta".
    if word.endswith("a") and (spoken := _WORDS.get(f"{fold(word)[:-1]}er")):
        return spoken if spoken.beziehung in KIN else None
    if key := whole_word(word, _PAIRS):
        noun, first, _ = _PAIRS[key]
        return LinkWord(noun, _WORDS[fold(first)].beziehung, inflected=True)
    if not fold(word).startswith(tuple(_listed("unreal"))) and (key := head_word(word, _HEADS)):
        inflected = not fold(word).endswith(key)
        head = _WORDS[key]
        if head.beziehung == "hat_partner" and not fold(word).startswith(
            tuple(_listed("for_life"))
        ):
            head = replace(head, beziehung="kennt", rolle=word)
        return replace(
            head, wort=head.wort if inflected else word, inflected=inflected, compound=True
        )
    return None


def halves(word: LinkWord) -> list[LinkWord]:
    """ "Eltern" are a mother and a father. Any other word is whole."""
    return [_WORDS[fold(half)] for half in _PAIRS.get(fold(word.wort), ())[1:]]


def narrows(vague: str, beziehung: str, rolle: str | None) -> bool:
    """Whether the link says more exactly what one of the "Eltern", or a "Verwandte", is."""
    if fold(vague) in _listed("any_kin"):
        return beziehung in KIN and fold(rolle or "") not in _listed("any_kin")
    word = link_word(vague)
    return word is not None and (beziehung, rolle) in {(h.beziehung, h.rolle) for h in halves(word)}


def modified(modifiers: tuple[str, ...], kind: str) -> bool:
    """Whether one of the adjectives is of this kind, such as "platonic" or "former"."""
    stems = _listed(kind)
    return any(whole_word(modifier, stems) for modifier in modifiers)
