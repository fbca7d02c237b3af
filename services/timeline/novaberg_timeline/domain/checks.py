"""Holds a drafted write against the entries around it."""

from collections.abc import Sequence
from uuid import UUID

from novaberg_contracts.timeline import Befund, CalendarCheck, Entry
from novaberg_timeline.domain.clashes import duplicates, overlapping, says_nothing_new
from novaberg_timeline.domain.drafts import Order, Plan, with_qualifier
from novaberg_timeline.domain.occurrences import current
from novaberg_timeline.domain.readings import reading_of
from novaberg_timeline.domain.versions import Write, revised


def check_time(order: Order, draft: Plan, entry: Entry, around: Sequence[Entry]) -> Plan:
    """`entry` is what the draft creates or moves; `around` holds all that it could clash with."""
    form, now = order.form, order.now
    excused = form.zeitlage == "berichtet" or "vergangen" in form.akzeptiert
    if not (entry.zeit.upcoming(now) or entry.wiederholung or excused):
        return _objecting(order, draft, "vergangen")
    written = {write.entry.id: write.entry for write in draft.writes}
    around = [written.get(other.id, other) for other in around]
    twins = [] if "duplikat" in form.akzeptiert else duplicates(entry, around, now)
    if twins:
        stored = {other.id: other for other in around}
        settled = _settled(order, entry, twins, stored) if form.action == "create" else None
        if settled is None:
            return _objecting(order, draft, "duplikat", twins)
        if not settled.writes:
            return settled
        draft, entry = settled, settled.writes[0].entry
    conflicts, mentions = overlapping(entry, around, now, order.tuning)
    if conflicts and "konflikt" not in form.akzeptiert:
        return _objecting(order, draft, "konflikt", conflicts)
    shown = {"nebenbei": tuple(mentions[: order.tuning.choices]), "entry": current(entry, now)}
    return Plan(draft.check.model_copy(update=shown), draft.writes)


def _settled(
    order: Order, entry: Entry, twins: list[Entry], stored: dict[UUID, Entry]
) -> Plan | None:
    """What becomes of a new entry that has a duplicate, where that needs no question."""
    for twin in twins:
        if not says_nothing_new(entry, twin, order.now):
            continue
        if entry.vorlauf in (None, twin.vorlauf):
            return Plan.finding("vorhanden", entry=twin, andere=(twin,))
        return _instead(twin, Write("geaendert", revised(stored[twin.id], vorlauf=entry.vorlauf)))
    month = next((twin for twin in twins if twin.zeit.praezision == "month"), None)
    if month is None or month.wiederholung or entry.zeit.praezision == "month":
        return None
    dated = revised(
        month,
        zeit=entry.zeit,
        wiederholung=entry.wiederholung,
        details=entry.details or with_qualifier(month.details, reading_of(entry.zeit)),
        vorlauf=entry.vorlauf or month.vorlauf,
    )
    return _instead(month, Write("verschoben", dated))


def _instead(twin: Entry, write: Write) -> Plan:
    return Plan(CalendarCheck(befund="ok", entry=write.entry, vorher=twin), (write,))


def _objecting(order: Order, draft: Plan, befund: Befund, andere: Sequence[Entry] = ()) -> Plan:
    shown = tuple(andere[: order.tuning.choices])
    objection = {"befund": befund, "andere": shown, "ausgelassen": len(andere) - len(shown)}
    return Plan(draft.check.model_copy(update=objection))
