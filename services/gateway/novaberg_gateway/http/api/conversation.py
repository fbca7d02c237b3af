"""What was said, how it felt, and why she answered as she did."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Path, Query
from pydantic import AwareDatetime

from novaberg_contracts import Value
from novaberg_contracts.conversation import Frage
from novaberg_contracts.ei_calc import NovaState, UserState
from novaberg_contracts.emotions import EMOTIONS, Emotion
from novaberg_contracts.fakten import Facts, FindFacts, Resolve
from novaberg_contracts.gateway import Edit
from novaberg_contracts.triples import Mention
from novaberg_gateway.domain import explanation
from novaberg_gateway.domain.edits import EditOutcome
from novaberg_gateway.domain.explanation import Explanation
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.http.api.pair import COUNTED, LARGEST_INTEGER, Limit, OwnPair, Pair
from novaberg_gateway.store import transcript
from novaberg_gateway.store.transcript import Turn
from novaberg_gateway.tracing import events_of_turn

router = APIRouter(prefix="/api", tags=["conversation"])

Before = Annotated[int | None, Query(ge=1, le=LARGEST_INTEGER, description="Only earlier turns.")]
TurnNumber = Annotated[int, Path(ge=1, le=LARGEST_INTEGER)]


class Line(Value):
    turn: int
    at: AwareDatetime
    withheld: bool = False
    """The user had it forgotten, so it has no words."""
    id: str | None = None
    text: str | None = None
    reply: str | None = None
    """None until she has answered."""
    frage: Frage | None = None


class Lines(Value):
    turns: tuple[Line, ...]
    more: bool


class Moment(Value):
    turn: int
    at: AwareDatetime
    text: str
    user: UserState
    nova: NovaState


class Feelings(Value):
    moments: tuple[Moment, ...]
    more: bool
    emotions: dict[str, Emotion]
    """The canon, with each emotion's sector of the wheel."""


@router.get("/transcript")
async def read_transcript(pair: OwnPair, before: Before = None, limit: Limit = 40) -> Lines:
    """The newest turns, oldest first."""
    turns, more = await _page(pair, before, limit)
    return Lines(turns=tuple(map(_line, turns)), more=more)


@router.get("/feelings")
async def read_feelings(pair: OwnPair, before: Before = None, limit: Limit = 40) -> Feelings:
    """Both sides' feelings at the newest messages, oldest first."""
    turns, more = await _page(pair, before, limit)
    moments = tuple(
        Moment(turn=turn.turn, at=turn.at, text=turn.text, user=felt.user, nova=felt.nova)
        for turn in turns
        if turn.text and not turn.withheld and (felt := turn.outcome) and felt.user and felt.nova
    )
    return Feelings(moments=moments, more=more, emotions=dict(EMOTIONS))


@router.get("/turns/{turn}/trace")
async def explain_turn(turn: TurnNumber, pair: OwnPair) -> Explanation:
    """Why she answered as she did, without what has been forgotten since."""
    stored = await _stored(pair, turn)
    events = await events_of_turn(pair.door, pair.address.pair, turn)
    if stored.withheld or (stored.outcome and stored.outcome.cleaned):
        return explanation.timings(turn, events).model_copy(update={"withheld": True})
    told = explanation.explain(turn, events)
    ids = tuple(fact.id for fact in (*told.fakten, *told.gelernt))
    bound = tuple(Mention(entity_id=thing.entity.id) for thing in told.gebunden if thing.entity)
    sources = [memory.turn for memory in told.erinnerungen]
    resolved, withheld = await asyncio.gather(
        pair.ask(Resolve(mentions=bound)),
        transcript.forgotten_among(pair.door.db, pair.address.pair, sources),
    )
    facts = await pair.ask(FindFacts(ids=ids, limit=len(ids))) if ids else Facts()
    known = {
        m.entity_id for m, hits in zip(bound, resolved.matches, strict=True) if hits and m.entity_id
    }
    return explanation.without_forgotten(told, facts.facts, known, withheld)


@router.delete("/turns/{turn}", dependencies=COUNTED)
async def forget_turn(turn: TurnNumber, pair: OwnPair) -> EditOutcome:
    """Forget a message, with the memories, facts and notes that came from it."""
    await _stored(pair, turn)
    return await pair.edit(Edit(vergessen=(turn,)))


async def _stored(pair: Pair, turn: int) -> Turn:
    stored = await transcript.one_turn(pair.door.db, pair.address.pair, turn)
    if stored is None:
        raise Refused("not_found", f"there is no turn {turn}; see /api/transcript")
    return stored


async def _page(pair: Pair, before: int | None, limit: int) -> tuple[list[Turn], bool]:
    turns = await transcript.spoken_before(pair.door.db, pair.address.pair, before, limit + 1)
    return turns[:limit][::-1], len(turns) > limit


def _line(turn: Turn) -> Line:
    if turn.withheld:
        return Line(turn=turn.turn, at=turn.at, id=turn.message_id, withheld=True)
    frage = turn.outcome and turn.outcome.frage
    return Line(
        turn=turn.turn,
        at=turn.at,
        id=turn.message_id,
        text=turn.text,
        reply=turn.reply,
        frage=frage,
    )
