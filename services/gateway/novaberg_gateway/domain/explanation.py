"""Why a reply came out as it did, told from the events of its turn."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from typing import TypeVar
from uuid import UUID

from novaberg_contracts import Envelope, Event, Value
from novaberg_contracts.auftraege import Outcome
from novaberg_contracts.briefing import AcuteObject
from novaberg_contracts.ei_calc import NovaState, UserState
from novaberg_contracts.envelope import Engine
from novaberg_contracts.fakten import Entity, Fact, FactOrderResult
from novaberg_contracts.gateway import InputAccepted, Message, Replied, TurnAdmitted, TurnSettled
from novaberg_contracts.gedaechtnis import Memory
from novaberg_contracts.responder import ReplyComposed
from novaberg_contracts.sachlage import Situated
from novaberg_contracts.summary import TurnSummarised
from novaberg_gateway.domain.grounds import FORGOTTEN, in_words

EventT = TypeVar("EventT", bound=Event)

_MS = timedelta(milliseconds=1)


class Stage(Value):
    service: str
    handler: str
    start_ms: float
    """Since the turn was admitted."""
    ms: float
    engine: Engine | None = None
    fallback: bool = False
    """The language model failed, and the embedded reader stood in."""


class Explanation(Value):
    turn: int
    gruende: tuple[str, ...] = ()
    """In German, the main one first."""
    stages: tuple[Stage, ...]
    failed: tuple[str, ...] = ()
    withheld: bool = False
    """The user had the turn forgotten, so nothing below is told."""
    user: UserState | None = None
    nova: NovaState | None = None
    gebunden: tuple[AcuteObject, ...] = ()
    fakten: tuple[Fact, ...] = ()
    """What the reply could rest on, with the `zustand` that it had then."""
    ueberholt: tuple[UUID, ...] = ()
    """Those of the facts that have ended or were corrected since."""
    erinnerungen: tuple[Memory, ...] = ()
    quellen: tuple[int, ...] = ()
    """The turns that the reply comes from. Memories of other turns were only on her mind."""
    auftraege: tuple[Outcome, ...] = ()
    gelernt: tuple[Fact, ...] = ()
    verworfen: tuple[str, ...] = ()
    """For each statement that was not stored, the reason."""
    zurueckgehalten: tuple[str, ...] = ()
    """Sentences that the claim check kept out of the reply."""


def timings(turn: int, events: Sequence[Envelope]) -> Explanation:
    """The part that holds none of the user's words."""
    begun = next((e.recorded for e in events if isinstance(e.data, TurnAdmitted)), None)
    stages = [
        Stage(
            service=event.trace.service,
            handler=event.trace.handler,
            start_ms=round(max(0, (event.recorded - begun) / _MS - event.trace.ms), 1),
            ms=round(event.trace.ms, 1),
            engine=next((call.engine for call in event.trace.calls if call.engine), None),
            fallback=any(call.fallback for call in event.trace.calls),
        )
        for event in events
        if begun and event.trace and event.service != "gateway"
    ]
    settled = _first(events, TurnSettled)
    return Explanation(turn=turn, stages=tuple(stages), failed=settled.failed if settled else ())


def forgotten(turn: int, events: Sequence[Envelope]) -> Explanation:
    return timings(turn, events).model_copy(update={"withheld": True, "gruende": (FORGOTTEN,)})


def explain(turn: int, events: Sequence[Envelope]) -> Explanation:
    """As it was then. Pass it through `without_forgotten` before showing it."""
    results = [r for e in events if isinstance(e.data, FactOrderResult) for r in e.data.ergebnisse]
    told: dict[str, object] = {
        "gelernt": tuple(result.fact for result in results if result.fact),
        "verworfen": tuple(
            result.grund or result.ausgang
            for result in results
            if result.ausgang in ("verworfen", "mehrdeutig", "fehler")
        ),
    }
    if replied := _first(events, Replied):
        told |= {"user": replied.user, "nova": replied.nova, "quellen": replied.reply.quellen}
    if composed := _first(events, ReplyComposed):
        told["zurueckgehalten"] = composed.zurueckgehalten
    if situated := _first(events, Situated):
        briefing = situated.briefing
        cited = set(replied.reply.zitiert if replied else ())
        found = [fact for finding in briefing.befunde for fact in finding.facts]
        found += [fact for mappe in briefing.mappen for fact in mappe.facts if fact.id in cited]
        memories = [memory for finding in briefing.befunde for memory in finding.memories]
        told |= {
            "gebunden": tuple(
                thing.model_copy(update={"eigenschaften": ()})
                for thing in briefing.objekte
                if thing.entity
            ),
            "fakten": tuple({fact.id: fact for fact in found}.values()),
            "erinnerungen": tuple(
                {memory.id: memory for memory in (*memories, *briefing.recalled.memories)}.values()
            ),
            "auftraege": tuple(map(_as_told, briefing.ergebnis.auftraege)),
        }
    accepted = _first(events, InputAccepted)
    summary = _first(events, TurnSummarised) or TurnSummarised()
    told["gruende"] = in_words(
        replied,
        is_message=accepted is not None and isinstance(accepted.input, Message),
        has_learnt=bool(told["gelernt"] or summary.gelernt),
        has_refused=bool(told["verworfen"] or summary.verworfen),
    )
    return timings(turn, events).model_copy(update=told)


def without_forgotten(
    told: Explanation, facts: Sequence[Fact], entities: Mapping[UUID, Entity], withheld: set[int]
) -> Explanation:
    """`facts` and `entities` are those of the explanation that are still known, as of today."""
    today = {fact.id: fact for fact in facts}
    kept = {
        "fakten": tuple(as_then(fact, today[fact.id]) for fact in told.fakten if fact.id in today),
        "gelernt": tuple(as_then(f, today[f.id]) for f in told.gelernt if f.id in today),
        "ueberholt": superseded((*told.fakten, *told.gelernt), today),
        "gebunden": tuple(
            thing.model_copy(update={"entity": entity, "name": entity.anzeige})
            for thing in told.gebunden
            if thing.entity and (entity := entities.get(thing.entity.id))
        ),
        "erinnerungen": tuple(m for m in told.erinnerungen if m.turn not in withheld),
    }
    return told.model_copy(update=kept)


def _as_told(outcome: Outcome) -> Outcome:
    """Only what the reply said. The rest of a note or an entry may have been forgotten since."""
    return outcome.model_copy(update={"notizen": (), "anweisungen": (), "kalender": None})


def superseded(then: Iterable[Fact], today: Mapping[UUID, Fact]) -> tuple[UUID, ...]:
    held = (fact.id for fact in then if fact.zustand != "vorbei" and fact.id in today)
    return tuple(each for each in held if today[each].zustand == "vorbei")


def as_then(then: Fact, today: Fact) -> Fact:
    """With today's words, of which some may have been forgotten since."""
    return today.model_copy(update={"zustand": then.zustand})


def _first(events: Sequence[Envelope], kind: type[EventT]) -> EventT | None:
    return next((event.data for event in events if isinstance(event.data, kind)), None)
