"""The days of an imported series that only RFC 5545's own words can describe.

dateutil searches to the year 9999 for a rule that gives no day, so it is asked a year at a time.
"""

from collections.abc import Iterator, Sequence
from datetime import MAXYEAR, date, datetime, time
from itertools import groupby

from dateutil.rrule import rrulestr

from novaberg_german.times.reading import Recurrence

DAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
_LONGEST_GAP = 40
"""In years. Any date falls on any weekday again within so many, so a longer gap is the end."""
_NAMING_DAYS = {"BYDAY", "BYMONTHDAY", "BYYEARDAY", "BYWEEKNO"}


def rfc_days(rule: Recurrence, first: date, since: date) -> Iterator[date]:
    """From `since` on, whatever `rule.until` says. Raises `ValueError` if a part is wrong."""
    parts = dict(part.split("=") for part in (rule.rfc or "").split(";"))
    places = [int(place) for place in parts.pop("BYSETPOS", "").split(",") if place]
    week_start = DAYS.index(parts.get("WKST", "MO"))
    yearly, latest = _as_yearly(rule, parts, first), since.year

    def period(day: date) -> int:
        if rule.frequency in ("monthly", "yearly"):
            return day.year if rule.frequency == "yearly" else day.year * 12 + day.month
        return (day.toordinal() - 1 - week_start) // (7 if rule.frequency == "weekly" else 1)

    def candidates() -> Iterator[date]:
        # A week may have begun in the year before.
        year = since.year - (rule.frequency == "weekly")
        while year <= min(latest + _LONGEST_GAP, MAXYEAR - 1):
            january = datetime.combine(date(year, 1, 1), time())
            yield from (moment.date() for moment in rrulestr(yearly, dtstart=january))
            year += 1

    for number, days in groupby(candidates(), period):
        if (number - period(first)) % rule.interval == 0:
            for day in _at_places(list(days), places):
                latest = max(latest, day.year)
                if day >= since:
                    yield day


def _as_yearly(rule: Recurrence, parts: dict[str, str], first: date) -> str:
    """A rule for one year, with the days of all its periods. What is not named is the start's."""
    implied = {}
    if _NAMING_DAYS.isdisjoint(parts):
        implied = {
            "daily": {"BYDAY": ",".join(DAYS)},
            "weekly": {"BYDAY": DAYS[first.weekday()]},
            "monthly": {"BYMONTHDAY": str(first.day)},
            "yearly": {"BYMONTHDAY": str(first.day), "BYMONTH": str(first.month)},
        }[rule.frequency]
    if rule.frequency == "monthly":
        # With months named, "the second Tuesday" counts within each.
        implied["BYMONTH"] = ",".join(map(str, range(1, 13)))
    once = {**implied, **parts, "FREQ": "YEARLY", "INTERVAL": str(MAXYEAR)}
    return ";".join(f"{name}={value}" for name, value in once.items())


def _at_places(days: Sequence[date], places: Sequence[int]) -> Sequence[date]:
    if not places:
        return days
    return sorted({days[place - (place > 0)] for place in places if abs(place) <= len(days)})
