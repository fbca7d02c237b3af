"""How the conversation felt: message by message, and as a diary."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field, field_validator

from novaberg_contracts import Value
from novaberg_contracts.emotions import EMOTIONS, Emotion
from novaberg_contracts.gateway import Edit, Feeling
from novaberg_gateway.domain import diary
from novaberg_gateway.domain.calendar_fields import Day
from novaberg_gateway.domain.diary import Einheit, Period
from novaberg_gateway.domain.edits import EditOutcome
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.http.api.conversation import Before, TurnNumber
from novaberg_gateway.http.api.pair import COUNTED, Limit, LocalPair, Offset, OwnPair
from novaberg_gateway.store import feelings
from novaberg_gateway.store.feelings import Moment

router = APIRouter(prefix="/api", tags=["feelings"])


class Feelings(Value):
    moments: tuple[Moment, ...]
    more: bool
    emotions: dict[str, Emotion] = Field(default_factory=lambda: dict(EMOTIONS))
    """The canon, with each emotion's sector of the wheel."""


class Diary(Value):
    periods: tuple[Period, ...]
    frueher: date | None
    """The last day before them on which something was said."""
    emotions: dict[str, Emotion] = Field(default_factory=lambda: dict(EMOTIONS))


class Correction(BaseModel):
    emotion: str

    @field_validator("emotion")
    @classmethod
    def _is_in_the_canon(cls, emotion: str) -> str:
        if emotion not in EMOTIONS:
            raise ValueError(f"must be one of: {', '.join(EMOTIONS)}")
        return emotion


@router.get("/feelings")
async def read_feelings(pair: OwnPair, before: Before = None, limit: Limit = 40) -> Feelings:
    """Both sides' feelings at the newest messages, oldest first."""
    moments = await feelings.newest(pair.door.db, pair.address.pair, before, limit + 1)
    return Feelings(moments=tuple(moments[:limit][::-1]), more=len(moments) > limit)


@router.get("/diary")
async def read_diary(
    pair: LocalPair,
    einheit: Einheit = "tag",
    bis: Day | None = None,
    anzahl: Annotated[int, Query(ge=1, le=62)] = 30,
) -> Diary:
    """That many days, weeks or months up to `bis`, oldest first, the silent ones included."""
    db, own = pair.door.db, pair.address.pair
    spans = diary.spans(einheit, bis or pair.today, anzahl)
    messages = await feelings.between(db, own, spans[0][0], spans[-1][1])
    return Diary(
        periods=tuple(diary.period(*span, messages) for span in spans),
        frueher=await feelings.last_day_before(db, own, spans[0][0]),
    )


@router.get("/diary/{day}")
async def read_day(day: Day, pair: OwnPair, offset: Offset = 0, limit: Limit = 50) -> Feelings:
    """The messages of one day, oldest first."""
    moments = (await feelings.of_day(pair.door.db, pair.address.pair, day))[offset:]
    return Feelings(moments=tuple(moments[:limit]), more=len(moments) > limit)


@router.put("/turns/{turn}/feeling", dependencies=COUNTED)
async def correct_feeling(turn: TurnNumber, body: Correction, pair: OwnPair) -> EditOutcome:
    """It then counts so in the diary and the memory. Her reply of that time stays."""
    found = await feelings.newest(pair.door.db, pair.address.pair, turn + 1, 1)
    if not found or found[0].turn != turn:
        raise Refused("not_found", f"no feeling was read in turn {turn}; see /api/feelings")
    return await pair.edit(Edit(gefuehl=Feeling(turn=turn, emotion=body.emotion)))
