"""The user's orders: loads what each step of the check needs, and carries out what passes."""

from dataclasses import replace

from novaberg_contracts.timeline import CalendarForm, CalendarResult, Entry
from novaberg_german.times import NoReading, Reading, bare_weekday, resolve
from novaberg_timeline.birthdays import as_the_only_one
from novaberg_timeline.domain import drafts
from novaberg_timeline.domain.checks import check_time
from novaberg_timeline.domain.clashes import reach
from novaberg_timeline.domain.drafts import Order, Plan
from novaberg_timeline.domain.occurrences import current, seen_from
from novaberg_timeline.domain.readings import reading_of
from novaberg_timeline.domain.targets import (
    Target,
    choose,
    closest,
    day_kept,
    day_of,
    matching,
    narrowed,
    picked,
    without_reminders,
    without_strays,
)
from novaberg_timeline.domain.termine import asked_range, days_around
from novaberg_timeline.domain.titles import stems
from novaberg_timeline.domain.traits import TRAITS
from novaberg_timeline.lookups import look_up
from novaberg_timeline.store.calendar import Calendar
from novaberg_timeline.writing import TimelineContext, write_entries

_NEAREST = 3


async def carry_out(form: CalendarForm, zone: str, ctx: TimelineContext) -> CalendarResult:
    order = Order(form, ctx.at, zone, ctx.turn, ctx.new_id(), ctx.tuning)
    plan = await check_order(order, Calendar(ctx.db, ctx.pair))
    plan = await as_the_only_one(plan, ctx)
    if plan.check.befund not in ("ok", "vorhanden"):
        return CalendarResult(ausgang="abgelehnt", check=plan.check)
    if plan.writes and not await write_entries(plan.writes, ctx):
        return CalendarResult(ausgang="fehler")
    written = tuple(write.entry for write in plan.writes)
    return CalendarResult(
        ausgang="abgeschlossen", geaendert=bool(written), check=plan.check, entries=written
    )


async def check_order(order: Order, calendar: Calendar) -> Plan:
    form = order.form
    if refusal := drafts.oversized(form, order.tuning):
        return refusal
    if form.action == "read":
        return await _read(order, calendar)
    if form.action == "create":
        return await _create(order, calendar)
    target = await _target(order, calendar)
    if isinstance(target, Plan):
        return target
    if form.action == "update":
        return drafts.draft_update(order, target)
    if form.action == "reschedule":
        return await _checked(order, drafts.draft_move(order, target), calendar)
    detached = await calendar.detached_from(target.entry.id) if target.entry.wiederholung else []
    return drafts.draft_delete(order, target, detached)


async def _read(order: Order, calendar: Calendar) -> Plan:
    form, tuning = order.form, order.tuning
    keyword = form.target or form.titel or " ".join(person.name for person in form.personen)
    keyword = keyword if stems(keyword) else ""
    zeitraum = None if keyword else days_around(order.now, order.zone, tuning)
    if expression := form.zeitausdruck or form.target_zeit:
        asked = asked_range(expression, form.zeitlage, order.spoken, order.zone, tuning)
        if isinstance(asked, NoReading):
            return drafts.no_reading(asked)
        zeitraum = asked
    if form.target_id:
        found = [current(entry, order.now) for entry in await _active(form, calendar)]
    else:
        found = await look_up(calendar, keyword, zeitraum, order.now)
    shown = [seen_from(entry, order.zone) for entry in found[: tuning.read_lines]]
    return Plan.finding("ok", andere=shown, zeitraum=zeitraum, ausgelassen=len(found) - len(shown))


async def _create(order: Order, calendar: Calendar) -> Plan:
    form, draft = order.form, drafts.draft_create(order, await _anchor(order, calendar))
    lead = form.vorlauf or form.zeitausdruck
    if draft.check.befund == "zeit_fehlt" and lead and not form.bezug:
        # "Erinnere mich einen Tag vorher an die Werkstatt" is about an entry that exists.
        reminding = CalendarForm(action="update", target=form.titel, vorlauf=lead)
        update = await check_order(replace(order, form=reminding), calendar)
        return update if update.check.befund in ("ok", "vorhanden") else draft
    return await _checked(order, draft, calendar)


