"""Birthdays that the user tells: finds the person's entry under any of their names, and writes."""

from collections.abc import Sequence

from novaberg_contracts.fakten import Resolve
from novaberg_contracts.timeline import CalendarCheck, Entry, EventResult, PeopleLinked
from novaberg_contracts.triples import BirthDate, Mention
from novaberg_german.meaning.lifetimes.mentions import celebrant_of
from novaberg_mesh import Unavailable
from novaberg_timeline.domain import birthdays
from novaberg_timeline.domain.birthdays import Known
from novaberg_timeline.domain.drafts import Plan
from novaberg_timeline.domain.occurrences import current
from novaberg_timeline.store.calendar import Calendar
from novaberg_timeline.writing import TimelineContext, write_entries

_AT_ONCE = 200
"""So many matches fit one NATS message."""


async def enter_birthday(
    place: int, person: Mention, born: BirthDate, zone: str, ctx: TimelineContext
) -> EventResult:
    try:
        who, old = await _entry_of(person, ctx)
    except Unavailable:
        ctx.loud("a birthday was not entered, as its person could not be looked up")
        return EventResult(kandidat=place, ausgang="fehler")
    told = birthdays.new_entry(who, born, ctx.at, zone, ctx.turn, ctx.new_id())
    verdict = birthdays.decide(told, old)
    if verdict.write and not await write_entries([verdict.write], ctx):
        return EventResult(kandidat=place, ausgang="fehler")
    entry = verdict.entry and current(verdict.entry, ctx.at)
    return EventResult(kandidat=place, ausgang=verdict.ausgang, entry=entry)


async def as_the_only_one(plan: Plan, ctx: TimelineContext) -> Plan:
    """An ordered birthday changes the entry that its person has under another name."""
    new = [w.entry for w in plan.writes if (w.aenderung, w.entry.typ) == ("angelegt", "geburtstag")]
    person = celebrant_of(new[0]) if new else None
    try:
        old = (await _entry_of(person, ctx))[1] if person else None
    except Unavailable:
        ctx.loud("an ordered birthday was compared by its title alone")
        return plan
    if old is None:
        return plan
    before, write = current(old, ctx.at), birthdays.decide(new[0], old).write
    if write is None:
        return Plan.finding("vorhanden", entry=before, andere=(before,))
    check = CalendarCheck(befund="ok", entry=current(write.entry, ctx.at), vorher=before)
    return Plan(check, (write,))


async def unite(linked: Sequence[PeopleLinked], ctx: TimelineContext) -> list[PeopleLinked]:
    """Of birthdays that now belong to one person, one stays. Returns the links still to be made."""
    relinked = {e.entry.id: e.entry for e in linked if e.entry.typ == "geburtstag"}
    if not relinked:
        return list(linked)
    stored = await Calendar(ctx.db, ctx.pair).birthdays()
    writes = birthdays.united([relinked.get(entry.id, entry) for entry in stored])
    is_written = bool(writes) and await write_entries(writes, ctx)
    done = {write.entry.id for write in writes if is_written}
    return [event for event in linked if event.entry.id not in done]


async def _entry_of(person: Mention, ctx: TimelineContext) -> tuple[Known, Entry | None]:
    stored = await Calendar(ctx.db, ctx.pair).birthdays()
    named = [(entry, mention) for entry in stored if (mention := celebrant_of(entry))]
    known: list[Known] = []
    everyone = (person, *(mention for _, mention in named))
    for start in range(0, len(everyone), _AT_ONCE):
        mentions = everyone[start : start + _AT_ONCE]
        resolved = await ctx.ask(Resolve(mentions=mentions))
        entities = (found[0].entity if len(found) == 1 else None for found in resolved.matches)
        known += zip(mentions, entities, strict=True)
    who, *others = known
    pairs = zip(named, others, strict=True)
    return who, next((e for (e, _), other in pairs if birthdays.is_same_person(who, other)), None)
