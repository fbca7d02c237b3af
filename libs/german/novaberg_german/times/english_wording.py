"""Times as English text. It mirrors `wording`, but its times come with their preposition."""

from datetime import date, datetime

from novaberg_german.times.phrase import Amount
from novaberg_german.times.reading import Precision, Recurrence
from novaberg_german.times.wording import render_clock

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_UNITS = {"daily": "day", "weekly": "week", "monthly": "month", "yearly": "year"}
_NTH = {1: "first", 2: "second", 3: "third", 4: "fourth", 5: "fifth", -1: "last"}


def render_when(start: datetime, precision: Precision, end: datetime | None, now: datetime) -> str:
    """ "on Thursday, 25 March at 9:30", "in June 2027", "from … to …". Pass local times."""
    first = _moment(start, precision, now)
    if end is None or end == start:
        return f"{'in' if precision == 'month' else 'on'} {first}"
    if precision == "minute" and end.date() == start.date():
        return f"on {_moment(start, 'day', now)} from {render_clock(start)} to {render_clock(end)}"
    return f"from {first} to {_moment(end, precision, now)}"


def render_day(day: date, now: datetime) -> str:
    return f"{day.day} {MONTHS[day.month - 1]}" + (f" {day.year}" if day.year != now.year else "")


def _moment(moment: datetime, precision: Precision, now: datetime) -> str:
    if precision == "month":
        return f"{MONTHS[moment.month - 1]} {moment.year}"
    day = f"{WEEKDAYS[moment.weekday()]}, {render_day(moment, now)}"
    return f"{day} at {render_clock(moment)}" if precision == "minute" else day


def render_recurrence(rule: Recurrence) -> str:
    unit, days = _UNITS[rule.frequency], " and ".join(WEEKDAYS[day] for day in rule.weekdays)
    text = f"every {unit}" if rule.interval == 1 else f"every {rule.interval} {unit}s"
    if rule.rfc:
        text = "by the rule from your calendar"
    elif rule.nth:
        text += f" on the {_NTH[rule.nth]} {days}"
    elif days:
        text = f"every {days}" if rule.interval == 1 else f"{text} on {days}"
    until = rule.until
    return f"{text} until {until.day} {MONTHS[until.month - 1]} {until.year}" if until else text


def render_amount(amount: Amount) -> str:
    hours, minutes = divmod(amount.minutes, 60)
    counts = {"month": amount.months, "day": amount.days, "hour": hours, "minute": minutes}
    words = [f"{n} {unit}{'' if n == 1 else 's'}" for unit, n in counts.items() if n]
    return " ".join(words) or "0 minutes"
