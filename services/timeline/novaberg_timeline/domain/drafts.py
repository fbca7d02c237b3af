"""What an order would write, before it is compared with the rest of the calendar."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any
from uuid import UUID

from novaberg_contracts.timeline import (
    Befund,
    CalendarCheck,
    CalendarForm,
    Change,
    Entry,
    Recurrence,
    Vorlauf,
)
from novaberg_german.birthdates import with_year
from novaberg_german.times import (
    Amount,
    Duration,
    NoReading,
    Reading,
    at_wall_time,
    hangs_on_another,
    resolve,
    resolve_beside,
    resolve_move,
)
from novaberg_german.times.wording import MONTHS
from novaberg_timeline.domain.occurrences import local_day
from novaberg_timeline.domain.readings import (
    exact_reading,
    reading_of,
    recurrence_of,
    vorlauf_of,
    when_of,
)
from novaberg_timeline.domain.targets import Target
from novaberg_timeline.domain.titles import lasts_for_days
from novaberg_timeline.domain.traits import TRAITS
from novaberg_timeline.domain.tuning import Tuning
from novaberg_timeline.domain.versions import (
    Write,
    detached,
    revised,
    shifted_from_its_start,
    shifted_rule,
    without_occurrence,
)

_YEARLY = Recurrence(takt="yearly")


@dataclass(frozen=True)
class Order:
    form: CalendarForm
    now: datetime
    zone: str
    turn: int
    new_id: UUID
    tuning: Tuning

    @property
    def spoken(self) -> datetime:
        return self.form.gesprochen or self.now


@dataclass(frozen=True)
class Plan:
    """The finding on an order, and what it writes if the finding is `ok`."""

    check: CalendarCheck
    writes: tuple[Write, ...] = ()

    @classmethod
    def finding(cls, befund: Befund, **fields: Any) -> "Plan":
        return cls(CalendarCheck(befund=befund, **fields))


def oversized(form: CalendarForm, tuning: Tuning) -> Plan | None:
    limits = (
        (form.titel, tuning.title_length, "Der Titel darf"),
        (form.target, tuning.title_length, "Die Suche darf"),
        (form.details, tuning.details_length, "Die Details dürfen"),
    )
    for text, limit, subject in limits:
        if text and len(text) > limit:
            return Plan.finding("zu_lang", grund=f"{subject} höchstens {limit} Zeichen haben.")
    return None


def draft_create(order: Order, anchor: Reading | None = None) -> Plan:
    """`anchor` is the time that the order's own hangs on."""
    form, typ = order.form, order.form.event_type or "termin"
    titel = " ".join((form.titel or "").split())
    if not titel:
        return Plan.finding("titel_fehlt")
    reading = _first_time(order, typ, anchor)
    if reading is None or isinstance(reading, Duration):
        return Plan.finding("zeit_fehlt")
    if isinstance(reading, NoReading):
        return no_reading(reading)
    if _lacks_day(reading, titel) or (TRAITS[typ].yearly and not reading.day_given):
        return Plan.finding("tag_fehlt", zeitraum=when_of(reading))
    vorlauf = _vorlauf(order, reading)
    if isinstance(vorlauf, Plan):
        return vorlauf
    default_rule = _YEARLY if TRAITS[typ].yearly else None
    is_birth = typ == "geburtstag" and reading.year_given and reading.start < order.now
    entry = Entry(
        id=order.new_id,
        typ=typ,
        titel=titel,
        details=with_year(
            with_qualifier(form.details, reading), reading.start.year if is_birth else None
        ),
        zeit=when_of(reading),
        wiederholung=recurrence_of(reading.recurrence) if reading.recurrence else default_rule,
        personen=form.personen,
        turn=order.turn,
        vorlauf=vorlauf,
    )
    check = CalendarCheck(befund="ok", entry=entry, annahmen=reading.assumptions)
    return Plan(check, (Write("angelegt", entry),))


def draft_move(order: Order, target: Target) -> Plan:
    form, old = order.form, target.occurrence
    reading = _new_time(order, old)
    if reading is None:
        return Plan.finding("zeit_fehlt", vorher=old)
    if isinstance(reading, NoReading):
        return no_reading(reading, old)
    if reading.open_range and old.zeit.ende is None:
        return Plan.finding("tag_fehlt", vorher=old, zeitraum=when_of(reading))
    zeit = when_of(reading)
    changes: dict[str, Any] = {"zeit": zeit, "details": with_qualifier(old.details, reading)}
    if reading.recurrence:
        changes["wiederholung"] = recurrence_of(reading.recurrence)
    elif zeit == old.zeit:
        return Plan.finding("vorhanden", entry=old, andere=(old,))
    elif (single := _means_one(form, target)) is None:
        return Plan.finding("umfang_fehlt", vorher=old)
    elif single:
        return _change_one(order, target, Write("verschoben", old.model_copy(update=changes)))
    elif form.vorkommen:
        changes |= shifted_from_its_start(target.entry, old, zeit)
    else:
        changes["wiederholung"] = shifted_rule(old, zeit)
    return _change(target, Write("verschoben", revised(target.entry, **changes)))


