"""Turning her own "du" sentences into "Sie" sentences. Quoted words stay as they are."""

import re

from novaberg_responder.domain.phrasebook import capitalised, table

_PIECES = re.compile(r"(„[^“]*“|[,.:;!?–\n])")
_WORD = re.compile(r"\w+")


def polite(text: str) -> str:
    return "".join(p if p.startswith("„") else _clause(p) for p in _PIECES.split(text))


def _clause(clause: str) -> str:
    forms = table("polite")
    words = [word.lower() for word in _WORD.findall(clause)]
    is_command = bool(words) and words[0] in forms["imperative"] and "ich" not in words[:2]
    # Where the user is the subject, "dich" and "dir" are reflexive.
    is_subject = is_command or "du" in words
    swaps = {**forms["pronomen"]}
    if is_subject:
        swaps |= {"dich": "sich", "dir": "sich"} | forms["verben"]
        swaps |= {du: sie for _, du, _, sie in table("grammar")["verben"].values()}
    if is_command:
        swaps[words[0]] = f"{forms['imperative'][words[0]]} Sie"

    def swap(found: re.Match[str]) -> str:
        word = swaps.get(found[0].lower(), found[0])
        return capitalised(word) if found[0][0].isupper() else word

    return _WORD.sub(swap, clause)
