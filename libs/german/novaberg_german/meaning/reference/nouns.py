"""What class of thing a noun is: by the lexicon, by its compound head, or by its vector."""

from functools import cache, lru_cache

from novaberg_contracts.relations import EntityType
from novaberg_german.meaning.reference.kinship import link_word
from novaberg_german.meaning.tables import head_word, masculine, table, whole_word
from novaberg_german.syntax.model import Prototypes
from novaberg_german.text.names import fold

_NOUNS = table("nouns")
_EXAMPLES = {name: words.split() for name, words in _NOUNS.items() if isinstance(words, str)}
_CLASSES = {fold(word): name for name, words in _EXAMPLES.items() for word in words}
_CLOSED = frozenset(_NOUNS["closed"]["classes"].split())
_NUISANCES = frozenset(map(fold, _NOUNS["irony"]["nuisances"].split()))
_FIGURATIVE = frozenset(map(fold, _NOUNS["figurative"]["animals"].split()))
_AMBIGUOUS = frozenset(map(fold, _NOUNS["ambiguous"]["illnesses"].split()))
_SHOPS = frozenset(map(fold, _NOUNS["errands"]["shops"].split()))
_STAGES = frozenset(map(fold, _NOUNS["life"]["stages"].split()))
_TRAITS = {fold(noun): tuple(fact.split()) for noun, fact in _NOUNS["traits"].items()}
_ATTRIBUTES: dict[str, str] = {
    fold(w): name for name, words in _NOUNS["attributes"].items() for w in words.split()
}
_WHEREABOUTS: dict[str, str] = {
    fold(w): name for name, words in _NOUNS["whereabouts"].items() for w in words.split()
}
ADJECTIVES = {word: name for name, words in _NOUNS["adjectives"].items() for word in words.split()}
"""The relation that an adjective states."""

_SUFFIXES = {
    "illness": ("itis", "ose", "pathie", "ämie", "phobie"),
    "occupation": ("loge", "login"),
}
_TYPES: dict[str | None, EntityType] = {
    "place": "ort",
    "organisation": "organisation",
    "club": "organisation",
    "school": "organisation",
    "possession": "objekt",
    "instrument": "objekt",
}
_AGENTIVE = ("er", "ist", "eur", "ant", "ent", "or", "ar", "aer", "log", "eut", "wirt", "at")
_VECTOR_FLOOR = 0.58


@cache
def _prototypes() -> Prototypes:
    return Prototypes(_EXAMPLES, floor=_VECTOR_FLOOR)


def _forms(word: str) -> list[str]:
    """The word, and the masculine forms that it may be the feminine of."""
    stem = masculine(word)
    return [word, stem, stem + "e"] if stem else [word]


@lru_cache(maxsize=4096)
def listed_class(word: str) -> str | None:
    """The class by the lexicon alone."""
    for find in (whole_word, head_word):
        keys = [key for form in _forms(word) if (key := find(form, _CLASSES))]
        if keys:
            return _CLASSES[max(keys, key=len)]
    return next((name for name, ends in _SUFFIXES.items() if word.endswith(ends)), None)


@lru_cache(maxsize=4096)
def noun_class(word: str) -> str | None:
    if listed := listed_class(word):
        return listed
    guess = _prototypes().kind_of(word.removesuffix("in")) or _prototypes().kind_of(word)
    if guess == "occupation" and not (masculine(word) or fold(word)).endswith(_AGENTIVE):
        return None
    return None if guess in _CLOSED else guess


def has_class(word: str, *kinds: str) -> bool:
    """A word may be listed twice: a Golf is played or driven."""
    return noun_class(word) in kinds or any(word in _EXAMPLES[kind] for kind in kinds)


def is_listed(word: str) -> bool:
    """Whether the lexicon has this very word, so that it is no name."""
    return any(whole_word(form, _CLASSES) for form in _forms(word))


def entity_type(word: str) -> EntityType | None:
    """The type of whatever is called "ein <word>"."""
    link = link_word(word)
    return "tier" if link and link.typ == "tier" else _TYPES.get(noun_class(word))


def trait(word: str) -> tuple[str, ...] | None:
    """The relation and the value that a noun such as "Veganerin" states."""
    keys = (head_word(form, _TRAITS) for form in _forms(word))
    return next((_TRAITS[key] for key in keys if key), None)


def attribute(word: str) -> str | None:
    """The relation that a noun such as "Hobby" or "Lieblingsessen" stands for."""
    if word.startswith(("Traum", "Wunsch")):
        return None
    key = whole_word(word, _ATTRIBUTES) or head_word(word, _ATTRIBUTES.keys() - {"name"})
    if key:
        return _ATTRIBUTES[key]
    return "mag" if fold(word).startswith("lieblings") and not link_word(word) else None


def whereabouts(word: str) -> str | None:
    """The relation that someone has to the "Uni" or the "Firma" that they are in."""
    key = whole_word(word, _WHEREABOUTS) or head_word(word, _WHEREABOUTS)
    return _WHEREABOUTS[key] if key else None


def is_nuisance(word: str) -> bool:
    return head_word(word, _NUISANCES) is not None


def is_figurative(word: str) -> bool:
    return head_word(word, _FIGURATIVE) is not None


def is_stage_of_life(word: str) -> bool:
    return any(whole_word(form, _STAGES) for form in _forms(word))


def is_ambiguous(word: str) -> bool:
    return whole_word(word, _AMBIGUOUS) is not None


def is_shop(name: str) -> bool:
    return fold(name) in _SHOPS
