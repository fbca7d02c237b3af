"""The speaking times of a script."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo

from novaberg.script.reading import BadLine, Line


@dataclass(frozen=True)
class Clock:
    """Where a pair stands before the script."""

    zone: tzinfo
    last_spoken: datetime | None = None


def place_in_time(
    lines: Sequence[Line], clocks: Mapping[tuple[str, str], Clock], now: datetime
) -> list[Line]:
    """Give each `at` its zone, and refuse one that would turn its pair's clock back."""
    last = {pair: clock.last_spoken for pair, clock in clocks.items()}
    placed = []
    for line in lines:
        zone, previous = clocks[line.pair].zone, last[line.pair]
        at = line.at and instant(line.at, zone)
        if at and previous and at < previous:
            raise BadLine(
                line.number,
                f"`at` lies before the pair's last speaking time, "
                f"{previous.astimezone(zone).isoformat(timespec='seconds')}",
            )
        last[line.pair] = at or max(now, previous or now)
        placed.append(line.model_copy(update={"at": at}))
    return placed


def instant(time: datetime, zone: tzinfo) -> datetime:
    """A time without an offset is local time in `zone`."""
    return time.replace(tzinfo=time.tzinfo or zone).astimezone(UTC)
