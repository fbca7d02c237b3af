"""An operator's view of the dead letters, which lie with the services that failed."""

import asyncio
from uuid import UUID
from weakref import WeakKeyDictionary

from novaberg_contracts import Value
from novaberg_contracts.forgetting import Forgotten
from novaberg_contracts.gateway import Tick
from novaberg_contracts.mesh import DeadLetter, DeadLetterRequest, MakeUpRequest
from novaberg_gateway.domain.accepting import Submission, accept
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.domain.retrying import Case, FailedTurn, Judged, Outcome, failed_again
from novaberg_gateway.door import Door
from novaberg_gateway.service import GatewayContext
from novaberg_gateway.store import addresses, transcript
from novaberg_gateway.store.holds import held
from novaberg_mesh import Stamped
from novaberg_mesh.history.reading import LogReader

# Each retry that waits for a pair keeps a connection, of which there are few.
_ONE_AT_A_TIME = WeakKeyDictionary[Door, asyncio.Lock]()


class Page(Value):
    total: int
    items: tuple[Judged, ...]


class Retried(Value):
    outcome: Outcome
    message: str
    """What it did, in German."""
    turn: int
    """A wake-up, in which she tells the user if there is anything to tell."""


async def page(door: Door, service: str, offset: int, limit: int) -> Page:
    request = DeadLetterRequest(offset=offset, limit=limit)
    found = await door.mesh.client.dead_letters(service, request)
    items = [(await _case(door, service, letter)).judged() for letter in found.items]
    return Page(total=found.total, items=tuple(items))


async def retry(door: Door, service: str, letter_id: UUID) -> Retried:
    """Have the service make up for the letter where that is safe, and else tell the user."""
    request = DeadLetterRequest(id=letter_id)
    pair = (await _one(door, service, request)).pair
    # No turn runs meanwhile, so that nothing is forgotten between the check and the write.
    async with _ONE_AT_A_TIME.setdefault(door, asyncio.Lock()), held(door.gateway, [pair]):
        case = await _case(door, service, await _one(door, service, request))
        if case.refusal:
            raise Refused("bad_request", case.refusal)
        made_up = case.kind.make_up and await _made_up(door, case)
        notice = case.notice(made_up=made_up)
        turn = await _wake(door, pair, notice)
        await door.mesh.client.dead_letters(service, DeadLetterRequest(id=letter_id, discard=True))
    outcome: Outcome = "made_up" if made_up else "told" if notice else "dropped"
    return Retried(outcome=outcome, message=case.result(outcome), turn=turn)


async def discard(door: Door, service: str, letter_id: UUID) -> None:
    await _one(door, service, DeadLetterRequest(id=letter_id, discard=True))


async def _one(door: Door, service: str, request: DeadLetterRequest) -> DeadLetter:
    found = await door.mesh.client.dead_letters(service, request)
    if not found.items:
        raise Refused("not_found", f"{service} has no such dead letter; it may be dealt with")
    return found.items[0]


async def _case(door: Door, service: str, letter: DeadLetter) -> Case:
    turn = await transcript.one_turn(door.db, letter.pair, letter.turn) if letter.turn else None
    if turn is None:
        return Case(service, letter, None)
    address = await addresses.address_of(door.db, letter.pair)
    failed = FailedTurn(
        address.user, address.character, turn.input.art, turn.at, turn.zone, turn.withheld
    )
    return Case(service, letter, failed)


async def _made_up(door: Door, case: Case) -> bool:
    letter, turn = case.letter, case.letter.turn or 0
    if not case.is_forgetting and await _has_forgotten_since(door, letter.pair, turn):
        return False
    overtaken = await transcript.has_input_after(door.db, letter.pair, turn)
    request = MakeUpRequest(letter=letter, overtaken=overtaken)
    result = await door.mesh.client.make_up(case.service, request)
    if result.outcome == "failed":
        raise Refused("unavailable", failed_again(result.error))
    return result.outcome == "done"


async def _has_forgotten_since(door: Door, pair: str, turn: int) -> bool:
    """What was never stored could not be found then, and storing it now would bring it back."""
    with LogReader(door.mesh.client, [Forgotten.event_type], [pair]) as log:
        return any([envelope.turn >= turn async for envelope in log.events()])


async def _wake(door: Door, pair: str, notice: str | None) -> int:
    """Also without a notice, as what was made up may have a reminder."""

    async def decide(ctx: GatewayContext) -> list[Stamped]:
        address, queue = await addresses.address_of(ctx.db, pair), ctx.state
        at = queue.clock if queue.scripted else None
        tick = Submission(address.user, address.character, Tick(notice=notice), queue.zone, at)
        return [Stamped(e.event, e.turn, e.at) for e in accept(queue, tick, ctx.at, ctx.tuning)]

    return (await door.gateway.submit(pair, "retry", decide))[-1].turn
