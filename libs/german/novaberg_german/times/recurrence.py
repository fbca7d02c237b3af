"""The days of a series."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta

from dateutil import rrule
from dateutil.relativedelta import relativedelta

from novaberg_german.times.reading import Recurrence
from novaberg_german.times.rfc_days import rfc_days


def series_days(rule: Recurrence, first: date, since: date) -> Iterator[date]:
    """The days from `since` on, of a series that began on `first`. Earlier ones cost nothing."""
    since = max(first, since)
    if rule.rfc:
        days = rfc_days(rule, first, since)
    else:
        days = (moment.date() for moment in _rrule(rule, first, _period_start(rule, first, since)))
    for day in days:
        if rule.until and day > rule.until:
            return
        if day >= since:
            yield day


def _period_start(rule: Recurrence, first: date, since: date) -> date:
    """The start of the series' last day, week, month or year that begins by `since`."""
    if rule.frequency in ("daily", "weekly"):
        weekly = rule.frequency == "weekly"
        origin = first - timedelta(first.weekday()) if weekly else first
        length = rule.interval * (7 if weekly else 1)
        return origin + timedelta((since - origin).days // length * length)
    length = rule.interval * (12 if rule.frequency == "yearly" else 1)
    months = (since.year - first.year) * 12 + since.month - first.month
    return first + relativedelta(months=months // length * length, day=1)


def _rrule(rule: Recurrence, first: date, start: date) -> rrule.rrule:
    begin = datetime.combine(start, time())
    if rule.frequency == "daily":
        return rrule.rrule(rrule.DAILY, begin, rule.interval)
    if rule.frequency == "weekly":
        weekdays = rule.weekdays or (first.weekday(),)
        return rrule.rrule(rrule.WEEKLY, begin, rule.interval, rrule.MO, byweekday=weekdays)
    months = rule.interval * (12 if rule.frequency == "yearly" else 1)
    if rule.nth:
        nth = [rrule.weekday(day, rule.nth) for day in rule.weekdays]
        return rrule.rrule(rrule.MONTHLY, begin, months, byweekday=nth)
    # The earlier of the day wanted and the month's last: a 31st becomes the 30th.
    days = (rule.day or first.day, -1)
    return rrule.rrule(rrule.MONTHLY, begin, months, bymonthday=days, bysetpos=1)
