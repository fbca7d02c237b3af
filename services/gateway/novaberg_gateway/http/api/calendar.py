"""The calendar: its entries and their occurrences, and adding, moving or deleting them."""

from datetime import timedelta
from typing import Literal, Self
from uuid import UUID

from fastapi import APIRouter
from pydantic import BaseModel, model_validator

from novaberg_contracts import Value
from novaberg_contracts.auftraege import OrderForm
from novaberg_contracts.timeline import (
    CalendarCheck,
    CalendarForm,
    CheckCalendarOrder,
    Entries,
    ListAgenda,
    ListOccurrences,
)
from novaberg_gateway.domain.calendar_fields import Day, Rhythm, TimeFields, Vorkommen
from novaberg_gateway.domain.edits import EditOutcome
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.http.api.pair import (
    COUNTED,
    Limit,
    LocalPair,
    Name,
    Offset,
    OwnPair,
    Pair,
    Text,
)

router = APIRouter(prefix="/api", tags=["calendar"])

_OBJECTIONS = ("konflikt", "duplikat", "vergangen")
_A_MONTH, _A_YEAR = timedelta(days=30), timedelta(days=366)


class NewEntry(BaseModel):
    titel: Name
    zeit: Name | TimeFields
    """In German, as one would say it ("jeden Freitag um 9"), or in fields."""
    wiederholung: Rhythm | None = None
    typ: Literal["termin", "erinnerung", "deadline", "geburtstag", "jahrestag"] = "termin"
    details: Text | None = None

    @model_validator(mode="after")
    def _has_one_rhythm(self) -> Self:
        if self.wiederholung and isinstance(self.zeit, str):
            raise ValueError("`wiederholung` goes with fields; words name their own rhythm")
        return self


class Move(BaseModel):
    zeit: Name | TimeFields
    """In German ("Freitag um 9"), which keeps what it leaves out, or in fields."""
    vorkommen: Vorkommen | None = None
    """The start of the occurrence that gets this time; by default, of the next one."""
    umfang: Literal["einzeln", "serie"] = "serie"


class Title(BaseModel):
    titel: Name


class Preview(Value):
    ergebnis: CalendarCheck
    """It would be written if the `befund` is `ok`."""
    einwaende: tuple[CalendarCheck, ...] = ()
    """What she would ask about in the chat: a clash, a twin, or a time that is past."""


@router.get("/calendar")
async def list_entries(pair: OwnPair, offset: Offset = 0, limit: Limit = 50) -> Entries:
    """What is upcoming, and then what is past. A series stands at its next occurrence."""
    return await pair.ask(ListAgenda(offset=offset, limit=limit))


@router.get("/calendar/occurrences")
async def list_occurrences(
    pair: LocalPair, von: Day | None = None, bis: Day | None = None, offset: Offset = 0
) -> Entries:
    """Each occurrence that touches these days, by start. By default, 30 days from today."""
    von = von or pair.today
    bis = bis or von + _A_MONTH
    if not von <= bis <= von + _A_YEAR:
        raise Refused("bad_request", "`bis` must lie within a year from `von`")
    return await pair.ask(ListOccurrences(zone=pair.zone, von=von, bis=bis, offset=offset))


@router.post("/calendar/preview")
async def preview_entry(body: NewEntry, pair: LocalPair) -> Preview:
    """What adding it would do. Nothing is written."""
    return await _preview(pair, _creation(body, pair.zone))


@router.post("/calendar", dependencies=COUNTED)
async def add_entry(body: NewEntry, pair: LocalPair) -> EditOutcome:
    """It may overlap others. The same entry at the same time is not added twice."""
    form = _creation(body, pair.zone)
    # To accept a twin outright would let a repeated request through.
    accepted = tuple(check.befund for check in (await _preview(pair, form)).einwaende)
    return await _order(pair, form.model_copy(update={"akzeptiert": accepted}))


@router.post("/calendar/{entry_id}/time/preview")
async def preview_move(entry_id: UUID, body: Move, pair: LocalPair) -> Preview:
    """What the move would do. Nothing is written."""
    return await _preview(pair, _move(entry_id, body, pair.zone))


@router.put("/calendar/{entry_id}/time", dependencies=COUNTED)
async def move_entry(entry_id: UUID, body: Move, pair: LocalPair) -> EditOutcome:
    """It may overlap others."""
    form = _move(entry_id, body, pair.zone)
    return await _order(pair, form.model_copy(update={"akzeptiert": _OBJECTIONS}))


@router.put("/calendar/{entry_id}/title", dependencies=COUNTED)
async def rename_entry(entry_id: UUID, body: Title, pair: OwnPair) -> EditOutcome:
    form = CalendarForm(action="update", target_id=entry_id, titel=body.titel, umfang="serie")
    return await _order(pair, form)


@router.delete("/calendar/{entry_id}", dependencies=COUNTED)
async def delete_entry(
    entry_id: UUID, pair: OwnPair, vorkommen: Vorkommen | None = None
) -> EditOutcome:
    """All of it or, with the start of one occurrence, only that."""
    umfang: Literal["einzeln", "serie"] = "einzeln" if vorkommen else "serie"
    form = CalendarForm(action="delete", target_id=entry_id, vorkommen=vorkommen, umfang=umfang)
    return await _order(pair, form)


def _creation(body: NewEntry, zone: str) -> CalendarForm:
    form = CalendarForm(
        action="create", titel=body.titel, event_type=body.typ, details=body.details
    )
    if isinstance(body.zeit, TimeFields) and body.wiederholung:
        form = form.model_copy(update={"wiederholung": body.wiederholung.from_day(body.zeit.tag)})
    return _timed(form, body.zeit, zone)


def _move(entry_id: UUID, body: Move, zone: str) -> CalendarForm:
    form = CalendarForm(
        action="reschedule", target_id=entry_id, vorkommen=body.vorkommen, umfang=body.umfang
    )
    return _timed(form, body.zeit, zone)


def _timed(form: CalendarForm, zeit: str | TimeFields, zone: str) -> CalendarForm:
    given = {"zeitausdruck": zeit} if isinstance(zeit, str) else {"zeit": zeit.when(zone)}
    return form.model_copy(update=given)


async def _preview(pair: Pair, form: CalendarForm) -> Preview:
    """The calendar raises one objection at a time."""
    objections: list[CalendarCheck] = []
    while True:
        accepted = form.model_copy(update={"akzeptiert": tuple(o.befund for o in objections)})
        check = await pair.ask(CheckCalendarOrder(form=accepted, zone=pair.zone))
        if check.befund not in _OBJECTIONS or check.befund in accepted.akzeptiert:
            return Preview(ergebnis=check, einwaende=tuple(objections))
        objections.append(check)


async def _order(pair: Pair, form: CalendarForm) -> EditOutcome:
    return await pair.order(OrderForm(agent="timeline", action=form.action, kalender=form))
