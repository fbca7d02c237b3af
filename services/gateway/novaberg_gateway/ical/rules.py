"""Between an RRULE and the timeline's series. No rule is unrolled without a bound."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice, takewhile
from typing import Any

from dateutil.relativedelta import relativedelta
from icalendar import vRecur

from novaberg_contracts.timeline import Recurrence
from novaberg_gateway.ical.result import Unreadable
from novaberg_german import times
from novaberg_german.times.rfc_days import DAYS

LAST_DAY = date(2999, 12, 31)
"""A series that ends later has no end."""
SHORTEST_MONTH = 28
MAX_INTERVAL = 1000

_TAKTE = ("daily", "weekly", "monthly", "yearly")
_ALWAYS = {"FREQ", "INTERVAL", "COUNT", "UNTIL", "WKST", "BYHOUR", "BYMINUTE", "BYSECOND"}
_LARGEST = {"BYMONTH": 12, "BYWEEKNO": 53, "BYYEARDAY": 366, "BYMONTHDAY": 31, "BYSETPOS": 366}
_YEARS_COUNTED = 100
"""A series that must be unrolled to find its end has none if it lasts longer."""


def read_rule(rule: vRecur, start: datetime, timed: bool) -> tuple[Recurrence, date, list[str]]:
    """The series, its first day, and how it differs from the rule. Raises `Unreadable`."""
    series = _pattern(rule, start)
    first = next(days_of(series, start.date()), None)
    if first is None:
        raise _unheld(rule, "it gives no day")
    notes = []
    if first != start.date():
        notes.append(f"its start is no day of its rule, so it begins on {first}")
    last = None
    if "COUNT" in rule:
        last = _nth_day(series, first, int(rule["COUNT"][0]))
    elif "UNTIL" in rule:
        last = _last_day(rule["UNTIL"][0], start, timed)
    bis = max(last, first) if last and last <= LAST_DAY else None
    return series.model_copy(update={"bis": bis}), first, notes


def write_rule(series: Recurrence, start: datetime, timed: bool) -> str:
    parts = {"FREQ": series.takt.upper(), "INTERVAL": str(series.intervall)}
    if series.bis:
        end = datetime.combine(series.bis, time(23, 59, 59), start.tzinfo).astimezone(UTC)
        parts["UNTIL"] = f"{end:%Y%m%dT%H%M%SZ}" if timed else f"{series.bis:%Y%m%d}"
    parts |= _written_days(series, start)
    return ";".join(f"{name}={value}" for name, value in parts.items())


def _written_days(series: Recurrence, start: datetime) -> dict[str, str]:
    if series.regel:
        return dict(part.split("=") for part in series.regel.split(";"))
    parts = {}
    if series.takt == "yearly":
        parts["BYMONTH"] = str(start.month)
    if series.wochentage and (series.nter or series.takt == "weekly"):
        parts["BYDAY"] = ",".join(f"{series.nter or ''}{DAYS[day]}" for day in series.wochentage)
    elif series.takt in ("monthly", "yearly"):
        day = series.tag or start.day
        if series.takt == "yearly" and start.month != 2:
            parts["BYMONTHDAY"] = str(start.day)
        elif day <= SHORTEST_MONTH:
            parts["BYMONTHDAY"] = str(day)
        elif day == 31 or series.takt == "yearly":
            parts["BYMONTHDAY"] = "-1"
        else:
            days = ",".join(map(str, range(SHORTEST_MONTH, day + 1)))
            parts |= {"BYMONTHDAY": days, "BYSETPOS": "-1"}
    return parts


def days_of(series: Recurrence, first: date, since: date | None = None) -> Iterator[date]:
    rule = times.Recurrence(
        series.takt, series.intervall, series.wochentage, series.nter, series.tag, rfc=series.regel
    )
    return times.series_days(rule, first, since or first)


def weekdays_of(rule: vRecur) -> list[tuple[int, int]]:
    """Each day of BYDAY with its place in the month, which is 0 if it has none."""
    days = (str(day).upper() for day in rule.get("BYDAY", ()))
    return [(int(day[:-2] or 0), DAYS.index(day[-2:])) for day in days]


def _pattern(rule: vRecur, start: datetime) -> Recurrence:
    takt, interval = str(rule["FREQ"][0]).lower(), int(rule.get("INTERVAL", [1])[0])
    clock = {"BYHOUR": start.hour, "BYMINUTE": start.minute, "BYSECOND": 0}
    if takt not in _TAKTE or any(rule.get(part, [own]) != [own] for part, own in clock.items()):
        raise _unheld(rule, "it repeats more than once a day, or at another time than its start")
    if not 0 < interval <= MAX_INTERVAL or int(rule.get("COUNT", [1])[0]) < 1:
        raise _unheld(rule, "its interval or count is out of range")
    fields = _own_fields(rule, takt, interval, start)
    series = Recurrence.model_validate({"takt": takt, "intervall": interval, **(fields or {})})
    if fields is None or _skips_short_months(rule, series, start.date()):
        regel = _choosing_parts(rule, takt, start)
        return Recurrence(takt=series.takt, intervall=interval, regel=regel)
    return series


def _own_fields(rule: vRecur, takt: str, interval: int, start: datetime) -> dict[str, Any] | None:
    """The rule as a series that could have been spoken, which can be worded and moved."""
    parts = set(rule) - _ALWAYS
    if takt == "yearly" and parts:
        if [str(month) for month in rule.get("BYMONTH", ())] != [str(start.month)]:
            return None
        parts.remove("BYMONTH")
    return _days(rule, parts, takt, interval, start) if parts else {}


def _choosing_parts(rule: vRecur, takt: str, start: datetime) -> str:
    if unknown := set(rule) - _ALWAYS - {"BYDAY", *_LARGEST}:
        raise _unheld(rule, f"{min(unknown)[:20]} is no part of RFC 5545")
    if any(
        not 0 < abs(int(n)) <= most for name, most in _LARGEST.items() for n in rule.get(name, ())
    ):
        raise _unheld(rule, "one of its numbers is out of range")
    counted = {bool(nth) for nth, _ in weekdays_of(rule)}
    if True in counted and (False in counted or takt in ("daily", "weekly")):
        raise _unheld(rule, "its weekdays must all have a number or none, and none within a week")
    parts = {name: rule[name] for name in (*_LARGEST, "BYDAY", "WKST") if name in rule}
    if not parts.keys() - {"WKST"}:
        parts["BYMONTHDAY"] = [start.day]
        parts |= {"BYMONTH": [start.month]} if takt == "yearly" else {}
    return ";".join(f"{name}={','.join(map(str, parts[name]))}" for name in sorted(parts))


def _days(
    rule: vRecur, parts: set[str], takt: str, interval: int, start: datetime
) -> dict[str, Any] | None:
    days = weekdays_of(rule)
    weekdays = sorted({day for _, day in days})
    if parts == {"BYDAY"} and not any(nth for nth, _ in days):
        if takt == "weekly" and interval > 1:
            # The timeline's weeks begin on Monday. That matters if the days lie on both sides.
            week_start = DAYS.index(str(rule.get("WKST", ["MO"])[0]).upper())
            fits = len({day < week_start for day in (*weekdays, start.weekday())}) == 1
        else:
            fits = takt != "yearly" and interval == 1
        return {"takt": "weekly", "wochentage": weekdays} if fits else None
    if takt in ("daily", "weekly"):
        return None
    places = [int(place) for place in rule.get("BYSETPOS", ())]
    if parts - {"BYSETPOS"} == {"BYDAY"} and len(days) == 1:
        nths = [nth for nth in (days[0][0], *places) if nth]
        fits = len(nths) == 1 and nths[0] in (1, 2, 3, 4, -1)
        return {"wochentage": weekdays, "nter": nths[0]} if fits else None
    day = _day_of_month(rule, parts, places, len(weekdays))
    if day and takt == "yearly":
        longest = monthrange(2000, start.month)[1]
        day = None if day > longest and rule.get("BYMONTHDAY") == [day] else min(day, longest)
    return None if day is None else {"tag": None if day == start.day else day}


def _day_of_month(rule: vRecur, parts: set[str], places: list[int], weekdays: int) -> int | None:
    """The last day of the month is the 31st, as the timeline moves a day that a month lacks."""
    numbers = sorted(int(day) for day in rule.get("BYMONTHDAY", ()))
    if parts == {"BYMONTHDAY"} and len(numbers) == 1:
        return 31 if numbers == [-1] else numbers[0] if 1 <= numbers[0] <= 31 else None
    if parts == {"BYMONTHDAY", "BYSETPOS"} and places == [-1] and numbers[-1] <= 31:
        is_run = numbers == list(range(SHORTEST_MONTH, numbers[-1] + 1))
        return numbers[-1] if is_run else None
    if parts == {"BYDAY", "BYSETPOS"} and places == [-1] and weekdays == len(DAYS):
        return 31
    return None


def _skips_short_months(rule: vRecur, series: Recurrence, first: date) -> bool:
    if "BYSETPOS" in rule or "BYDAY" in rule or rule.get("BYMONTHDAY") == [-1]:
        return False
    by_month = series.takt == "monthly" or (series.takt == "yearly" and first.month == 2)
    return by_month and (series.tag or first.day) > SHORTEST_MONTH


def _nth_day(series: Recurrence, first: date, count: int) -> date | None:
    if series.regel:
        days = takewhile(lambda day: day.year < first.year + _YEARS_COUNTED, days_of(series, first))
        return next(islice(days, min(count, 366 * _YEARS_COUNTED) - 1, None), None)
    periods, rest = divmod(count - 1, len(series.wochentage) or 1)
    steps = periods * series.intervall
    length = {"daily": 1, "weekly": 7, "monthly": 31, "yearly": 366}[series.takt]
    if steps * length > (LAST_DAY - first).days:
        return None
    if series.takt in ("daily", "weekly"):
        since = first + timedelta(steps * length)
    else:
        since = first + relativedelta(months=steps * (12 if series.takt == "yearly" else 1), day=1)
    return next(islice(days_of(series, first, since), rest, None))


def _last_day(until: date, start: datetime, timed: bool) -> date:
    if not isinstance(until, datetime):
        return until
    if until.date() > LAST_DAY or (not timed and until.time() == time(23, 59, 59)):
        return until.date()
    local = until.astimezone(start.tzinfo) if until.tzinfo else until
    return local.date() - timedelta(local.time() < start.time())


def _unheld(rule: vRecur, why: str) -> Unreadable:
    text = rule.to_ical().decode()[:120]
    return Unreadable("rule", f"the calendar cannot hold the rule {text}: {why}")
