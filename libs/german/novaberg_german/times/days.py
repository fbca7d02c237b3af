"""Finds the day, or the stretch of days, that a phrase names."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal

from dateutil.easter import easter
from dateutil.relativedelta import relativedelta, weekday

from novaberg_german.times.phrase import Phrase, Qualifier
from novaberg_german.times.reading import UnreadableError
from novaberg_german.times.wording import WEEKDAYS

_WEEK_PARTS = {None: (0, 6), "Anfang": (0, 1), "Mitte": (1, 3), "Ende": (3, 6)}
_NO_SUCH_DATE = "Dieses Datum gibt es nicht."


@dataclass(frozen=True, slots=True)
class Viewpoint:
    today: date
    past: bool = False
    """The sentence reports, so an open date lies behind."""


@dataclass(frozen=True, slots=True)
class Days:
    """`range` is some time within the days, `span` all of them, and `month` whole months."""

    first: date
    last: date
    kind: Literal["day", "range", "span", "month"] = "day"


def locate(phrase: Phrase, view: Viewpoint) -> Days:
    if phrase.past:
        view = replace(view, past=True)
    day = _single_day(phrase, view)
    if day is None:
        days = _stretch(phrase, view)
        return replace(days, kind="span") if phrase.whole else days
    if phrase.weekday is not None and phrase.weekday != day.weekday():
        raise UnreadableError(
            f"Der {day:%d.%m.%Y} ist ein {WEEKDAYS[day.weekday()]}, "
            f"kein {WEEKDAYS[phrase.weekday]}."
        )
    if phrase.shift:
        day += phrase.shift.calendar_step
    return Days(day, day)


def weekday_after(day: date, wanted: int) -> date:
    return day + timedelta((wanted - day.weekday() - 1) % 7 + 1)


def weekday_before(day: date, wanted: int) -> date:
    return day - timedelta((day.weekday() - wanted - 1) % 7 + 1)


def _single_day(phrase: Phrase, view: Viewpoint) -> date | None:
    if phrase.relative_day is not None or phrase.step is not None:
        return _counted_day(phrase, view)
    if phrase.holiday is not None:
        return _yearly(phrase, view, lambda year: _holiday(phrase.holiday, year)).first
    if phrase.day is not None:
        return _dated(phrase, phrase.day, view)
    if phrase.weekday is None:
        return None
    if phrase.nth is not None:
        return _nth_weekday(phrase, phrase.weekday, phrase.nth, view)
    if phrase.period or phrase.week_number is not None:
        return _monday(phrase, view) + timedelta(phrase.weekday)
    if phrase.month or phrase.season:
        raise UnreadableError(f"Welcher {WEEKDAYS[phrase.weekday]} gemeint ist, bleibt offen.")
    return _weekday(phrase.weekday, phrase.deixis, view)


def _counted_day(phrase: Phrase, view: Viewpoint) -> date:
    day = view.today + timedelta(phrase.relative_day or 0)
    if phrase.step:
        day += phrase.step.calendar_step
        if phrase.weekday is not None and phrase.relative_day is None:
            day += timedelta(phrase.weekday - day.weekday())
            # "Montag in einer Woche" is not simply next Monday, unless today is one.
            is_next = day == weekday_after(view.today, phrase.weekday)
            if phrase.step.days >= 7 and is_next and phrase.weekday != view.today.weekday():
                day += timedelta(7)
            # People count such weeks differently, so a date beside them decides.
            near = (day + timedelta(weeks=weeks) for weeks in (0, -1, 1))
            day = next((each for each in near if each.day == phrase.day), day)
    if phrase.day not in (None, day.day) or phrase.month not in (None, day.month):
        raise UnreadableError("Die beiden Tagesangaben passen nicht zusammen.")
    if phrase.period or phrase.holiday is not None:
        raise UnreadableError("Das sind zwei verschiedene Zeitangaben.")
    return day


def _weekday(wanted: int, deixis: int | None, view: Viewpoint) -> date:
    if deixis is None:
        deixis = -1 if view.past else 1
    if deixis > 0:
        return weekday_after(view.today, wanted) + timedelta(weeks=deixis - 1)
    if deixis < 0:
        return weekday_before(view.today, wanted) + timedelta(weeks=deixis + 1)
    day = view.today + timedelta(wanted - view.today.weekday())
    return day + timedelta(7) if day < view.today and not view.past else day


def _dated(phrase: Phrase, day: int, view: Viewpoint) -> date:
    if (month := phrase.month) is not None:
        return _yearly(phrase, view, lambda year: _on(year, month, day)).first
    if phrase.period and phrase.period[0] == "month":
        steps = [phrase.period[1] or 0]
    else:
        steps = [0, -1, -2] if view.past else [0, 1, 2]
    for step in steps:
        first = view.today + relativedelta(months=step, day=1)
        found = _on(first.year, first.month, day)
        if found and (len(steps) == 1 or _on_the_right_side(found, view)):
            return found.first
    raise UnreadableError(_NO_SUCH_DATE)


def _nth_weekday(phrase: Phrase, wanted: int, nth: int, view: Viewpoint) -> date:
    month = _stretch(phrase, view)
    return (month.last if nth < 0 else month.first) + relativedelta(weekday=weekday(wanted, nth))


def _stretch(phrase: Phrase, view: Viewpoint) -> Days:
    period, away = phrase.period or (None, None)
    if phrase.window:
        first, last = sorted((view.today, view.today + phrase.window.calendar_step))
        return Days(first, last, "range")
    if period == "weekend":
        saturday = _saturday(away, view)
        return Days(saturday, saturday + timedelta(1), "range")
    if period == "week" or phrase.week_number is not None:
        monday, (start, end) = _monday(phrase, view), _WEEK_PARTS[phrase.qualifier]
        return Days(monday + timedelta(start), monday + timedelta(end), "range")
    if (month := phrase.month) is not None:
        return _yearly(phrase, view, lambda year: _months(year, month, 1))
    if period == "month":
        first = view.today + relativedelta(months=away or 0)
        return _months(first.year, first.month, 1)
    if (season := phrase.season) is not None:
        return _yearly(phrase, view, lambda year: _months(year, season, 3, phrase.qualifier))
    if (year := _stated_year(phrase, view)) is not None:
        return _months(year, 1, 12, phrase.qualifier)
    raise UnreadableError("Ich erkenne darin keinen Tag.")


def _saturday(away: int | None, view: Viewpoint) -> date:
    current = view.today + timedelta(5 - view.today.weekday())
    under_way = current <= view.today
    if away is None:
        away = -1 if view.past and not under_way else 0
    # On a weekday, "nächstes Wochenende" is the one that ends this week.
    return current + timedelta(weeks=away - 1 if away > 0 and not under_way else away)


def _monday(phrase: Phrase, view: Viewpoint) -> date:
    if (number := phrase.week_number) is not None:
        return _yearly(phrase, view, lambda year: _week(year, number)).first
    period, away = phrase.period or ("week", 0)
    if period == "weekend":
        return _saturday(away, view) - timedelta(5)
    if period != "week":
        raise UnreadableError("Welche Woche gemeint ist, bleibt offen.")
    return view.today + timedelta(days=-view.today.weekday(), weeks=away or 0)


def _stated_year(phrase: Phrase, view: Viewpoint) -> int | None:
    if phrase.year is not None and phrase.year < 100:
        year = 2000 + phrase.year
        return year if year <= view.today.year + 10 else year - 100
    if phrase.year is None and phrase.period and phrase.period[0] == "year":
        return view.today.year + (phrase.period[1] or 0)
    return phrase.year


def _yearly(phrase: Phrase, view: Viewpoint, in_year: Callable[[int], Days | None]) -> Days:
    """Something that every year has: in the year stated, or else the nearest in view."""
    stated, deixis = _stated_year(phrase, view), phrase.deixis
    # Eight years always hold a 29 February.
    years = [stated] if stated else range(view.today.year - 8, view.today.year + 9)
    found = [days for year in years if (days := in_year(year))]
    if stated is None and deixis:
        ahead = [days for days in found if days.first > view.today]
        behind = [days for days in found if days.last < view.today]
        found = ahead[deixis - 1 :] if deixis > 0 else behind[deixis:]
    elif stated is None:
        found = [days for days in found if _on_the_right_side(days, view)]
        found = found[-1:] if view.past else found
    if not found:
        raise UnreadableError(_NO_SUCH_DATE)
    return found[0]


def _on_the_right_side(days: Days, view: Viewpoint) -> bool:
    return days.first <= view.today if view.past else days.last >= view.today


def _on(year: int, month: int, day: int) -> Days | None:
    try:
        return Days(date(year, month, day), date(year, month, day))
    except ValueError:
        return None


def _holiday(when: int | tuple[int, int] | None, year: int) -> Days | None:
    if isinstance(when, tuple):
        return _on(year, *when)
    day = easter(year) + timedelta(when or 0)
    return Days(day, day)


def _week(year: int, number: int) -> Days | None:
    try:
        monday = date.fromisocalendar(year, number, 1)
    except ValueError:
        return None
    return Days(monday, monday + timedelta(6), "range")


def _months(year: int, month: int, count: int, qualifier: Qualifier | None = None) -> Days:
    first = date(year, month, 1)
    if qualifier:
        skipped = {"Anfang": 0, "Mitte": (count - 1) // 2, "Ende": count - 1}[qualifier]
        first, count = first + relativedelta(months=skipped), 1
    return Days(first, first + relativedelta(months=count, days=-1), "month")
