"""What was said, and why she answered as she did."""

import asyncio
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Path, Query
from pydantic import AwareDatetime, BaseModel, Field

from novaberg_contracts import Value
from novaberg_contracts.conversation import Frage
from novaberg_contracts.fakten import Facts, FindFacts, Resolve
from novaberg_contracts.gateway import Edit
from novaberg_contracts.gedaechtnis import ReadPassages
from novaberg_contracts.summary import TurnSummarised
from novaberg_contracts.triples import Mention
from novaberg_gateway.domain import explanation
from novaberg_gateway.domain.closing import FINAL
from novaberg_gateway.domain.edits import EditOutcome
from novaberg_gateway.domain.explanation import Explanation
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.domain.summaries import retold
from novaberg_gateway.http.api.pair import COUNTED, LARGEST_INTEGER, Limit, OwnPair, Pair, Search
from novaberg_gateway.store import transcript
from novaberg_gateway.store.transcript import Outcome, Turn
from novaberg_gateway.tracing import events_of_turn
from novaberg_gateway.writes import NamedWrite, read_writes

router = APIRouter(prefix="/api", tags=["conversation"])

Before = Annotated[int | None, Query(ge=1, le=LARGEST_INTEGER, description="Only earlier turns.")]
After = Annotated[int | None, Query(ge=0, le=LARGEST_INTEGER, description="Only later turns.")]
TurnNumber = Annotated[int, Path(ge=1, le=LARGEST_INTEGER)]


class Source(Value):
    turn: int
    """Below zero if it was imported, and so stands in no transcript."""
    at: AwareDatetime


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
    erinnert: tuple[str, ...] = ()
    """The titles of the entries that the reply reminds of."""
    quellen: tuple[Source, ...] = ()
    """The messages that the reply answers from."""
    writes: tuple[NamedWrite, ...] | None = ()
    """None if a service that may have written could not be read."""


class Undo(BaseModel):
    nur: tuple[UUID, ...] = Field(default=(), max_length=100)
    """The ids of the writes that are meant. Without any, all are."""


class UndoOutcome(EditOutcome):
    writes: tuple[NamedWrite, ...] | None
    """Those of the turn that was to be undone, as they stand now."""


class Lines(Value):
    turns: tuple[Line, ...]
    more: bool


@router.get("/transcript")
async def read_transcript(
    pair: OwnPair, before: Before = None, after: After = None, limit: Limit = 40
) -> Lines:
    """The newest turns or, with `after`, the next ones; oldest first."""
    if after is None:
        turns, more = await _page(pair, before, limit)
    elif before is None:
        turns = await transcript.spoken_after(pair.door.db, pair.address.pair, after, limit + 1)
        turns, more = turns[:limit], len(turns) > limit
    else:
        raise Refused("bad_request", "give either `before` or `after`")
    writes = await read_writes(pair.door.mesh.client, pair.address.pair, turns)
    cited = {source for turn in turns if turn.outcome for source in turn.outcome.quellen}
    times = await transcript.times_of_messages(pair.door.db, pair.address.pair, cited)
    return Lines(turns=tuple(_line(turn, writes[turn.turn], times) for turn in turns), more=more)


@router.get("/transcript/search")
async def search_transcript(
    pair: OwnPair, q: Search = "", before: Before = None, limit: Limit = 40
) -> Lines:
    """The turns that hold every word, on either side and in any case; newest first."""
    words = unicodedata.normalize("NFC", q).split()
    turns = await transcript.spoken_before(
        pair.door.db, pair.address.pair, before, limit + 1, words
    )
    return Lines(
        turns=tuple(_line(turn, None, {}) for turn in turns[:limit]), more=len(turns) > limit
    )


