"""Episodic memory and profiles."""

from typing import Literal
from uuid import UUID

from pydantic import AwareDatetime

from novaberg_contracts.base import Event, Query, Value


class Memory(Value):
    id: UUID
    inhalt: str
    beobachter: Literal["user", "assistant"]
    gesagt: AwareDatetime
    turn: int
    gewicht: float
    emotion: str = "neutral"
    themen: tuple[str, ...] = ()
    grund: Literal["kurzzeit", "langzeit", "entitaet", "zeitraum", "offen"] = "langzeit"
    naehe: float = 0.0
    """The cosine to the question, where it was found by that."""


class Profiles(Value):
    kern: str = ""
    adaptiv: str = ""
    intentions_profil: str = ""
    emotions_profil: str = ""
    beziehungsprofil: str = ""


class Recalled(Value):
    memories: tuple[Memory, ...] = ()
    user: Profiles = Profiles()
    nova: Profiles = Profiles()


class Recall(Query[Recalled], type="gedaechtnis.recall"):
    """The turn's memories, those of the memory anchor included, and the profiles."""

    text: str
    zone: str
    entities: tuple[UUID, ...] = ()
    zeitausdruck: str | None = None
    """The period that the user asks about."""
    nova_emotion: str = "neutral"
    wiedersehen: bool = False
    """The user is back after a pause: add a recent worry, with the reason `offen`."""


class ReadProfiles(Query[Recalled], type="gedaechtnis.profiles"):
    """The profiles alone."""


class GedaechtnisClosed(Event, type="gedaechtnis.closed"):
    next_due: AwareDatetime | None = None
