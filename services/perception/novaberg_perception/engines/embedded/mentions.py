"""The topics and names in a text."""

import re
from collections.abc import Iterable

from novaberg_german.syntax.clauses import Clause, Word

_MOST_TOPICS = 4
_INNER_CAPITAL = re.compile(r"(?<=[\w,] )[A-ZÄÖÜ][a-zäöüß]{2,}")
_LONG_WORD = re.compile(r"[^\W\d]{7,30}")


def thema(text: str) -> str:
    """A caption without a parse: German nouns are capitalised, or at least long."""
    words = _INNER_CAPITAL.findall(text) or _LONG_WORD.findall(text)
    return ", ".join(list(dict.fromkeys(words))[:_MOST_TOPICS])


def themen(clauses: Iterable[Clause]) -> tuple[str, ...]:
    nouns = (word.lemma for word in _words(clauses) if word.kind in ("noun", "name"))
    return tuple(dict.fromkeys(nouns))[:_MOST_TOPICS]


def namen(clauses: Iterable[Clause]) -> tuple[str, ...]:
    phrases = (
        phrase
        for clause in clauses
        for role in (clause.subject, *clause.objects, *clause.prepositionals)
        if role is not None
        for member in role.members
        for phrase in (member, member.owner)
    )
    return tuple(phrase.name for phrase in phrases if phrase is not None and phrase.name)


def _words(clauses: Iterable[Clause]) -> Iterable[Word]:
    return (word for clause in clauses for word in clause.words)
