"""When reminders are due. An entry keeps one mark, its next due time, so none is sent twice."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from novaberg_contracts.timeline import Entry, Reminder, ReminderAdvanced
from novaberg_german.times import advance, at_wall_time
from novaberg_timeline.domain.occurrences import occurrences
from novaberg_timeline.domain.readings import amount_of
from novaberg_timeline.domain.traits import TRAITS
from novaberg_timeline.domain.tuning import Tuning

ON_TIME = timedelta(minutes=1)
_INSTANT = timedelta(microseconds=1)


@dataclass(frozen=True)
class Scheduled:
    """An entry as it is stored, with the time at which its next reminder is due."""

    entry: Entry
    faellig: datetime | None = None


def due_times(occurrence: Entry, tuning: Tuning) -> list[datetime]:
    start, timed = occurrence.zeit.local_start, occurrence.zeit.praezision == "minute"
    morning = at_wall_time(start.date(), tuning.reminder_time, start.tzinfo)
    before = start.astimezone(UTC) - tuning.reminder_lead
    if occurrence.vorlauf is not None:
        dues = [advance(start if timed else morning, -amount_of(occurrence.vorlauf))]
    elif occurrence.typ == "deadline" and occurrence.zeit.praezision != "month":
        eve = at_wall_time(start.date() - timedelta(1), tuning.reminder_time, start.tzinfo)
        dues = [eve, before if timed and start <= morning else morning]
    elif timed and occurrence.typ in ("termin", "erinnerung"):
        dues = [before if occurrence.typ == "termin" else start]
    else:
        dues = [morning]
    return [due.astimezone(UTC) for due in dues]


def alarm_minutes(entry: Entry, tuning: Tuning) -> tuple[int, ...]:
    """Its reminders as other calendars count them: from the start, and days by the wall clock."""
    if not TRAITS[entry.typ].own:
        return ()
    start, lead = entry.zeit.local_start, entry.vorlauf
    by_day = entry.zeit.praezision != "minute" or (lead and (lead.tage or lead.monate))
    dues = (due.astimezone(start.tzinfo) if by_day else due for due in due_times(entry, tuning))
    return tuple((due - start) // timedelta(minutes=1) for due in dues)


def next_due(entry: Entry, after: datetime, tuning: Tuning) -> datetime | None:
    return next((due for due, _ in _dues(entry, after, tuning)), None)


def carried_due(
    entry: Entry, old: Scheduled | None, now: datetime, tuning: Tuning
) -> datetime | None:
    """The next due time of a new version. One already past is skipped, unless it is owed."""
    unmoved = old and (old.entry.zeit, old.entry.vorlauf) == (entry.zeit, entry.vorlauf)
    owed = old.faellig if old and unmoved else None
    return next_due(entry, min(now, owed - _INSTANT) if owed else now, tuning)


def pending(scheduled: Scheduled, now: datetime, tuning: Tuning) -> Reminder | None:
    """The reminder to send now. Of several that were missed, the latest stands for all."""
    if scheduled.faellig is None:
        return None
    entry, latest = scheduled.entry, None
    after = scheduled.faellig - _INSTANT
    if entry.wiederholung and entry.typ == "erinnerung":
        after = max(after, now - tuning.reminder_late - _INSTANT)
    for due, occurrence in _dues(entry, after, tuning):
        if due > now:
            break
        if _worth_sending(occurrence, due, now, tuning):
            latest = Reminder(entry=occurrence, faellig=due, verspaetet=now - due > ON_TIME)
    return latest


def advance_reminder(
    scheduled: Scheduled, sent: datetime | None, now: datetime, tuning: Tuning
) -> ReminderAdvanced | None:
    """Move the mark past a reminder that was sent or has lapsed. One still owed stays."""
    if sent is None and pending(scheduled, now, tuning):
        return None
    faellig = next_due(scheduled.entry, sent or now, tuning)
    return ReminderAdvanced(entry_id=scheduled.entry.id, gesendet=sent is not None, faellig=faellig)


def rearmed(scheduled: Scheduled, since: datetime, tuning: Tuning) -> ReminderAdvanced | None:
    """Move the mark back before what was sent or has lapsed since then, under a wrong clock."""
    faellig = next_due(scheduled.entry, since, tuning)
    if faellig is None or (scheduled.faellig and scheduled.faellig <= faellig):
        return None
    return ReminderAdvanced(entry_id=scheduled.entry.id, gesendet=False, faellig=faellig)


def _worth_sending(occurrence: Entry, due: datetime, now: datetime, tuning: Tuning) -> bool:
    if occurrence.typ == "erinnerung":
        return now - due <= tuning.reminder_late
    return occurrence.zeit.upcoming(now) or now - due <= ON_TIME


def _dues(entry: Entry, after: datetime, tuning: Tuning) -> Iterator[tuple[datetime, Entry]]:
    if entry.zustand != "aktiv" or not TRAITS[entry.typ].own:
        return
    for occurrence in occurrences(entry, after):
        yield from ((due, occurrence) for due in due_times(occurrence, tuning) if due > after)
