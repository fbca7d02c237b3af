"""Shows which items a request to forget may concern, and takes out what it covers."""

import asyncio

from novaberg_auftraege.domain.forgetting import kept, without
from novaberg_auftraege.domain.state import Desk, DeskChanged
from novaberg_auftraege.domain.steps import changed
from novaberg_auftraege.domain.tuning import Tuning
from novaberg_auftraege.store.histories import histories
from novaberg_contracts import Event
from novaberg_contracts.auftraege import ItemWritten
from novaberg_contracts.forgetting import Forgotten, ItemsForgotten, KeptThings, SiftItems
from novaberg_german.forgetting.things import is_caught
from novaberg_mesh import Context, View


async def sift(query: SiftItems, view: View[Desk, Tuning]) -> KeptThings:
    things = map(kept, (await histories(view.db, view.pair)).values())
    caught = await asyncio.to_thread(tuple, (t for t in things if is_caught(t, query.sieve)))
    return KeptThings(things=caught)


async def forget(forgotten: Forgotten, ctx: Context[Desk, Tuning]) -> list[Event]:
    found = await histories(ctx.db, ctx.pair, [removal.id for removal in forgotten.items])
    items = [without(found[r.id], r, forgotten.turns) for r in forgotten.items if r.id in found]
    events: list[Event] = [ItemWritten(item=item) for item in items]
    if forgotten.reaches_back(ctx.turn) and (ctx.state.frage or ctx.state.wartend):
        # An order that waits for an answer holds the user's words too.
        events.append(DeskChanged(desk=changed(ctx.state, frage=None, gefragt=None, wartend=())))
    return [*events, ItemsForgotten(versions={item.id: item.version for item in items})]
