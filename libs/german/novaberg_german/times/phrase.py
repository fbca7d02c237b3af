"""What an expression says, before any calendar is consulted."""

from dataclasses import dataclass, fields, replace
from typing import Literal, Self

from dateutil.relativedelta import relativedelta

Period = Literal["week", "weekend", "month", "year"]
Qualifier = Literal["Anfang", "Mitte", "Ende"]


@dataclass(frozen=True, slots=True)
class Amount:
    """A length of time. Months and days are calendar steps; minutes are elapsed time."""

    months: int = 0
    days: int = 0
    minutes: int = 0

    def __add__(self, other: Self) -> "Amount":
        return Amount(
            self.months + other.months, self.days + other.days, self.minutes + other.minutes
        )

    def __neg__(self) -> "Amount":
        return Amount(-self.months, -self.days, -self.minutes)

    def times(self, factor: float) -> "Amount":
        """Half a year is six months, half a month 15 days and half a day twelve hours."""
        months, month_rest = divmod(self.months * factor, 1)
        days, day_rest = divmod(self.days * factor + month_rest * 30, 1)
        minutes = self.minutes * factor + (day_rest * 1440 if self.days == 1 else 0)
        return Amount(int(months), int(days), round(minutes))

    @property
    def calendar_step(self) -> relativedelta:
        return relativedelta(months=self.months, days=self.days)


@dataclass(frozen=True, slots=True)
class Clock:
    hour: int
    minute: int
    literal: bool
    """False while the half of the day is open."""

    @classmethod
    def of(cls, hour: int, minute: int = 0, *, padded: bool = False) -> Self:
        return cls(hour, minute, literal=padded or not 1 <= hour <= 12)

    def shifted(self, minutes: int) -> "Clock":
        hour, minute = divmod(self.hour * 60 + self.minute + minutes, 60)
        return Clock(hour % 24 if self.literal else hour or 12, minute, self.literal)


@dataclass(frozen=True, slots=True)
class Phrase:
    """The slots of one point in time. `None` is a slot that the words left empty."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    relative_day: int | None = None
    weekday: int | None = None
    nth: int | None = None
    """Which such weekday of the month; -1 is the last."""
    deixis: int | None = None
    """This (0), next (1) or last (-1), said of a weekday, month, season or feast."""
    week_number: int | None = None
    period: tuple[Period, int | None] | None = None
    """A week, month or year, and how many away from the current one."""
    season: int | None = None
    holiday: int | tuple[int, int] | None = None
    qualifier: Qualifier | None = None
    whole: bool | None = None
    step: Amount | None = None
    """Counted from now: "in drei Tagen"."""
    shift: Amount | None = None
    """Counted from the day named: "drei Tage vor Ostern"."""
    window: Amount | None = None
    since: Amount | None = None
    past: bool | None = None

    clock: Clock | None = None
    daypart: int | None = None
    overnight: bool | None = None
    all_day: bool | None = None
    zone: str | None = None

    every: Amount | None = None
    weekdays: tuple[int, ...] | None = None
    duration: Amount | None = None
    lead: Amount | None = None
    offset: Amount | None = None
    direction: int | None = None
    vague: bool | None = None

    @property
    def slots(self) -> frozenset[str]:
        return frozenset(slot for slot in _SLOTS if getattr(self, slot) is not None)

    @property
    def has_date(self) -> bool:
        return bool(self.slots & DATE_SLOTS)

    @property
    def has_time(self) -> bool:
        return self.clock is not None or self.daypart is not None

    @property
    def recurs(self) -> bool:
        return self.every is not None or self.weekdays is not None

    def merged(self, other: "Phrase") -> "Phrase | None":
        """Both phrases as one, unless they fill the same slot."""
        slots = other.slots
        if self.slots & slots:
            return None
        return replace(self, **{slot: getattr(other, slot) for slot in slots})

    def only(self, slots: frozenset[str]) -> "Phrase":
        return Phrase(**{slot: getattr(self, slot) for slot in slots})

    def without(self, slots: frozenset[str]) -> "Phrase":
        return self.only(self.slots - slots)


_SLOTS = tuple(slot.name for slot in fields(Phrase))
DATE_SLOTS = frozenset(_SLOTS[: _SLOTS.index("past")])
TIME_SLOTS = frozenset({"clock", "daypart", "overnight"})
