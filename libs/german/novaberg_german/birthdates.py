"""The date of birth in a birthday entry. Its year stands in the details, as "Jahrgang 1958"."""

import re
from datetime import date

from dateutil.relativedelta import relativedelta

from novaberg_contracts.timeline import Entry
from novaberg_contracts.triples import BirthDate

_YEAR = re.compile(r"Jahrgang ((?:19|20)\d\d)\b")


def birth_date(entry: Entry) -> BirthDate:
    start, year = entry.zeit.local_start, _YEAR.search(entry.details or "")
    tag = (entry.wiederholung and entry.wiederholung.tag) or start.day
    return BirthDate(tag=tag, monat=start.month, jahr=int(year[1]) if year else None)


def with_year(details: str | None, jahr: int | None) -> str | None:
    if jahr is None:
        return details
    if details and _YEAR.search(details):
        return _YEAR.sub(f"Jahrgang {jahr}", details)
    return "\n".join(filter(None, (details, f"Jahrgang {jahr}")))


def in_year(born: BirthDate, year: int) -> date:
    """Whoever was born on 29 February celebrates on the 28th in other years."""
    return date(year, 1, 1) + relativedelta(month=born.monat, day=born.tag)


def birthdays_between(born: BirthDate, first: date, last: date) -> int:
    """After `first`, up to and with `last`."""
    return sum(first < in_year(born, year) <= last for year in range(first.year, last.year + 1))