async def _anchor(order: Order, calendar: Calendar) -> Reading | None:
    """The time that the order's own hangs on: a quoted one, or that of an entry."""
    form = order.form
    if form.bezug_zeit:
        quoted = resolve(form.bezug_zeit, order.spoken, order.zone)
        return quoted if isinstance(quoted, Reading) else None
    if not (form.bezug or form.target_id):
        return None
    other = CalendarForm(action="update", target=form.bezug, target_id=form.target_id)
    found = await _target(replace(order, form=other), calendar)
    return reading_of(found.occurrence.zeit) if isinstance(found, Target) else None


async def _checked(order: Order, draft: Plan, calendar: Calendar) -> Plan:
    entry = draft.check.entry
    if entry is None or not draft.writes:
        return draft
    around = await calendar.overlapping(reach(entry, order.now, order.tuning))
    if TRAITS[entry.typ].yearly:
        namesakes = await calendar.search(entry.typ, order.now)
        around = list({other.id: other for other in around + namesakes}.values())
    return check_time(order, draft, entry, around)


async def _target(order: Order, calendar: Calendar) -> Target | Plan:
    form, now = order.form, order.now
    if form.vorkommen:
        return picked(await _active(form, calendar), form.vorkommen) or Plan.finding("kein_ziel")
    reading = None
    if form.target_zeit:
        zeitlage = form.zeitlage or "angekuendigt"
        named = resolve(form.target_zeit, order.spoken, order.zone, zeitlage=zeitlage)
        if isinstance(named, NoReading) and named.kind != "vage":
            return drafts.no_reading(named)
        reading = named if isinstance(named, Reading) and not named.recurrence else None
    search = _search_words(form)
    found = await _candidates(form, search, reading, order, calendar)
    near = found or await calendar.search(search, now, any_word=True)
    similar = not found and not form.target_id
    found = without_reminders(closest(near, search) if similar else found)
    if form.action == "reschedule" and reading is None and form.umfang != "serie":
        reading = day_kept(form, found, order.spoken, order.zone)
    if form.umfang == "serie":
        found = [entry for entry in found if entry.wiederholung] or found
    if reading:
        options = choose(narrowed(found, reading, bare_weekday(form.target_zeit or ""), now), now)
    else:
        options = choose([current(entry, now) for entry in without_strays(found)], now)
    if similar and not options and reading and reading.day_given:
        # The entry may have another name than the user remembers.
        that_day = closest(await calendar.search("", now, day_of(reading)), "")
        options = choose(narrowed(that_day, reading, None, now), now)
    if similar and len(options) == 1:
        return Plan.finding("kein_ziel", andere=options, aehnlich=True)
    if len(options) == 1:
        (entry,) = (entry for entry in found if entry.id == options[0].id)
        return Target(entry, options[0], reading is not None and _names_a_day(reading))
    if options and not similar:
        shown = options[: order.tuning.choices]
        return Plan.finding("mehrere_ziele", andere=shown, ausgelassen=len(options) - len(shown))
    return Plan.finding("kein_ziel", andere=choose([current(e, now) for e in near], now)[:_NEAREST])


def _names_a_day(reading: Reading) -> bool:
    return reading.day_given or reading.open_range


def _search_words(form: CalendarForm) -> str:
    titel = form.titel if form.action != "update" else None
    return form.target or titel or " ".join(person.name for person in form.personen)


async def _candidates(
    form: CalendarForm, search: str, reading: Reading | None, order: Order, calendar: Calendar
) -> list[Entry]:
    if form.target_id:
        return await _active(form, calendar)
    if reading and reading.day_given:
        that_day = await calendar.search(search, order.now, day_of(reading))
        if narrowed(found := matching(that_day, search), reading, None, order.now):
            return found
    return matching(await calendar.search(search, order.now), search)


async def _active(form: CalendarForm, calendar: Calendar) -> list[Entry]:
    found = await calendar.by_ids([form.target_id] if form.target_id else [])
    return [entry for entry in found if entry.zustand == "aktiv"]
