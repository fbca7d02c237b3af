"""The memory in the mesh: it closes each turn, and answers what a turn recalls."""

import asyncio

from novaberg_contracts import Event
from novaberg_contracts.clock import ClockSetBack, PassagesSetBack
from novaberg_contracts.ei_calc import ReplyAssessed
from novaberg_contracts.forgetting import Forgotten, LocatePassages
from novaberg_contracts.gateway import FeelingCorrected
from novaberg_contracts.gedaechtnis import (
    DistillationDeferred,
    GedaechtnisClosed,
    ListFollowUps,
    ListMemories,
    PassagesRelabelled,
    ReadPassages,
    ReadProfiles,
    Recall,
    Recalled,
    Search,
    TurnLeftUnread,
)
from novaberg_contracts.imports import TextsOrdered
from novaberg_contracts.sachlage import SachlageClosed
from novaberg_gedaechtnis import (
    backlog,
    distilling,
    forgetting,
    importing,
    listing,
    recalling,
    searching,
)
from novaberg_gedaechtnis.domain.erasing import PassageEraser
from novaberg_gedaechtnis.domain.short_term import entries_of
from novaberg_gedaechtnis.domain.state import State, evolve
from novaberg_gedaechtnis.domain.tuning import Tuning
from novaberg_gedaechtnis.recalling import MemoryView
from novaberg_gedaechtnis.remembering import MemoryContext, advance_plans, changes_of, remember
from novaberg_gedaechtnis.store.projection import store
from novaberg_mesh import Joined, Service, Unavailable, Unsafe
from novaberg_mesh.handling.handlers import Result
from novaberg_models.encoder import load_encoder
from novaberg_models.ranker import load_ranker
from novaberg_models.tagger import load_tagger


def warm_up() -> None:
    load_encoder()
    load_tagger()
    load_ranker()


service = Service(
    "gedaechtnis",
    state=State,
    evolve=evolve,
    tuning=Tuning,
    store=store,
    eraser=PassageEraser,
    warm_up=warm_up,
)


@service.join(ReplyAssessed, SachlageClosed, within=32)
async def close(joined: Joined, ctx: MemoryContext) -> list[Event]:
    exchange, closed = joined.get(ReplyAssessed), joined.get(SachlageClosed)
    events = await changes_of(closed, ctx) if closed else []
    is_told = closed is None or _is_told(closed, ctx)
    due = distilling.due_at(ctx.state.dirty_since, ctx.tuning)
    if closed and (closed.forgot or (closed.art == "tick" and due and due <= ctx.at)):
        try:
            events.append(await distilling.begin(ctx))
            due = None
        except Unavailable:
            ctx.loud("the profiles must wait for their material")
    if is_told and exchange and closed and closed.segments is not None:
        new = entries_of(exchange, closed, ctx.turn, ctx.at, ctx.new_id, ctx.tuning)
        advanced = await advance_plans(new, closed, ctx)
        unwritten, promoted = await remember(new, ctx)
        events += [*unwritten, *advanced]
        due = due or distilling.due_at(ctx.at if promoted else None, ctx.tuning)
    elif is_told:
        events.append(TurnLeftUnread())
    return [*events, GedaechtnisClosed(next_due=due, keeps_all=True)]


@service.late(SachlageClosed)
async def catch_up(closed: SachlageClosed, ctx: MemoryContext) -> list[Event]:
    events = await changes_of(closed, ctx)
    return [*events, TurnLeftUnread()] if _is_told(closed, ctx) else events


def _is_told(closed: SachlageClosed, ctx: MemoryContext) -> bool:
    return closed.art == "message" and ctx.turn not in closed.withheld


service.on(Forgotten)(forgetting.forget)
service.late(Forgotten)(forgetting.forget)
service.regardless(Forgotten, forgetting.forget)
service.answer(LocatePassages)(forgetting.locate)
service.on(TextsOrdered)(importing.cut_texts)
service.task(backlog.work_off)


@service.late(ClockSetBack)
@service.on(ClockSetBack)
async def follow_clock(event: ClockSetBack, _: MemoryContext) -> list[Event]:
    return [PassagesSetBack(was=event.was)]


@service.make_up(ClockSetBack)
async def make_up_clock(event: ClockSetBack, ctx: MemoryContext, overtaken: bool) -> Result:
    if overtaken:
        raise Unsafe
    return await follow_clock(event, ctx)


@service.on(DistillationDeferred, background=True)
async def distil(deferred: DistillationDeferred, ctx: MemoryContext) -> list[Event]:
    return await distilling.finish(deferred, ctx)


@service.answer(Recall)
async def recall(query: Recall, view: MemoryView) -> Recalled:
    state = await view.state()
    memories, follow_up = await asyncio.gather(
        recalling.recall(query, state, view), recalling.follow_up(query, view)
    )
    return Recalled(
        memories=tuple(memories), user=state.user, nova=state.assistant, follow_up=follow_up
    )


service.answer(Search)(searching.search)
service.answer(ReadPassages)(recalling.read_passages)


@service.answer(ReadProfiles)
async def profiles(_: ReadProfiles, view: MemoryView) -> Recalled:
    state = await view.state()
    return Recalled(user=state.user, nova=state.assistant)


service.answer(ListMemories)(listing.list_memories)
service.answer(ListFollowUps)(listing.list_follow_ups)


async def relabel(corrected: FeelingCorrected, _: MemoryContext) -> list[Event]:
    return [PassagesRelabelled(turn=corrected.turn, emotion=corrected.emotion)]


service.on(FeelingCorrected)(relabel)
service.late(FeelingCorrected)(relabel)
