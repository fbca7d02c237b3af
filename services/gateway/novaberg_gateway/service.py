"""The gateway in the mesh: it admits turns, stores their replies and settles them."""

import asyncio
import contextlib
from datetime import UTC, datetime
from functools import partial

from novaberg_contracts import Event, subjects
from novaberg_contracts.closing import CLOSING_EVENTS
from novaberg_contracts.conversation import Character
from novaberg_contracts.forgetting import FindEchoes, Forgotten, SiftMessages
from novaberg_contracts.gateway import (
    Edit,
    FeelingCorrected,
    InputAccepted,
    Message,
    Messages,
    ReadMessages,
    ReadTranscript,
    StoredMessage,
    Transcript,
    TurnAdmitted,
    TurnSettled,
)
from novaberg_contracts.gedaechtnis import GedaechtnisClosed
from novaberg_contracts.imports import ImportedTexts, ReadImported
from novaberg_contracts.responder import ReplyComposed
from novaberg_contracts.sachlage import SachlageClosed
from novaberg_contracts.timeline import TimelineClosed
from novaberg_gateway import clock, forgetting
from novaberg_gateway.domain import accepting, closing
from novaberg_gateway.domain.checks import known_characters
from novaberg_gateway.domain.erasing import TranscriptEraser
from novaberg_gateway.domain.forgetting import forgotten_by
from novaberg_gateway.domain.queue import Queue, evolve
from novaberg_gateway.domain.tuning import Tuning
from novaberg_gateway.push.delivery import push_reminders
from novaberg_gateway.store import holds, imported, transcript
from novaberg_gateway.store.projection import store
from novaberg_mesh import Context, Joined, PairSealed, Processor, Service, Settings, Stamped, View

POLL_SECONDS = 1.0

service = Service(
    "gateway", state=Queue, evolve=evolve, tuning=Tuning, store=store, eraser=TranscriptEraser
)
GatewayContext = Context[Queue, Tuning]


async def admit(settings: Settings, ctx: GatewayContext) -> list[Stamped]:
    if ctx.state.open or not ctx.state.waiting or await holds.is_held(ctx.db, ctx.pair):
        return []
    if set_back := await clock.set_back(ctx):
        return set_back
    (turn,) = await transcript.turns_after(ctx.db, ctx.pair, ctx.state.settled, limit=1)
    characters = known_characters(settings.characters)
    admitted = TurnAdmitted(
        input=turn.input,
        zone=turn.zone,
        # A character that has left the settings still gets what was waiting answered.
        character=characters.get(ctx.state.character or "nova", characters["nova"]),
        exchanges=await transcript.last_exchanges(ctx.db, ctx.pair, ctx.tuning.exchanges),
        erinnert=ctx.state.erinnert,
    )
    ctx.expect(store_reply, turn.turn, turn.at)
    felt = turn.input.gefuehl if isinstance(turn.input, Edit) else None
    corrected = [FeelingCorrected(turn=felt.turn, emotion=felt.emotion)] if felt else []
    return [Stamped(event, turn.turn, turn.at) for event in (admitted, *corrected)]


@service.join(ReplyComposed, within=55, model_calls=3)
async def store_reply(joined: Joined, ctx: GatewayContext) -> list[Event]:
    assert ctx.state.open, "a reply is awaited only while its turn is open"
    ctx.expect(settle)
    return [closing.store_reply(ctx.state.open, joined.get(ReplyComposed))]


@service.join(*CLOSING_EVENTS, within=35)
async def settle(joined: Joined, ctx: GatewayContext) -> list[Event | Stamped]:
    assert ctx.state.open, "closing events follow the stored reply of the open turn"
    sachlage = joined.get(SachlageClosed)
    wakers = {"timeline": joined.get(TimelineClosed), "gedaechtnis": joined.get(GedaechtnisClosed)}
    next_due = {name: closed.next_due for name, closed in wakers.items() if closed}
    failed = (*(sachlage.failed if sachlage else ()), *joined.failed)
    return [closing.settle(ctx.state, ctx.state.open, next_due, failed, ctx.at, ctx.tuning)]


service.on(Forgotten)(forgetting.forget)
service.late(Forgotten)(forgetting.forget)
service.regardless(Forgotten, forgetting.forget)
service.answer(SiftMessages)(forgetting.sift)
service.answer(FindEchoes)(forgetting.find_echoes)


@service.answer(ReadTranscript)
async def read_transcript(query: ReadTranscript, view: View[Queue, Tuning]) -> Transcript:
    turn = (await view.state()).open
    cut = slice(query.characters)
    return Transcript(
        character=turn.character if turn else Character(),
        exchanges=tuple(
            each.model_copy(update={"text": each.text and each.text[cut], "reply": each.reply[cut]})
            for each in await transcript.last_exchanges(view.db, view.pair, query.limit)
        ),
    )


@service.answer(ReadMessages)
async def read_messages(query: ReadMessages, view: View[Queue, Tuning]) -> Messages:
    turns = await transcript.turns_among(view.db, view.pair, query.turns)
    told = (
        StoredMessage(
            turn=t.turn,
            at=t.at,
            zone=t.zone,
            text=t.input.text if isinstance(t.input, Message) else "",
            user=t.outcome and t.outcome.user,
            withheld=t.withheld,
            forgot=forgotten_by(t.input),
        )
        for t in turns
        if (t.text or forgotten_by(t.input)) and (query.withheld or (t.text and not t.withheld))
    )
    return Messages(messages=(*await imported.messages(view.db, view.pair, query.turns), *told))


@service.answer(ReadImported)
async def read_imported(query: ReadImported, view: View[Queue, Tuning]) -> ImportedTexts:
    return await imported.part(view.db, view.pair, query.first, query.last)


async def wake(ctx: GatewayContext) -> list[Stamped]:
    return [Stamped(tick.event, tick.turn, tick.at) for tick in accepting.wake(ctx.state, ctx.at)]


@service.task
async def dispatch(gateway: Processor) -> None:
    """Admit waiting turns while the mesh has room."""
    watched = [subjects.event("*", event.event_type) for event in (InputAccepted, TurnSettled)]
    async with gateway.client.watching(*watched, patience=POLL_SECONDS, queue="dispatch") as news:
        while True:
            for pair in await transcript.admissible_pairs(
                gateway.database, gateway.tuning.turns_in_flight
            ):
                with contextlib.suppress(PairSealed):
                    await gateway.submit(pair, "admit", partial(admit, gateway.settings))
            await news()


@service.task
async def wake_pairs(gateway: Processor) -> None:
    while True:
        for pair in await transcript.pairs_to_wake(gateway.database, datetime.now(UTC)):
            with contextlib.suppress(PairSealed):
                await gateway.submit(pair, "wake", wake)
        await asyncio.sleep(POLL_SECONDS)


service.task(clock.watch_clock)
service.task(push_reminders)
