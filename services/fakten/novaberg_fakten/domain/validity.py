"""Whether a fact holds at a given time. This is computed on reading, and never stored."""

from datetime import UTC, datetime

from novaberg_contracts.fakten import FactRecord, Timing
from novaberg_contracts.relations import Zustand

FOREVER = datetime.max.replace(tzinfo=UTC)


def end(fact: FactRecord) -> datetime:
    return fact.gilt_bis or FOREVER


def is_active(fact: FactRecord) -> bool:
    """No end is known."""
    return fact.gilt_bis is None and fact.nichtig is None


def overlap(one: FactRecord, other: FactRecord) -> bool:
    return max(one.gilt_ab, other.gilt_ab) < min(end(one), end(other))


def under_way(timing: Timing | None, now: datetime) -> bool:
    """Whether the event's month is running, so that nobody knows if it has happened yet."""
    if timing is None or timing.vollzogen or timing.zeit.praezision != "month":
        return False
    return timing.zeit.start <= now and timing.zeit.upcoming(now)


def zustand(fact: FactRecord, now: datetime) -> Zustand:
    if fact.nichtig:
        return "vorbei"
    if fact.gilt_bis is not None and (fact.gilt_bis <= now or fact.gilt_bis <= fact.gilt_ab):
        return "uebergang" if under_way(fact.bis, now) else "vorbei"
    if fact.gilt_ab > now:
        return "kuenftig"
    return "uebergang" if under_way(fact.ab, now) else "gilt"


def is_pending(fact: FactRecord, now: datetime) -> bool:
    """It is announced, and not known to have begun."""
    return (fact.gilt_ab > now or under_way(fact.ab, now)) and zustand(fact, now) != "vorbei"


def holds(fact: FactRecord, now: datetime) -> bool:
    """It has begun, and is not known to be over."""
    return zustand(fact, now) != "vorbei" and not is_pending(fact, now)


def world_order(fact: FactRecord) -> tuple[datetime, bool, datetime, int]:
    return fact.gilt_ab, not fact.frueher, end(fact), fact.nummer
