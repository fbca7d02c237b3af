"""The memory in the mesh: it closes each turn, and answers what a turn recalls."""

from novaberg_contracts import Event
from novaberg_contracts.ei_calc import ReplyAssessed
from novaberg_contracts.gedaechtnis import (
    DistillationDeferred,
    GedaechtnisClosed,
    ListMemories,
    ReadProfiles,
    Recall,
    Recalled,
)
from novaberg_contracts.sachlage import SachlageClosed
from novaberg_gedaechtnis import distilling, recalling
from novaberg_gedaechtnis.domain.short_term import entries_of
from novaberg_gedaechtnis.domain.state import State, evolve
from novaberg_gedaechtnis.domain.tuning import Tuning
from novaberg_gedaechtnis.recalling import MemoryView
from novaberg_gedaechtnis.remembering import MemoryContext, changes_of, remember
from novaberg_gedaechtnis.store.projection import store
from novaberg_mesh import Joined, Service, Unavailable
from novaberg_models.encoder import load_encoder

service = Service(
    "gedaechtnis", state=State, evolve=evolve, tuning=Tuning, store=store, warm_up=load_encoder
)


@service.join(ReplyAssessed, SachlageClosed, within=32, model_calls=2)
async def close(joined: Joined, ctx: MemoryContext) -> list[Event]:
    exchange, closed = joined.get(ReplyAssessed), joined.get(SachlageClosed)
    events = await changes_of(closed, ctx) if closed else []
    withheld = closed.withheld if closed else ()
    dirty_since = ctx.state.dirty_since or (ctx.at if withheld else None)

    due = distilling.due_at(dirty_since, ctx.tuning)
    if closed and closed.art == "tick" and due and due <= ctx.at and not withheld:
        try:
            return [*events, await distilling.begin(ctx), GedaechtnisClosed()]
        except Unavailable:
            ctx.loud("the profiles must wait for their material")
    elif exchange and exchange.text is not None and not withheld:
        new = entries_of(exchange, closed, ctx.turn, ctx.at, ctx.new_id, ctx.tuning)
        unwritten, promoted = await remember(new, ctx)
        events += unwritten
        due = due or distilling.due_at(ctx.at if promoted else None, ctx.tuning)
    return [*events, GedaechtnisClosed(next_due=due)]


@service.late(SachlageClosed)
async def catch_up(closed: SachlageClosed, ctx: MemoryContext) -> list[Event]:
    return await changes_of(closed, ctx)


@service.on(DistillationDeferred, background=True)
async def distil(deferred: DistillationDeferred, ctx: MemoryContext) -> list[Event]:
    return await distilling.finish(deferred, ctx)


@service.answer(Recall)
async def recall(query: Recall, view: MemoryView) -> Recalled:
    state = await view.state()
    memories = await recalling.recall(query, state, view)
    return Recalled(memories=tuple(memories), user=state.user, nova=state.assistant)


@service.answer(ReadProfiles)
async def profiles(_: ReadProfiles, view: MemoryView) -> Recalled:
    state = await view.state()
    return Recalled(user=state.user, nova=state.assistant)


@service.answer(ListMemories)
async def list_memories(page: ListMemories, view: MemoryView) -> Recalled:
    return Recalled(memories=tuple(await recalling.list_memories(page, view)))
