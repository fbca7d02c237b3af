"""Episodic memory and profiles."""

from typing import Literal
from uuid import UUID

from pydantic import AwareDatetime

from novaberg_contracts.base import Event, Query, Value
from novaberg_contracts.timeline import When

Beobachter = Literal["user", "assistant"]


class Memory(Value):
    id: UUID
    inhalt: str
    beobachter: Beobachter
    gesagt: AwareDatetime
    turn: int
    gewicht: float
    emotion: str = "neutral"
    themen: tuple[str, ...] = ()
    entitaeten: tuple[UUID, ...] = ()
    grund: Literal["kurzzeit", "langzeit", "entitaet", "zeitraum", "offen", "gefragt"] = "langzeit"
    naehe: float = 0.0
    """The cosine to the question, where it was found by that."""
    pfad: tuple[UUID, ...] = ()
    """The memories through which spreading reached it."""
    zeit: When | None = None
    """The date that it speaks of. If that is a calendar entry's, this is the current one."""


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
    gesucht: str | None = None
    """What the user asks to be reminded of. Their own words on it have the reason `gefragt`."""
    nova_emotion: str = "neutral"
    wiedersehen: bool = False
    """The user is back after a pause: add a recent worry, with the reason `offen`."""


class ReadProfiles(Query[Recalled], type="gedaechtnis.profiles"):
    """The profiles alone."""


class ListMemories(Query[Recalled], type="gedaechtnis.list"):
    """A page of the memories that can still be recalled, newest first."""

    offset: int = 0
    limit: int = 50


class Labels(Value):
    emotion: str = "neutral"
    arousal: float = 0.2
    vektor: str = "plateau"
    modus: str = "alltag"
    sprach_stil: str = "neutral"
    beziehungs_dynamik: str = "neutral"
    tone: str = "sachlich"
    intentionen: tuple[str, ...] = ()
    gedaechtnistyp: str = "kurz"
    dimension: str = "kontext"


class Episode(Value):
    """What a short-term entry and a long-term node have in common."""

    id: UUID
    turn: int
    gesagt: AwareDatetime
    beobachter: Beobachter
    inhalt: str
    themen: tuple[str, ...] = ()
    entitaeten: tuple[UUID, ...] = ()
    entry_id: UUID | None = None
    zeit: When | None = None
    labels: Labels = Labels()


class EpisodeNoted(Event, type="gedaechtnis.episode_noted"):
    """A new entry of the short-term memory."""

    episode: Episode
    embedding: str
    """Half-precision floats, little-endian, in Base64."""
    salienz_eingang: float
    verfaellt: AwareDatetime


class Reinforcement(Value):
    id: UUID
    haeufigkeit: int
    verfaellt: AwareDatetime


class EpisodesReinforced(Event, type="gedaechtnis.episodes_reinforced"):
    entries: tuple[Reinforcement, ...]


class Edge(Value):
    von: UUID
    nach: UUID
    gewicht: float
    faktor: float
    tiefe: float
    schichten: int


class NodeWeight(Value):
    gewicht_roh: float
    basis: float
    haeufigkeit: int = 1
    verstaerkt_am: AwareDatetime


class EpisodePromoted(Event, type="gedaechtnis.episode_promoted"):
    """The entry became a long-term node with its own id, or strengthened the node `node_id`."""

    entry_id: UUID
    node_id: UUID
    weight: NodeWeight
    edges: tuple[Edge, ...] = ()


class MemoriesForgotten(Event, type="gedaechtnis.memories_forgotten"):
    """These entries and nodes are gone, and the profiles are blank."""

    ids: tuple[UUID, ...]


class TagsMerged(Event, type="gedaechtnis.tags_merged"):
    survivor: UUID
    retired: UUID


class MemoriesRetimed(Event, type="gedaechtnis.memories_retimed"):
    entry_id: UUID
    zeit: When


class Material(Value):
    """What one profile is distilled from, the weightiest first."""

    beobachter: Beobachter
    profil: str
    name: str | None
    genus: str | None = None
    episodes: tuple[Episode, ...] = ()
    texte: tuple[str, ...] = ()
    at: AwareDatetime


class DistillationDeferred(Event, type="gedaechtnis.distillation_deferred"):
    """The language model distils these beside the pair's next turns."""

    materials: tuple[Material, ...]
    forgettings: int
    """How often the pair had forgotten something by then. One more time voids the result."""


class ProfileText(Value):
    beobachter: Beobachter
    profil: str
    text: str


class ProfilesDistilled(Event, type="gedaechtnis.profiles_distilled"):
    texts: tuple[ProfileText, ...]
    deferred: bool = False


class GedaechtnisClosed(Event, type="gedaechtnis.closed"):
    next_due: AwareDatetime | None = None
