"""Asks `fakten` who the people of an entry are."""

from novaberg_contracts.fakten import Resolve
from novaberg_contracts.timeline import CalendarForm, Person
from novaberg_contracts.triples import Mention
from novaberg_mesh import Unavailable
from novaberg_timeline.domain.people import person_of
from novaberg_timeline.writing import TimelineContext


async def identify(mentions: list[Mention], ctx: TimelineContext) -> list[Person]:
    """A name that fits exactly one entity gets its id."""
    if all(mention.entity_id and mention.name for mention in mentions):
        return [person_of(mention) for mention in mentions]
    try:
        resolved = await ctx.ask(Resolve(mentions=tuple(mentions)))
    except Unavailable:
        ctx.loud("people could not be looked up, so their names are kept")
        return [person_of(mention) for mention in mentions]
    return [
        person_of(mention, matches[0].entity if len(matches) == 1 else None)
        for mention, matches in zip(mentions, resolved.matches, strict=True)
    ]


async def with_identities(form: CalendarForm, ctx: TimelineContext) -> CalendarForm:
    mentions = [Mention(name=p.name, entity_id=p.entity_id) for p in form.personen]
    return form.model_copy(update={"personen": tuple(await identify(mentions, ctx))})
