"""Turning her own "du" sentences into "Sie" sentences. Quoted words stay as they are."""

import re

from novaberg_responder.domain.phrasebook import VERBS, capitalised, table

_PIECES = re.compile(r"(„[^“]*“|[,.:;!?–\n])")
_WORD = re.compile(r"\w+")


def polite(text: str) -> str:
    return "".join(p if p.startswith("„") else _clause(p) for p in _PIECES.split(text))


def _clause(clause: str) -> str:
    forms = table("polite")
    words = _WORD.findall(clause)
    swaps = _verbs(words)
    first = words[0].lower() if words else ""
    if first in forms["imperative"] and "ich" not in words[:2]:
        swaps[first] = f"{forms['imperative'][first]} Sie"
    if swaps:
        # Where the user is the subject, "dich" and "dir" are reflexive.
        swaps |= {"dich": "sich", "dir": "sich"}
    swaps = forms["pronomen"] | swaps

    def swap(found: re.Match[str]) -> str:
        word = swaps.get(found[0].lower(), found[0])
        return capitalised(word) if found[0][0].isupper() else word

    return _WORD.sub(swap, clause)


def _verbs(words: list[str]) -> dict[str, str]:
    """The polite form of each verb that agrees with "du", said or understood."""
    forms = table("polite")
    listed = forms["verben"] | {du: sie for _, du, _, sie in VERBS.values()}
    has_du = "du" in map(str.lower, words)
    swaps = {}
    for word in words:
        if word.lower() in listed and (has_du or word.endswith("st")):
            swaps[word.lower()] = listed[word.lower()]
        elif (
            has_du and word.islower() and word.endswith("st") and word not in forms["keine_verben"]
        ):
            stem = word.removesuffix("st").removesuffix("e")
            swaps[word] = stem + ("n" if stem.endswith(("er", "el")) else "en")
    return swaps
