"""From a derivation to the briefing, pausing for each order that the reply must wait for."""

from novaberg_contracts import Event
from novaberg_contracts.fakten import FactOrderResult
from novaberg_contracts.sachlage import Situated
from novaberg_sachlage import undoing
from novaberg_sachlage.domain.answering.lookups import anchored
from novaberg_sachlage.domain.briefing import brief
from novaberg_sachlage.domain.clarifying.answers import take_answer
from novaberg_sachlage.domain.reference.ambiguity import hold_back
from novaberg_sachlage.domain.reference.binding import Resolution, follow_introductions, narrow
from novaberg_sachlage.domain.reference.merging import propose_merges
from novaberg_sachlage.domain.reference.objects import take_in
from novaberg_sachlage.domain.reference.rebinding import rebind
from novaberg_sachlage.domain.state import change
from novaberg_sachlage.domain.turn import Turn
from novaberg_sachlage.domain.writing import orders
from novaberg_sachlage.domain.writing.deaths import without_known_deaths
from novaberg_sachlage.domain.writing.properties import closed_by, consequences
from novaberg_sachlage.domain.writing.remembering import sort_candidates
from novaberg_sachlage.forgetting import requests as forgetting
from novaberg_sachlage.sources import Ctx, consult, resolve, stored_properties


async def understand(ctx: Ctx, turn: Turn) -> tuple[Turn, Resolution]:
    """Bind what the message names, set aside what is in doubt, and plan what it orders."""
    if turn.text is None or turn.lage.ausgefallen:
        return await forgetting.take_edit(ctx, undoing.take_edit(turn)), Resolution()
    turn = await undoing.take_request(ctx, await forgetting.take_up(ctx, turn))
    turn = follow_introductions(take_answer(turn))
    resolution = await resolve(ctx, turn, Resolution())
    turn, resolution = await bind(ctx, rebind(turn, resolution), resolution)
    turn = await forgetting.take_request(ctx, turn, resolution)
    turn = without_known_deaths(turn, resolution)
    turn = propose_merges(hold_back(turn, resolution), resolution)
    return orders.plan(turn, resolution), resolution


async def bind(ctx: Ctx, turn: Turn, resolution: Resolution) -> tuple[Turn, Resolution]:
    resolution = await resolve(ctx, turn, resolution)
    turn = narrow(turn, resolution)
    # Once "Mira" is settled, "Miras Hund" is another reference.
    resolution = await resolve(ctx, turn, resolution)
    turn = take_in(turn, resolution)
    return (turn.without("fakten") if resolution.failed else turn), resolution


async def situate(ctx: Ctx, turn: Turn, resolution: Resolution | None) -> list[Event]:
    """Without a `resolution`, names are looked up anew, since an order may have changed them."""
    if resolution is None:
        turn, resolution = await bind(ctx, turn, Resolution())
    knowledge = await consult(ctx, turn, resolution)
    kandidaten = sort_candidates(turn, resolution, knowledge)
    turn, briefing = brief(turn, kandidaten, resolution, knowledge)
    ctx.note(
        "anchor",
        entities=len(anchored(turn, resolution)),
        mappen=len(briefing.mappen),
        memories=sum(memory.grund == "entitaet" for memory in briefing.recalled.memories),
    )
    if turn.derivation.kandidaten:
        ctx.note(
            "candidates",
            ordered=len(kandidaten.ordered),
            offered=len(kandidaten.offered),
            dropped=kandidaten.dropped,
        )
    return [Situated(briefing=briefing), change(ctx.state, turn.with_lage(agenda=None).lage)]


async def property_changes(ctx: Ctx, result: FactOrderResult | None) -> list[Event]:
    stored = await stored_properties(ctx, {str(fact.subjekt.id) for fact in closed_by(result)})
    changed = consequences(result, stored)
    return [changed] if changed else []
