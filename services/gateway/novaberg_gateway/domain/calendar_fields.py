"""A time as it is put into fields."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import AwareDatetime, BaseModel, Field, model_validator

from novaberg_contracts.timeline import Recurrence, When
from novaberg_german.times import at_wall_time

_FIRST, _LAST = datetime(1900, 1, 1, tzinfo=UTC), datetime(2200, 1, 1, tzinfo=UTC)
Day = Annotated[date, Field(ge=_FIRST.date(), le=_LAST.date())]
Vorkommen = Annotated[AwareDatetime, Field(ge=_FIRST, le=_LAST)]


class TimeFields(BaseModel, frozen=True, extra="forbid"):
    tag: Day
    uhrzeit: time | None = None
    """None for whole days."""
    bis_tag: Day | None = None
    bis_uhrzeit: time | None = None
    """Without `bis_tag`, one before `uhrzeit` lies on the next day."""

    @model_validator(mode="after")
    def _ends_after_it_begins(self) -> Self:
        if self.bis_uhrzeit and not self.uhrzeit:
            raise ValueError("`bis_uhrzeit` needs `uhrzeit`")
        if (ende := self._end) and ende < self._start:
            raise ValueError("it ends before it begins")
        return self

    def when(self, zone: str) -> When:
        def placed(wall: datetime) -> datetime:
            clock = timedelta(hours=wall.hour, minutes=wall.minute)
            return at_wall_time(wall.date(), clock, ZoneInfo(zone))

        ende = self._end
        return When(
            start=placed(self._start),
            ende=placed(ende) if ende and ende != self._start else None,
            praezision="minute" if self.uhrzeit else "day",
            zone=zone,
        )

    @property
    def _start(self) -> datetime:
        return datetime.combine(self.tag, self.uhrzeit or time(), tzinfo=None)

    @property
    def _end(self) -> datetime | None:
        if not (self.bis_tag or self.bis_uhrzeit):
            return None
        clock = self.bis_uhrzeit or self._start.time()
        ende = datetime.combine(self.bis_tag or self.tag, clock, tzinfo=None)
        return ende + timedelta(days=1) if ende < self._start and not self.bis_tag else ende


class Rhythm(BaseModel, frozen=True, extra="forbid"):
    takt: Literal["daily", "weekly", "monthly", "yearly"]
    intervall: int = Field(default=1, ge=1, le=100)

    def from_day(self, first: date) -> Recurrence:
        wochentage = (first.weekday(),) if self.takt == "weekly" else ()
        return Recurrence(takt=self.takt, intervall=self.intervall, wochentage=wochentage)
