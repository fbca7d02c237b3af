"""An operator's view of the dead letters, which lie with the services that failed."""

from uuid import UUID

from novaberg_contracts import Value
from novaberg_contracts.gateway import Message
from novaberg_contracts.mesh import DeadLetter, DeadLetterRequest
from novaberg_gateway.domain import retrying
from novaberg_gateway.domain.accepting import Submission, accept
from novaberg_gateway.domain.queue import Queue
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.door import Door
from novaberg_gateway.service import GatewayContext
from novaberg_gateway.store import addresses, transcript
from novaberg_gateway.store.transcript import Turn
from novaberg_gateway.tracing import events_of_turn
from novaberg_mesh import Stamped


class Judged(DeadLetter):
    service: str
    refusal: str | None
    """Why it cannot be retried; null if it can."""


class Page(Value):
    total: int
    items: tuple[Judged, ...]


async def page(door: Door, service: str, offset: int, limit: int) -> Page:
    request = DeadLetterRequest(offset=offset, limit=limit)
    found = await door.mesh.client.dead_letters(service, request)
    items = [
        Judged(**dict(letter), service=service, refusal=await _refusal(door, letter))
        for letter in found.items
    ]
    return Page(total=found.total, items=tuple(items))


async def retry(door: Door, service: str, letter_id: UUID) -> int:
    """Queue the input of the letter's turn again, and return the new turn."""
    letter = await _one(door, service, DeadLetterRequest(id=letter_id))

    # Judged within the command, so that a message or a second retry cannot slip in between.
    async def decide(ctx: GatewayContext) -> list[Stamped]:
        turn = await _retriable_turn(door, letter, ctx.state)
        address, clock = await addresses.address_of(ctx.db, ctx.pair), ctx.state.clock or turn.at
        again = turn.input
        if isinstance(again, Message):
            again = again.model_copy(update={"id": f"retry-{letter.id}"})
        scripted_at = clock if ctx.state.scripted else None
        submission = Submission(address.user, address.character, again, turn.zone, scripted_at)
        # At the pair's clock and not now, so that "morgen" still means the same day.
        events = accept(ctx.state, submission, clock, ctx.tuning)
        return [Stamped(each.event, each.turn, each.at) for each in events]

    queued = await door.gateway.submit(letter.pair, "retry", decide)
    await door.mesh.client.dead_letters(service, DeadLetterRequest(id=letter_id, discard=True))
    return queued[-1].turn


async def discard(door: Door, service: str, letter_id: UUID) -> None:
    await _one(door, service, DeadLetterRequest(id=letter_id, discard=True))


async def _one(door: Door, service: str, request: DeadLetterRequest) -> DeadLetter:
    found = await door.mesh.client.dead_letters(service, request)
    if not found.items:
        raise Refused("not_found", f"{service} has no such dead letter; it may be dealt with")
    return found.items[0]


async def _refusal(door: Door, letter: DeadLetter) -> str | None:
    queue = await door.gateway.view(letter.pair, letter.buried).state()
    try:
        await _retriable_turn(door, letter, queue)
    except Refused as refusal:
        return str(refusal)
    return None


async def _retriable_turn(door: Door, letter: DeadLetter, queue: Queue) -> Turn:
    turn = await transcript.one_turn(door.db, letter.pair, letter.turn) if letter.turn else None
    if turn is None:
        raise Refused("bad_request", retrying.NO_TURN)
    spoken = await transcript.spoken_before(door.db, letter.pair, turn.turn + 1, limit=2)
    failed = retrying.FailedTurn(
        input=turn.input,
        at=turn.at,
        zone=turn.zone,
        settled=turn.settled is not None,
        withheld=turn.withheld,
        overtaken=await transcript.has_input_after(door.db, letter.pair, turn.turn),
        near_question=any(each.outcome and each.outcome.frage for each in spoken),
    )
    if objection := retrying.objection(failed, queue.clock or turn.at):
        raise Refused("bad_request", objection)
    envelopes = await events_of_turn(door, letter.pair, turn.turn)
    if retrying.has_run_orders(envelope.data for envelope in envelopes):
        raise Refused("bad_request", retrying.ORDER_HAS_RUN)
    return turn
