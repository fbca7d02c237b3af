"""Shows where the transcript holds what is to be forgotten, and cleans it."""

import asyncio

from novaberg_contracts import Event
from novaberg_contracts.forgetting import Echoes, FindEchoes, Forgotten, SiftMessages, Sightings
from novaberg_contracts.gateway import TurnsWithheld
from novaberg_gateway.domain.forgetting import cleaning, echoes, sightings
from novaberg_gateway.domain.queue import Queue
from novaberg_gateway.domain.tuning import Tuning
from novaberg_gateway.store.forgetting import page, texts
from novaberg_german.forgetting.echoes import Wording
from novaberg_german.forgetting.pieces import words_in
from novaberg_mesh import Context, View


async def sift(query: SiftMessages, view: View[Queue, Tuning]) -> Sightings:
    turns, after = await page(view.db, view.pair, query.after, query.period)
    return Sightings(
        found=await asyncio.to_thread(tuple, sightings(turns, query.clues)), next=after
    )


async def find_echoes(query: FindEchoes, view: View[Queue, Tuning]) -> Echoes:
    said = await texts(view.db, view.pair, [part.turn for part in query.parts])
    going = (words_in(said[part.turn], part.spans) for part in query.parts if part.turn in said)
    turns, after = await page(view.db, view.pair, query.after)
    found = await asyncio.to_thread(lambda: echoes(turns, query, Wording(going)))
    return found.model_copy(update={"next": after})


async def forget(forgotten: Forgotten, ctx: Context[Queue, Tuning]) -> list[Event]:
    said = await texts(ctx.db, ctx.pair, [part.turn for part in forgotten.messages if part.spans])
    withheld = [TurnsWithheld(turns=forgotten.whole_turns)] if forgotten.whole_turns else []
    return [*withheld, cleaning(forgotten, said, ctx.turn)]