def draft_update(order: Order, target: Target) -> Plan:
    form, old = order.form, target.entry
    vorlauf = _vorlauf(order, reading_of(target.occurrence.zeit))
    if isinstance(vorlauf, Plan):
        return vorlauf
    added = tuple(p for p in form.personen if p.name not in {q.name for q in old.personen})
    given = {
        "titel": " ".join((form.titel or "").split()),
        "details": form.details,
        "typ": form.event_type,
        "personen": added and old.personen + added,
        "vorlauf": vorlauf,
    }
    changes: dict[str, Any] = {field: value for field, value in given.items() if value}
    if not changes:
        return Plan.finding("aenderung_fehlt", vorher=target.occurrence)
    if all(getattr(old, field) == value for field, value in changes.items()):
        return Plan.finding("vorhanden", entry=target.occurrence, andere=(target.occurrence,))
    if _means_one(form, target):
        changed = target.occurrence.model_copy(update=changes)
        return _change_one(order, target, Write("geaendert", changed))
    if form.event_type and TRAITS[form.event_type].yearly != TRAITS[old.typ].yearly:
        changes["wiederholung"] = _YEARLY if TRAITS[form.event_type].yearly else None
    return _change(target, Write("geaendert", revised(old, **changes)))


def draft_delete(order: Order, target: Target, detached_ones: list[Entry]) -> Plan:
    single = _means_one(order.form, target)
    if single is None:
        return Plan.finding("umfang_fehlt", vorher=target.occurrence)
    zustand: Change = "abgesagt" if order.form.abgesagt else "geloescht"
    if single:
        gone = target.occurrence.model_copy(update={"zustand": zustand})
        return _change_one(order, target, Write(zustand, gone))
    writes = [Write(zustand, revised(e, zustand=zustand)) for e in (target.entry, *detached_ones)]
    return replace(_change(target, writes[0]), writes=tuple(writes))


def no_reading(reading: NoReading, old: Entry | None = None) -> Plan:
    return Plan.finding(reading.kind, grund=reading.reason, vorher=old)


def with_qualifier(details: str | None, reading: Reading) -> str | None:
    """ "Ende Juni" is a month entry whose details say "Ende Juni", until its time changes."""
    qualifiers = {f"{part} {month}" for part in ("Anfang", "Mitte", "Ende") for month in MONTHS}
    lines = [line for line in (details or "").split("\n") if line and line not in qualifiers]
    if reading.qualifier:
        lines.append(f"{reading.qualifier} {MONTHS[reading.start.month - 1]}")
    return "\n".join(lines) or None


def _lacks_day(reading: Reading, titel: str) -> bool:
    if reading.recurrence:
        return not reading.day_given
    if reading.time_given and reading.precision != "minute":
        return True
    return reading.open_range and not lasts_for_days(titel)


def _vorlauf(order: Order, start: Reading) -> Vorlauf | Plan | None:
    """The form's lead time, or else the one that stood in its time expression."""
    lead = start.lead
    if order.form.vorlauf and (lead := _lead(order, order.form.vorlauf, start)) is None:
        return Plan.finding("unlesbar", grund="Ich verstehe nicht, wie lange vorher.")
    if lead and (lead.months > 12 or lead.days > 366):
        return Plan.finding("unlesbar", grund="Ich erinnere höchstens ein Jahr vorher.")
    return vorlauf_of(lead) if lead else None


def _lead(order: Order, expression: str, start: Reading) -> Amount | None:
    """ "Am Abend vorher" is as long as it is from then to the entry."""
    if isinstance(named := resolve(expression, order.spoken, order.zone), Duration):
        return named.amount
    due = resolve_beside(expression, start, order.spoken, order.zone, typ="erinnerung")
    if isinstance(due, NoReading):
        return None
    begins, reminds = (
        each.start
        if each.precision == "minute"
        else at_wall_time(each.start.date(), order.tuning.reminder_time, each.start.tzinfo)
        for each in (start, due)
    )
    minutes = round((begins.timestamp() - reminds.timestamp()) / 60)
    return Amount(minutes=minutes) if minutes >= 0 else None


def _first_time(
    order: Order, typ: str, anchor: Reading | None
) -> Reading | Duration | NoReading | None:
    form, expression = order.form, order.form.zeitausdruck
    if form.zeit:
        return exact_reading(form.zeit, form.wiederholung)
    if not expression:
        return None
    if hangs_on_another(expression):
        return anchor and resolve_beside(expression, anchor, order.spoken, order.zone, typ=typ)
    zeitlage = form.zeitlage or "angekuendigt"
    return resolve(expression, order.spoken, order.zone, zeitlage=zeitlage, typ=typ)


def _new_time(order: Order, old: Entry) -> Reading | NoReading | None:
    expression = order.form.zeitausdruck
    if order.form.zeit:
        # A series keeps its own clock, wherever the user is.
        is_timed = old.zeit.praezision == order.form.zeit.praezision == "minute"
        zeit = order.form.zeit.model_copy(update={"zone": old.zeit.zone} if is_timed else {})
        return exact_reading(zeit, None)
    if not expression:
        return None
    if order.form.ab_heute or TRAITS[old.typ].yearly:
        reading = resolve(expression, order.spoken, order.zone, typ=old.typ)
        if not isinstance(reading, Duration):
            return reading
    return resolve_move(
        expression,
        reading_of(old.zeit),
        order.spoken,
        old.zeit.zone,
        earlier=order.form.vorziehen,
        typ=old.typ,
    )


def _means_one(form: CalendarForm, target: Target) -> bool | None:
    """Whether one occurrence of a series is meant; None if the user has not said."""
    if target.entry.wiederholung is None or TRAITS[target.entry.typ].yearly:
        return False
    if form.umfang is None:
        return target.named or None
    return form.umfang == "einzeln"


def _change(target: Target, write: Write) -> Plan:
    return Plan(CalendarCheck(befund="ok", entry=write.entry, vorher=target.occurrence), (write,))


def _change_one(order: Order, target: Target, write: Write) -> Plan:
    single = replace(write, entry=detached(write.entry, order.new_id, order.turn))
    series = Write("geaendert", without_occurrence(target.entry, local_day(target.occurrence)))
    return replace(_change(target, single), writes=(series, single))
