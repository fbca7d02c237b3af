"""Birthdays that the user tells: finds the person's entry under any of their names, and writes."""

from collections.abc import Mapping, Sequence

from novaberg_contracts.fakten import Resolve
from novaberg_contracts.timeline import CalendarCheck, Entry, EventResult, PeopleLinked
from novaberg_contracts.triples import Candidate, Mention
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


async def look_up(people: Sequence[Mention], ctx: TimelineContext) -> dict[Mention, Known] | None:
    """These people, and everyone who has a birthday. No query may follow the first write."""
    stored = await Calendar(ctx.db, ctx.pair).birthdays()
    everyone = tuple(dict.fromkeys((*people, *filter(None, map(celebrant_of, stored)))))
    known = {}
    for start in range(0, len(everyone), _AT_ONCE):
        mentions = everyone[start : start + _AT_ONCE]
        try:
            resolved = await ctx.ask(Resolve(mentions=mentions))
        except Unavailable:
            ctx.loud("the people of the birthdays could not be looked up")
            return None
        for mention, found in zip(mentions, resolved.matches, strict=True):
            known[mention] = (mention, found[0].entity if len(found) == 1 else None)
    return known


async def enter_birthday(
    place: int, told: Candidate, known: Mapping[Mention, Known], zone: str, ctx: TimelineContext
) -> EventResult:
    assert told.geburtstag is not None
    who = known[told.subjekt]
    new = birthdays.new_entry(who, told.geburtstag, ctx.at, zone, ctx.turn, ctx.new_id())
    verdict = birthdays.decide(new, await _entry_of(who, known, ctx))
    if verdict.write and not await write_entries([verdict.write], ctx):
        return EventResult(kandidat=place, ausgang="fehler")
    entry = verdict.entry and current(verdict.entry, ctx.at)
    return EventResult(kandidat=place, ausgang=verdict.ausgang, entry=entry)


async def as_the_only_one(plan: Plan, ctx: TimelineContext) -> Plan:
    """An ordered birthday changes the entry that its person has under another name."""
    new = [w.entry for w in plan.writes if (w.aenderung, w.entry.typ) == ("angelegt", "geburtstag")]
    person = celebrant_of(new[0]) if new else None
    known = await look_up([person], ctx) if person else None
    old = await _entry_of(known[person], known, ctx) if person and known else None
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


async def _entry_of(
    who: Known, known: Mapping[Mention, Known], ctx: TimelineContext
) -> Entry | None:
    for entry in await Calendar(ctx.db, ctx.pair).birthdays():
        other = celebrant_of(entry)
        if other and birthdays.is_same_person(who, known.get(other, (other, None))):
            return entry
    return None