@router.get("/turns/{turn}/trace")
async def explain_turn(turn: TurnNumber, pair: OwnPair) -> Explanation:
    """Why she answered as she did, without what has been forgotten since."""
    stored = await _stored(pair, turn)
    events = await events_of_turn(pair.door, pair.address.pair, turn)
    if stored.withheld or (stored.outcome and stored.outcome.cleaned):
        return explanation.forgotten(turn, events)
    told = explanation.explain(turn, events)
    if summary := next((e.data for e in events if isinstance(e.data, TurnSummarised)), None):
        return await _retold(told, summary, pair, stored.at)
    ids = tuple(fact.id for fact in (*told.fakten, *told.gelernt))
    bound = tuple(Mention(entity_id=thing.entity.id) for thing in told.gebunden if thing.entity)
    sources = [memory.turn for memory in told.erinnerungen]
    resolved, withheld = await asyncio.gather(
        pair.ask(Resolve(mentions=bound)),
        transcript.forgotten_among(pair.door.db, pair.address.pair, sources),
    )
    facts = await pair.ask(FindFacts(ids=ids, limit=len(ids))) if ids else Facts()
    known = {
        m.entity_id: hits[0].entity
        for m, hits in zip(bound, resolved.matches, strict=True)
        if hits and m.entity_id
    }
    return explanation.without_forgotten(told, facts.facts, known, withheld)


@router.delete("/turns/{turn}", dependencies=COUNTED)
async def forget_turn(turn: TurnNumber, pair: OwnPair) -> EditOutcome:
    """Forget a message, with the memories, facts and notes that came from it."""
    await _stored(pair, turn)
    return await pair.edit(Edit(vergessen=(turn,)))


@router.post("/turns/{turn}/undo", dependencies=COUNTED)
async def undo_turn(turn: TurnNumber, pair: OwnPair, body: Undo | None = None) -> UndoOutcome:
    """Take back what the turn wrote, but for what a later one has changed. Forgetting is final."""
    stored = await _stored(pair, turn)
    if stored.withheld:
        return UndoOutcome(turn=0, ausgang="abgelehnt", grund="vergessen", text=FINAL, writes=())
    outcome = await pair.edit(Edit(zuruecknehmen=turn, nur=body.nur if body else ()))
    writes = await read_writes(pair.door.mesh.client, pair.address.pair, [stored])
    return UndoOutcome(**dict(outcome), writes=writes[turn])


async def _retold(
    told: Explanation, summary: TurnSummarised, pair: Pair, at: datetime
) -> Explanation:
    ids = (*summary.fakten, *summary.gelernt)
    find = FindFacts(ids=ids, limit=len(ids) or 1)
    facts, then = [await p.ask(find) if ids else Facts() for p in (pair, replace(pair, now=at))]
    resolved, recalled = await asyncio.gather(
        pair.ask(Resolve(mentions=tuple(Mention(entity_id=each.id) for each in summary.gebunden))),
        pair.ask(ReadPassages(ids=summary.erinnerungen)),
    )
    return retold(told, summary, facts.facts, then.facts, recalled.memories, resolved.matches)


async def _stored(pair: Pair, turn: int) -> Turn:
    stored = await transcript.one_turn(pair.door.db, pair.address.pair, turn)
    if stored is None:
        raise Refused("not_found", f"there is no turn {turn}; see /api/transcript")
    return stored


async def _page(pair: Pair, before: int | None, limit: int) -> tuple[list[Turn], bool]:
    turns = await transcript.spoken_before(pair.door.db, pair.address.pair, before, limit + 1)
    return turns[:limit][::-1], len(turns) > limit


def _line(turn: Turn, writes: tuple[NamedWrite, ...] | None, times: Mapping[int, datetime]) -> Line:
    if turn.withheld:
        return Line(turn=turn.turn, at=turn.at, id=turn.message_id, withheld=True)
    outcome = turn.outcome or Outcome()
    return Line(
        turn=turn.turn,
        at=turn.at,
        id=turn.message_id,
        text=turn.text,
        reply=turn.reply,
        frage=outcome.frage,
        erinnert=outcome.erinnert,
        quellen=tuple(Source(turn=n, at=times[n]) for n in outcome.quellen if n in times),
        writes=writes,
    )
