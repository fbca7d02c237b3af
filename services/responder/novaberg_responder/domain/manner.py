"""The directives that code can follow: form of address, a nickname, length, emojis, questions."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from novaberg_contracts.auftraege import Anweisung
from novaberg_german.questioning import allows_questions
from novaberg_responder.domain.claims import words_of
from novaberg_responder.domain.phrasebook import capitalised, table

_NICKNAME = re.compile(
    r"\b(?:nenne?|nennst|(?:sag|sprich|rede)\w*(?=.*\b(?:zu mir|an)\W*$))\b(?P<after>.+)"
    r"|(?P<before>.+)\b(?:nennen|ansprechen|anreden)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Manner:
    siezen: bool = False
    nickname: str | None = None
    kurz: bool = False
    emojis: bool = False
    fragen: bool = True
    """Whether she may ask what she does not need to know."""


def manner_of(direktiven: Iterable[Anweisung]) -> Manner:
    """Oldest first, so that the newest rule wins."""
    manner = Manner()
    for direktive in direktiven:
        manner = following(manner, direktive.text) or manner
    return manner


def following(manner: Manner, rule: str) -> Manner | None:
    """The manner under this rule, or None if code cannot follow it."""
    words = {word.lower() for word in words_of(rule)}

    def has(name: str) -> bool:
        return not words.isdisjoint(table("manner")[name].split())

    is_ban = has("verneinung")
    if has("emojis"):
        return replace(manner, emojis=not is_ban)
    if has("siezen") or re.search(r"\b(?:per|mit) \W?sie\W?(?: an\w*)?\W*$", rule, re.IGNORECASE):
        return replace(manner, siezen=not is_ban)
    if has("duzen") or re.search(r"\b(?:per|mit) \W?du\b", rule, re.IGNORECASE):
        return replace(manner, siezen=is_ban)
    if has("kurz") or (has("lang") and is_ban):
        return replace(manner, kurz=has("lang") or not is_ban)
    if (may_ask := allows_questions(rule)) is not None:
        return replace(manner, fragen=may_ask)
    if has("anrede") and (name := _nickname(rule)):
        if not is_ban:
            return replace(manner, nickname=name)
        is_banned = (manner.nickname or "").lower() == name.lower()
        return replace(manner, nickname=None) if is_banned else manner
    return None


def _nickname(rule: str) -> str | None:
    found = _NICKNAME.search(rule)
    if found is None:
        return None
    skipped = " ".join(table("manner")[name] for name in ("anrede", "verneinung", "beiwerk"))
    words = re.findall(r"[\w-]+", found["after"] or found["before"])
    name = [word for word in words if word.lower() not in skipped.split()]
    return " ".join(map(capitalised, name)) if 0 < len(name) <= 2 else None
