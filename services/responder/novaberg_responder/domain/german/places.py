"""Places and organisations with their preposition: "in der Schweiz", "beim Finanzamt"."""

import re

from novaberg_responder.domain.german.nouns import declined, definite, known_gender
from novaberg_responder.domain.phrasebook import table

_ARTICLE = re.compile(r"^(der|die|das|dem|den) ", re.IGNORECASE)


def in_place(name: str) -> str:
    places, bare = table("places"), _ARTICLE.sub("", name)
    if bare in places["fest"]:
        return str(places["fest"][bare])
    if bare in places["inseln"]:
        return f"auf {bare}"
    for gender, heads in places["mit_artikel"].items():
        if any(bare.rpartition(" ")[2] == head or _is_compound(bare, head) for head in heads):
            return _with_article("in", bare, gender)
    return f"in {name}"


def from_place(name: str) -> str:
    """ "aus der Schweiz", "von Rügen": the case is that of `in_place`."""
    preposition, _, rest = in_place(name).partition(" ")
    return f"{table('places')['woher'].get(preposition, 'aus')} {rest}"


def is_region(name: str) -> bool:
    """A country, an island or the like, as far as the lexicon can tell."""
    return in_place(name) != f"in {name}" or name.endswith(tuple(table("places")["gebiete"]))


def at_organisation(preposition: str, name: str) -> str:
    """A brand takes no article, and then always "bei"; a school is "die" unless known better."""
    bare = _ARTICLE.sub("", name)
    words = bare.split(" ")
    named = (word for word in words if word not in table("places")["rechtsformen"])
    genders = (known_gender(word, is_organisation=True) for word in named)
    gender = next(filter(None, genders), None)
    if gender is None and (preposition == "an" or words[-1] in table("places")["rechtsformen"]):
        gender = "f"
    return _with_article(preposition, bare, gender) if gender else f"bei {name}"


def _is_compound(name: str, head: str) -> bool:
    return head.islower() and name.endswith(head)


def _with_article(preposition: str, name: str, gender: str) -> str:
    lead = f"{preposition} {definite(gender, 'dat')}"
    words = [_weak(word) for word in name.split()]
    if gender == "pl":
        words = [declined(w, "pl", "dat") if known_gender(w) == "pl" else w for w in words]
    return " ".join((table("grammar")["verschmolzen"].get(lead, lead), *words))


def _weak(word: str) -> str:
    """After an article an adjective ends in -en: "bei der Deutschen Bahn"."""
    stem = re.sub(r"e[rsmn]?$", "", word)
    is_adjective = stem.endswith(("isch", "lich")) or stem.lower() in table("places")["adjektive"]
    return f"{stem}en" if stem != word and is_adjective else word
