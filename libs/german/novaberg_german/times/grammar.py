"""The parts that time expressions are made of, each a pattern and the slots it fills."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

from novaberg_german.times.patterns import Pattern
from novaberg_german.times.phrase import Amount, Clock, Period, Phrase
from novaberg_german.times.quantities import dial

Build = Callable[..., Phrase | None]
DAY, WEEK, MONTH = Amount(days=1), Amount(days=7), Amount(months=1)
NIGHT = 22


class Trust(IntEnum):
    """Where a part counts as a time. One of its cue words before it makes it sure."""

    QUOTED = 0  # only in a text that is known to be a time expression
    BESIDE = 1  # next to a sure part
    SURE = 2


@dataclass(frozen=True, slots=True)
class Rule:
    pattern: Pattern
    build: Build
    trust: Trust
    cues: frozenset[str]


def _rule(source: str, build: Build, trust: Trust = Trust.SURE, cues: str = "") -> Rule:
    return Rule(Pattern(source), build, trust, frozenset(cues.split()))


def _date(numbers: list[int], year: int | None = None) -> Phrase:
    return Phrase(day=numbers[0], month=numbers[1], year=numbers[2] if numbers[2:] else year)


def _named_date(day: int, month: int, year: int | None) -> Phrase:
    return Phrase(day=day, month=month, year=year)


def _holiday(deixis: int | None, when: int | list[int], year: int | None) -> Phrase:
    holiday = when if isinstance(when, int) else (when[0], when[1])
    return Phrase(holiday=holiday, deixis=deixis, year=year)


def _period(deixis: int | None, period: Period) -> Phrase:
    return Phrase(period=(period, deixis))


def _night_or_day(hour: int) -> Phrase:
    return Phrase(daypart=hour, overnight=hour == NIGHT or None)


def _nth(nth: int, weekday: int) -> Phrase | None:
    return Phrase(nth=nth, weekday=weekday) if nth == -1 or 1 <= nth <= 4 else None


def _monthly(nth: int, weekday: int) -> Phrase | None:
    phrase = _nth(nth, weekday)
    return phrase and phrase.merged(Phrase(every=MONTH))


def _weekly(days: int | list[int], interval: int | None = None) -> Phrase:
    weekdays = (days,) if isinstance(days, int) else tuple(sorted(set(days)))
    return Phrase(weekdays=weekdays, every=WEEK.times(interval) if interval else None)


def _weekday_run(first: int | list[int], last: int | list[int]) -> Phrase:
    start, end = (day if isinstance(day, int) else day[0] for day in (first, last))
    return _weekly([(start + i) % 7 for i in range((end - start) % 7 + 1)])


def _duration(amount: Amount) -> Phrase:
    return Phrase(duration=amount)


def _offset(direction: int | None) -> Build:
    return lambda amount: Phrase(offset=amount, direction=direction)


def _vague() -> Phrase:
    return Phrase(vague=True)


BESIDE, QUOTED = Trust.BESIDE, Trust.QUOTED
_DAY_CUES = "am ab bis vom von seit fuer auf"
_CLOCK_CUES = "um gegen"
_WEEKDAY = "WEEKDAY|SHORT_WEEKDAY"
_MONTH = "MONTH|SHORT_MONTH"
_NO_COUNT = "!_COUNTED|_UNIT"

_CLOCK_TIMES = [
    _rule("CLOCK", lambda clock: Phrase(clock=clock), cues=_CLOCK_CUES),
    _rule("kurz? vor|nach !_AMOUNT CLOCK", lambda clock: Phrase(clock=clock), BESIDE),
    _rule("kurz vor|nach HOUR", lambda hour: Phrase(clock=dial(hour))),
    _rule("mitternacht", lambda: Phrase(clock=Clock.of(24)), cues=_CLOCK_CUES),
    _rule(f"um|gegen _ABOUT? DOTTED_CLOCK {_NO_COUNT}", lambda clock: Phrase(clock=clock)),
    _rule(
        f"um|gegen|punkt _ABOUT? HOUR MINUTE? {_NO_COUNT}|_MONTH",
        lambda hour, minute: Phrase(clock=dial(hour, minute)),
    ),
    _rule("!_ORDINAL HOUR >_DAYPART_ADVERB|frueh", lambda hour: Phrase(clock=dial(hour)), BESIDE),
    _rule("DAYPART_ADVERB", lambda hour: Phrase(daypart=hour)),
    _rule("am|gegen fruehen|spaeten? DAYPART", _night_or_day),
    _rule("in der DAYPART", _night_or_day),
    _rule("ZONE", lambda zone: Phrase(zone=zone), BESIDE),
    _rule("new? ZONE_ADJECTIVE zeit", lambda zone: Phrase(zone=zone), BESIDE),
    _rule("ganztaegig|ganztags", lambda: Phrase(all_day=True), BESIDE),
    _rule("_WHOLE tag", lambda: Phrase(all_day=True), BESIDE, "den"),
]

_DAYS = [
    _rule("DATE", _date, cues="den"),
    _rule(f"DOTTED_DATE YEAR? {_NO_COUNT}", _date, BESIDE, "am vom den"),
    _rule(f"ORDINAL|NUMBER {_MONTH} YEAR?", _named_date, cues="den"),
    _rule(f"ORDINAL ORDINAL YEAR? {_NO_COUNT}", _named_date, QUOTED, _DAY_CUES),
    _rule(f"ORDINAL {_NO_COUNT}", lambda day: Phrase(day=day), BESIDE, "am ab bis vom fuer auf"),
    _rule("RELATIVE_DAY", lambda days: Phrase(relative_day=days)),
    _rule("RELATIVE_DAY DAYPART", lambda d, h: _night_or_day(h).merged(Phrase(relative_day=d))),
    _rule(
        "letzte|vergangene nacht", lambda: Phrase(relative_day=-1, daypart=NIGHT, overnight=True)
    ),
    _rule("WEEKDAY", lambda day: Phrase(weekday=day)),
    _rule("WEEKDAY DAYPART", lambda day, h: _night_or_day(h).merged(Phrase(weekday=day))),
    _rule("SHORT_WEEKDAY", lambda day: Phrase(weekday=day), BESIDE, "am ab bis auf"),
    _rule(f"DEIXIS {_WEEKDAY}", lambda deixis, day: Phrase(weekday=day, deixis=deixis)),
    _rule(f"ORDINAL|DEIXIS {_WEEKDAY} im|des >_MONTH|_DEIXIS", _nth),
    _rule("!_NAME DEIXIS? HOLIDAY YEAR?", _holiday, cues="an zu ueber"),
    _rule("DEIXIS? HOLIDAY YEAR?", _holiday, BESIDE, f"an zu ueber {_DAY_CUES}"),
    _rule("heilig|heiliger|heiligen abend", lambda: Phrase(holiday=(12, 24)), cues="an"),
    _rule("ORDINAL weihnachtstag|weihnachtsfeiertag", lambda n: Phrase(holiday=(12, 24 + n))),
    _rule("_NOW", lambda: Phrase(step=Amount()), QUOTED),
    _rule("ab _NOW", lambda: Phrase(relative_day=0), BESIDE),
]

_STRETCHES = [
    _rule("!_NAME MONTH YEAR?", lambda month, year: Phrase(month=month, year=year)),
    _rule("MONTH", lambda month: Phrase(month=month), BESIDE, "im ab bis seit auf"),
    _rule("SHORT_MONTH", lambda month: Phrase(month=month), QUOTED, "im"),
    _rule(f"{_MONTH} YEAR", lambda month, year: Phrase(month=month, year=year)),
    _rule("DEIXIS MONTH", lambda deixis, month: Phrase(month=month, deixis=deixis)),
    _rule("SEASON", lambda month: Phrase(season=month), BESIDE, "im ab bis seit"),
    _rule("SEASON YEAR", lambda month, year: Phrase(season=month, year=year)),
    _rule("DEIXIS SEASON", lambda deixis, month: Phrase(season=month, deixis=deixis)),
    _rule(f"YEAR {_NO_COUNT}", lambda year: Phrase(year=year), BESIDE, "ab bis seit"),
    _rule("jahr|jahre YEAR", lambda year: Phrase(year=year)),
    _rule("DEIXIS PERIOD", _period, cues="in"),
    _rule("wochenende|we", lambda: _period(None, "weekend"), BESIDE, f"ueber {_DAY_CUES}"),
    _rule("uebers|fuers wochenende", lambda: _period(None, "weekend")),
    _rule("die woche", lambda: _period(0, "week"), BESIDE, "fuer"),
    _rule("kw|kalenderwoche NUMBER", lambda week: Phrase(week_number=week), cues="in"),
    _rule("EDGE", lambda edge: Phrase(period=(edge[0], None), qualifier=edge[1])),
    _rule("QUALIFIER der|des PERIOD", lambda q, p: Phrase(period=(p, None), qualifier=q)),
    _rule(
        "QUALIFIER der|des|vom? >_MONTH|_SHORT_MONTH|_DEIXIS|_SEASON|_YEAR",
        lambda qualifier: Phrase(qualifier=qualifier),
        cues="gegen",
    ),
    _rule("_WHOLE >_MONTH|_DEIXIS|_SEASON", lambda: Phrase(whole=True), cues="den die das"),
    _rule("_WHOLE PERIOD", lambda p: Phrase(whole=True, period=(p, None)), cues="den die das"),
    _rule("naechsten|kommenden AMOUNT", lambda amount: Phrase(window=amount), cues="in die"),
    _rule("letzten|vergangenen AMOUNT", lambda amount: Phrase(window=-amount), cues="in die"),
    _rule("naechsten|kommenden tage|tagen", lambda: Phrase(window=WEEK), cues="in die"),
    _rule("letzten|vergangenen tage|tagen", lambda: Phrase(window=-WEEK), cues="in die"),
]

_AMOUNTS = [
    _rule("in _ABOUT? AMOUNT", lambda amount: Phrase(step=amount)),
    _rule("vor _ABOUT? AMOUNT", lambda amount: Phrase(step=-amount)),
    _rule("AMOUNT her", lambda amount: Phrase(step=-amount)),
    _rule("seit|schon|bereits _ABOUT|ueber|fast? AMOUNT !alt", lambda a: Phrase(since=a)),
    _rule("AMOUNT vor dem? >_HOLIDAY|_DATE|_ORDINAL", lambda amount: Phrase(shift=-amount)),
    _rule("AMOUNT nach dem? >_HOLIDAY|_DATE|_ORDINAL", lambda amount: Phrase(shift=amount)),
    _rule("fuer _ABOUT? !_CLOCK AMOUNT lang?", _duration),
    _rule("AMOUNT lang", _duration),
    _rule("AMOUNT !alt", _duration, QUOTED),
    _rule("AMOUNT _BEFOREHAND", lambda amount: Phrase(lead=amount)),
    _rule("AMOUNT im voraus", lambda amount: Phrase(lead=amount)),
    _rule("vortag", lambda: Phrase(lead=DAY)),
    _rule("tag _BEFOREHAND", lambda: Phrase(lead=DAY)),
    _rule("um? AMOUNT nach? _LATER", _offset(1)),
    _rule("um? AMOUNT nach? _EARLIER", _offset(-1)),
    _rule("um? AMOUNT vor !dem|der|den|_ONE|meinem|meiner", _offset(-1)),
    _rule("um !_CLOCK AMOUNT", _offset(None)),
    _rule("_BRING_FORWARD", lambda: Phrase(direction=-1), QUOTED),
]

_SERIES = [
    _rule("FREQUENCY", lambda every: Phrase(every=Amount(*every))),
    _rule("alle AMOUNT", lambda amount: Phrase(every=amount)),
    _rule("_EVERY ORDINAL? UNIT", lambda n, unit: Phrase(every=Amount(*unit).times(n or 1))),
    _rule("_EVERY DAYPART", lambda hour: Phrase(every=DAY, daypart=hour)),
    _rule("_EVERY werktag|wochentag|arbeitstag", lambda: _weekday_run(0, 4)),
    _rule("_EVERY wochenende", lambda: _weekday_run(5, 6)),
    _rule(f"_EVERY|immer am? WEEKDAYS|{_WEEKDAY}", _weekly),
    _rule(f"_EVERY ORDINAL WEEKDAYS|{_WEEKDAY}", lambda n, day: _weekly(day, interval=n)),
    _rule("WEEKDAYS", _weekly, cues="immer jeweils"),
    _rule(f"_EVERY|immer von? {_WEEKDAY} _UNTIL {_WEEKDAY}", _weekday_run),
    _rule("WEEKDAYS _UNTIL WEEKDAYS", _weekday_run, cues="immer jeweils"),
    _rule(f"_EVERY? ORDINAL|DEIXIS {_WEEKDAY} im|des|_EVERY monat|monats", _monthly),
    _rule("_EVERY? ORDINAL im|des|_EVERY|eines monat|monats", lambda d: Phrase(day=d, every=MONTH)),
    _rule(f"_EVERY ORDINAL {_NO_COUNT}", lambda day: Phrase(day=day, every=MONTH), BESIDE),
    _rule("_EVERY letzten im|des monat|monats", lambda: Phrase(day=31, every=MONTH)),
    _rule("_EVERY >_DATE|_HOLIDAY", lambda: Phrase(every=MONTH.times(12))),
    _rule(
        f"_EVERY ORDINAL {_MONTH}",
        lambda day, month: Phrase(day=day, month=month, every=MONTH.times(12)),
    ),
]

_VAGUE = [
    _rule("_VAGUE mal?", _vague),
    _rule("_FAINT", _vague, QUOTED),
    _rule("in|vor|seit _ONE? _SEVERAL _UNIT", _vague),
    _rule("in|vor|seit minuten|stunden|tagen|wochen|monaten|jahren", _vague),
    _rule("in|vor|seit kuerze|kurzem|langem|ewigkeiten", _vague),
    _rule("naechsten|kommenden|letzten wochen|monaten|jahren", _vague, cues="in"),
    _rule("in|vor|seit _NUMBER _UNTIL|oder|, _AMOUNT", _vague),
    _rule("in naechster|letzter zeit", _vague),
    _rule("eines tages", _vague),
    _rule("bei gelegenheit", _vague),
    _rule("kurz? vor|nach dem? _HOLIDAY|_DATE|wochenende", _vague),
]

# What is left of a number or word when nothing more specific fits.
_LAST_RESORTS = [
    _rule(f"DOTTED_CLOCK {_NO_COUNT}", lambda clock: Phrase(clock=clock), BESIDE),
    _rule(f"HOUR {_NO_COUNT}", lambda hour: Phrase(clock=dial(hour)), QUOTED),
    _rule("NUMBER >_UNTIL", lambda day: Phrase(day=day), QUOTED, "vom"),
    _rule("DAYPART", _night_or_day, BESIDE),
]

# The longest match wins, and among equals the first that fits into the expression so far.
RULES = _CLOCK_TIMES + _DAYS + _STRETCHES + _AMOUNTS + _SERIES + _VAGUE + _LAST_RESORTS
