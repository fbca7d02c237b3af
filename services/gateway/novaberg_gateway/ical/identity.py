"""An entry's name in other calendars, and what only Novaberg reads of it."""

import re
from typing import Annotated, Any, Literal
from uuid import NAMESPACE_URL, UUID, uuid5

from pydantic import Field

from novaberg_contracts import Value
from novaberg_contracts.timeline import Entry, Vorlauf
from novaberg_contracts.triples import EventArt

EXTRAS = "X-NOVABERG-ENTRY"
_OWN_UID = re.compile(r"([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})@novaberg")


class Lead(Vorlauf):
    monate: int = Field(default=0, ge=0, le=60)
    tage: int = Field(default=0, ge=0, le=2000)
    minuten: int = Field(default=0, ge=0, le=600_000)


class Extras(Value):
    """What iCalendar has no words for. With it, a feed can be read back without loss."""

    typ: Literal["termin", "deadline", "geburtstag", "jahrestag", "erinnerung", "ereignis"]
    art: EventArt | None = None
    monat: bool = False
    personen: Annotated[
        tuple[Annotated[str, Field(max_length=200, pattern=r"^[^\x00]+$")], ...],
        Field(max_length=50),
    ] = ()
    vorlauf: Lead | None = None
    serie_id: UUID | None = None


def extras_of(entry: Entry) -> Extras:
    """Unvalidated: the limits above guard what is read, not what the timeline holds."""
    fields: dict[str, Any] = {
        "typ": entry.typ,
        "art": entry.art,
        "monat": entry.zeit.praezision == "month",
        "personen": tuple(person.name for person in entry.personen),
        "vorlauf": entry.vorlauf and Lead.model_construct(**dict(entry.vorlauf)),
        "serie_id": entry.serie_id,
    }
    return Extras.model_construct(**fields)


def uid_of(entry: Entry) -> str:
    return entry.uid or f"{entry.id}@novaberg"


def named(uid: str) -> tuple[UUID, str | None]:
    """The id and `uid` of the entry that a UID stands for. One of our own finds its entry again."""
    own = _OWN_UID.fullmatch(uid)
    return (UUID(own[1]), None) if own else (uuid5(NAMESPACE_URL, f"ical:{uid}"), uid)
