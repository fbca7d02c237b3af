"""Distils the profiles: at once with the embedded engine, in the background with a model."""

from datetime import datetime, timedelta

from novaberg_contracts import Event
from novaberg_contracts.fakten import Resolve
from novaberg_contracts.gateway import ReadTranscript
from novaberg_contracts.gedaechtnis import (
    Beobachter,
    DistillationDeferred,
    Material,
    ProfilesDistilled,
    ProfileText,
)
from novaberg_contracts.triples import Mention
from novaberg_gedaechtnis.domain.materials import HEAVIEST_NODES, materials_of
from novaberg_gedaechtnis.domain.tuning import Tuning
from novaberg_gedaechtnis.engines.port import AT_ONCE, ONE_PROFILE, Materials
from novaberg_gedaechtnis.remembering import MemoryContext
from novaberg_gedaechtnis.store import entries, nodes

RECENT = timedelta(days=30)
RECENT_LIMIT = 200


def due_at(dirty_since: datetime | None, tuning: Tuning) -> datetime | None:
    return dirty_since and dirty_since + timedelta(minutes=tuning.distil_after_minutes)


async def begin(ctx: MemoryContext) -> Event:
    """Raises `Unavailable` if the transcript or the user's name cannot be read."""
    materials = tuple(await _materials(ctx))
    result = (await ctx.read(AT_ONCE, Materials(materials=materials))).answer
    if result.deferred:
        return DistillationDeferred(materials=materials, forgettings=ctx.state.forgettings)
    return result


async def finish(deferred: DistillationDeferred, ctx: MemoryContext) -> list[Event]:
    if ctx.state.forgettings != deferred.forgettings:
        return []
    texts = []
    for material in deferred.materials:
        if text := (await ctx.read(ONE_PROFILE, material)).answer.text.strip():
            texts.append(
                ProfileText(beobachter=material.beobachter, profil=material.profil, text=text)
            )
    return [ProfilesDistilled(texts=tuple(texts), deferred=True)]


async def _materials(ctx: MemoryContext) -> list[Material]:
    transcript = await ctx.ask(ReadTranscript())
    (found,) = (await ctx.ask(Resolve(mentions=(Mention(selbst="user"),)))).matches
    names: dict[Beobachter, str | None] = {
        "user": found[0].entity.name if found else None,
        "assistant": transcript.character.name,
    }
    materials = []
    period = (ctx.at - RECENT, ctx.at + timedelta(seconds=1))
    for side, name in names.items():
        recent = await entries.said_between(ctx.db, ctx.pair, side, period, RECENT_LIMIT)
        lasting = await nodes.heaviest(ctx.db, ctx.pair, ctx.at, side, HEAVIEST_NODES)
        materials += materials_of(side, name, transcript, recent, lasting, ctx.at, ctx.tuning)
    return materials
