"""Which lines of the contacts' cards a question can mean.

Thousands of them read alike, so without this they would crowd out what the user told, and one
contact's number would pass for another's.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from novaberg_gedaechtnis.domain.search.question import Question
from novaberg_german import cards
from novaberg_german.people import is_role, keys_of, points_back
from novaberg_german.text.words import content_words

Keys = frozenset[str]


@dataclass(frozen=True, slots=True)
class CardLine:
    label: str
    keys: Keys
    """Of its contact."""
    marks: frozenset[int]
    """Hashes of the words of its value."""

    @classmethod
    def of(cls, text: str, people: Sequence[Sequence[str]]) -> "CardLine":
        keys = frozenset(key for person in people for key in person)
        # In brackets stands what kind of number or address it is.
        value = " ".join(part.rpartition(")")[2] for part in cards.value_of(text).split("("))
        return cls(cards.label_of(text), keys, _hashed(value))


def meant(lines: Sequence[CardLine], question: Question) -> list[bool]:
    """What it asks of the contacts that it names or, if it names nobody, lines with its words."""
    contacts = _named({line.keys for line in lines}, question)
    if question.act == "about":
        return [contacts == {line.keys} for line in lines]
    if contacts or question.people:
        labels = {line.label for line in lines}
        asked = {label for label in labels if cards.is_asked_for(label, question.text)}
        return [line.keys in contacts and line.label in asked for line in lines]
    marks = _hashed(question.text)
    return [not marks.isdisjoint(line.marks) for line in lines]


def _named(contacts: set[Keys], question: Question) -> set[Keys]:
    known = [frozenset(keys_of(name)) for name in question.namen]
    # Only a full name ties a contact to "meine Schwester", or picks one of all the Idas.
    exact = {keys for keys in contacts for name in known if _is_called(keys, name)}
    if exact and (question.people or points_back(question.text)):
        return exact
    if question.people:
        names = [
            {k for k in named.keys if not is_role(k)} or named.keys for named in question.people
        ]
        return {keys for keys in contacts if any(keys.issuperset(name) for name in names)}
    # The tagger sees no person in "Praxis Sommer".
    said = set(keys_of(question.text))
    most = max((len(said & keys) for keys in contacts), default=0)
    return {keys for keys in contacts if most and len(said & keys) == most}


def _is_called(contact: Keys, name: Keys) -> bool:
    return name <= contact if len(name) > 1 else name == contact


def _hashed(text: str) -> frozenset[int]:
    return frozenset(map(hash, content_words(text)))
