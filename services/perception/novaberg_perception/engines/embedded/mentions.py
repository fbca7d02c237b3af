"""The topics and names in clauses."""

from collections.abc import Iterable

from novaberg_contracts.clauses import Clause, Word

_MOST_TOPICS = 4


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
