"""Wall-clock times: the half of the day, zones and daylight saving."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo

from novaberg_german.times.phrase import Amount, Phrase
from novaberg_german.times.reading import UnreadableError

DAY = timedelta(days=1)
HALF_DAY = timedelta(hours=12)
_NOON, _EVENING, _NIGHT = 12, 18, 22


def at_wall_time(day: date, since_midnight: timedelta, zone: tzinfo | None) -> datetime:
    """A skipped time moves forward by the gap; a repeated one is its first occurrence."""
    local = datetime.combine(day, time(), zone) + since_midnight
    return local.astimezone(UTC).astimezone(zone)


def wall_time(moment: datetime) -> timedelta:
    return timedelta(hours=moment.hour, minutes=moment.minute)


def advance(moment: datetime, amount: Amount) -> datetime:
    """Calendar steps keep the wall-clock time; minutes count elapsed time."""
    if amount.months or amount.days:
        day = moment.date() + amount.calendar_step
        moment = at_wall_time(day, wall_time(moment), moment.tzinfo)
    return (moment.astimezone(UTC) + timedelta(minutes=amount.minutes)).astimezone(moment.tzinfo)


def times_of_day(phrase: Phrase) -> list[timedelta]:
    """The times that a phrase can mean, the usual one first. There are two if the half is open."""
    clock = phrase.clock
    if clock is None:
        return [timedelta(hours=phrase.daypart or 0)]
    if clock.minute > 59 or (clock.hour, clock.minute) > (24, 0):
        raise UnreadableError("Diese Uhrzeit gibt es nicht.")
    stated = timedelta(hours=clock.hour, minutes=clock.minute)
    if phrase.daypart is not None:
        return [_within_daypart(stated, phrase.daypart, overnight=bool(phrase.overnight))]
    if clock.literal or clock.hour == _NOON:
        return [stated]
    return [stated + HALF_DAY, stated] if clock.hour < 7 else [stated, stated + HALF_DAY]


def _within_daypart(stated: timedelta, daypart: int, *, overnight: bool) -> timedelta:
    if stated >= timedelta(hours=13):
        return stated
    morning = stated % HALF_DAY
    if daypart == _NIGHT and morning < timedelta(hours=6):
        return morning + DAY if overnight else morning
    if daypart == _EVENING and morning < timedelta(hours=1):
        return morning + DAY
    if daypart < _NOON:
        return stated if daypart == 10 else morning
    return morning if daypart == _NOON and morning >= timedelta(hours=10) else morning + HALF_DAY
