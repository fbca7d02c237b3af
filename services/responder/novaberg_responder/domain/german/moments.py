"""Times as one says them: "morgen um 9:30 Uhr", "im Juni", "ab dem 3. Mai"."""

from datetime import datetime, timedelta

from novaberg_contracts.timeline import When
from novaberg_german.times import render_clock, render_spoken
from novaberg_german.times.wording import MONTHS, WEEKDAYS
from novaberg_responder.domain.phrasebook import table

_NEAR_DAYS = {-1: "gestern", 0: "heute", 1: "morgen", 2: "übermorgen"}
_SAME_YEAR = timedelta(days=300)


def near_day(moment: datetime, now: datetime) -> str | None:
    return _NEAR_DAYS.get((moment.astimezone(now.tzinfo).date() - now.date()).days)


def local(when: When, now: datetime) -> tuple[datetime, datetime | None]:
    """A clock time is told in the user's zone; a day stays the day that it is."""
    if when.praezision != "minute":
        return when.local_start, when.local_ende
    return when.start.astimezone(now.tzinfo), when.ende and when.ende.astimezone(now.tzinfo)


def at_time(when: When, now: datetime) -> str:
    start, end = local(when, now)
    if end and end.date() != start.date():
        return f"von {render_spoken(start, when.praezision, end, now=now)}"
    if when.praezision == "month":
        return f"im {_month(start, now)}"
    spoken = render_spoken(start, when.praezision, end, now=now)
    near = near_day(start, now)
    if near is None:
        return f"am {spoken}"
    if when.praezision == "day":
        return f"{near} ({start.day}. {MONTHS[start.month - 1]})"
    if end and end != start:
        return f"{near} von {render_clock(start)} bis {render_clock(end)} Uhr"
    return f"{near} um {render_clock(start)} Uhr"


def bounded(preposition: str, when: When, now: datetime) -> str:
    """With "ab", "seit" or "bis"."""
    start, _ = local(when, now)
    if when.praezision == "month":
        return f"{preposition} {_month(start, now)}"
    return f"{preposition} {'zum' if preposition == 'bis' else 'dem'} {_date(start, now)}"


def that_day(when: When, now: datetime) -> str:
    """Without the hour, which nobody needs of something that is over."""
    start, _ = local(when, now)
    if when.praezision == "month":
        return f"im {_month(start, now)}"
    if when.ende and when.praezision == "day":
        return at_time(when, now)
    near = near_day(start, now)
    return f"{near} ({_date(start, now)})" if near else f"am {_date(start, now)}"


def on_day(moment: datetime, now: datetime) -> str:
    """The day on which something was said, always with its date."""
    date, near = _date(moment.astimezone(now.tzinfo), now), near_day(moment, now)
    return f"{near}, am {date}," if near else f"am {date}"


def _date(day: datetime, now: datetime) -> str:
    return f"{day.day}. {_month(day, now)}"


def _month(moment: datetime, now: datetime) -> str:
    name = MONTHS[moment.month - 1]
    is_plain = moment.year == now.year or timedelta() < moment - now < _SAME_YEAR
    return name if is_plain else f"{name} {moment.year}"


def mid_sentence(zeitausdruck: str) -> str:
    """The user's words for a time, spelt as within a sentence: "Im juni" becomes "im Juni"."""
    first, *rest = zeitausdruck.split() or [""]
    if first.lower() in table("grammar")["zeitwoerter"]:
        first = first.lower()
    names = (*MONTHS, *WEEKDAYS, "Uhr")
    return " ".join(word.title() if word.title() in names else word for word in (first, *rest))
