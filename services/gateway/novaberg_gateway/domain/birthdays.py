"""Whose birthday an entry is, and how old they are."""

from datetime import date

from novaberg_contracts import Value
from novaberg_contracts.fakten import Entity
from novaberg_contracts.timeline import Entry
from novaberg_contracts.triples import BirthDate
from novaberg_german.birthdates import birth_date, in_year


class Birthday(Value):
    entry: Entry
    """At its next occurrence."""
    entity: Entity | None
    """None if the entry names nobody whom the facts know for certain."""
    geboren: BirthDate
    alter: int | None = None
    """Today. With `wird`, None without a year of birth, and for the dead."""
    wird: int | None = None
    """At that occurrence."""


def birthday(entry: Entry, entity: Entity | None, today: date) -> Birthday:
    born = birth_date(entry)
    if born.jahr is None or in_year(born, born.jahr) > today or (entity and entity.gestorben):
        return Birthday(entry=entry, entity=entity, geboren=born)
    alter = today.year - born.jahr - (today < in_year(born, today.year))
    wird = entry.zeit.local_start.year - born.jahr
    return Birthday(entry=entry, entity=entity, geboren=born, alter=alter, wird=wird)
