"""Passages of what was said, their search, and the profiles."""

from typing import Literal
from uuid import UUID

from pydantic import AwareDatetime

from novaberg_contracts.base import Event, Query, Value
from novaberg_contracts.emotions import Group
from novaberg_contracts.imports import Quelle
from novaberg_contracts.segments import Mark, Named, TaggedSegment
from novaberg_contracts.timeline import When

Beobachter = Literal["user", "assistant"]
PassageArt = Literal["erzaehlt", "plan", "auftrag", "frage"]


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
    """The cosine to the message or, from a search, how likely it is to answer."""
    pfad: tuple[UUID, ...] = ()
    """The memories through which spreading reached it."""
    zeit: When | None = None
    """The date that it speaks of. If that is a calendar entry's, this is the current one."""
    art: PassageArt = "erzaehlt"
    marks: tuple[Mark, ...] = ()
    antwort: str | None = None
    """From a search: the words in it that come nearest to an answer."""
    quelle: Quelle | None = None
    """Where it was imported from."""


class FollowUp(Value):
    """Something weighty that the user has announced, and that is near or just over."""

    phase: Literal["vorher", "nachher"]
    memory: Memory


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
    follow_up: FollowUp | None = None


class Recall(Query[Recalled], type="gedaechtnis.recall"):
    """The turn's memories, those of the memory anchor included, and the profiles."""

    text: str
    zone: str
    entities: tuple[UUID, ...] = ()
    segments: tuple[TaggedSegment, ...] = ()
    """Of the text, which may itself announce something that is near."""
    nova_emotion: str = "neutral"
    wiedersehen: bool = False
    """The user is back after a pause: add a recent worry, with the reason `offen`."""


class Mood(Value):
    """How the messages of a period felt."""

    gut: int = 0
    schwer: int = 0
    neutral: int = 0


class Found(Value):
    passages: tuple[Memory, ...] = ()
    """Best first, whether or not they answer."""
    answers: tuple[Memory, ...] = ()
    """What she may quote, trimmed. After a change, the newest comes first."""
    mood: Mood | None = None
    complete: bool = True
    """False while earlier messages are still being read, so that asking again may find more."""


class Search(Query[Found], type="gedaechtnis.search"):
    """The user's passages on a question, or on any words."""

    text: str
    zone: str
    segments: tuple[TaggedSegment, ...] | None = None
    """Of the text, if it has been read already."""
    before: str = ""
    """The previous message, for a question that goes on from it."""
    namen: tuple[str, ...] = ()
    """Of those whom the message means, as the facts have them. They pick the contacts."""


class ReadProfiles(Query[Recalled], type="gedaechtnis.profiles"):
    """The profiles alone."""


class About(Value):
    """What an entity goes by in the user's words."""

    entity_id: UUID
    names: tuple[str, ...] = ()
    role: str | None = None
    """A word that means nobody else: "Mutter"."""
    namesakes: tuple[UUID, ...] = ()


class ListMemories(Query[Recalled], type="gedaechtnis.list"):
    """A page of the user's passages that meet every filter given, newest first."""

    offset: int = 0
    limit: int = 50
    suche: str = ""
    """Each of its words stands in the passage, if only as part of a longer one."""
    gefuehl: Group | None = None
    seit: AwareDatetime | None = None
    vor: AwareDatetime | None = None
    about: About | None = None
    kontakte: bool | None = None
    """Only the lines of imported contacts, or none of them."""


class FollowUps(Value):
    follow_ups: tuple[FollowUp, ...] = ()


class ListFollowUps(Query[FollowUps], type="gedaechtnis.follow_ups"):
    """What she has yet to ask about, by date. `vorher` is what is not over yet."""


class ReadPassages(Query[Recalled], type="gedaechtnis.passages"):
    """Those of the passages that are still kept."""

    ids: tuple[UUID, ...]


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


class Telling(Value):
    """Where a passage stands in the user's message, and how it was read."""

    start: int
    end: int
    art: PassageArt = "erzaehlt"
    marks: tuple[Mark, ...] = ()
    personen: tuple[Named, ...] = ()
    quelle: Quelle | None = None
    beim_fragen: bool = False
    """Its message asked something, so it may only say why."""


class Episode(Value):
    """A passage. Whether it is in the short- or the long-term memory is a state of it."""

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
    telling: Telling | None = None
    """None for what is never an answer, such as her own lines."""


class EpisodeNoted(Event, type="gedaechtnis.episode_noted"):
    """A new passage, or a new reading of one. It is short-term until `verfaellt`."""

    episode: Episode
    embedding: str
    """Signed bytes in Base64. Format 1 has half-precision floats, little-endian."""
    salienz_eingang: float
    verfaellt: AwareDatetime


class EpisodesImported(Event, type="gedaechtnis.episodes_imported"):
    noted: tuple[EpisodeNoted, ...]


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
    links: tuple[tuple[UUID, float, float, float, float, int], ...] = ()
    """In the archive, each for two edges: the other node, the weight to it and from it, `faktor`,
    `tiefe` and `schichten`."""

    @property
    def all_edges(self) -> tuple[Edge, ...]:
        unfolded = (
            Edge(von=von, nach=nach, gewicht=gewicht, faktor=faktor, tiefe=tiefe, schichten=count)
            for other, out, back, faktor, tiefe, count in self.links
            for von, nach, gewicht in ((self.node_id, other, out), (other, self.node_id, back))
        )
        return (*self.edges, *unfolded)

    def lasting(self) -> "EpisodePromoted":
        links = tuple(
            (out.nach, out.gewicht, back.gewicht, out.faktor, out.tiefe, out.schichten)
            for out, back in zip(self.edges[::2], self.edges[1::2], strict=False)
        )
        folded = self.model_copy(update={"edges": (), "links": links})
        return folded if folded.all_edges == self.all_edges else self


class MemoriesForgotten(Event, type="gedaechtnis.memories_forgotten"):
    """These passages are gone. With any, or any turn, the profiles are to be distilled anew."""

    ids: tuple[UUID, ...]
    turns: tuple[int, ...] = ()
    """Those that lost words. Their other passages lose their topics, which may name them."""


class PlansAdvanced(Event, type="gedaechtnis.plans_advanced"):
    """She has wished luck for these passages, or they need no word from her any more."""

    ids: tuple[UUID, ...]
    stand: Literal["gewuenscht", "erledigt", "hinfaellig"]


class Outdated(Value):
    """A value that a turn told, and that the facts no longer hold."""

    turn: int
    wert: str
    zurueckgenommen: bool = False
    """The write was undone, so nothing of the sentences with the value holds."""
    gilt_wieder: bool = False
    """What had outdated it was undone."""


class ValuesOutdated(Event, type="gedaechtnis.values_outdated"):
    values: tuple[Outdated, ...]


class TurnLeftUnread(Event, type="gedaechtnis.turn_left_unread"):
    """A service failed, so the turn's passages are to be cut from the transcript."""


class BacklogRead(Event, type="gedaechtnis.backlog_read"):
    turns: tuple[int, ...]
    requests: tuple[int, ...] = ()
    """The turns read so far that ask to forget something which may still be unread."""


class PassagesRelabelled(Event, type="gedaechtnis.passages_relabelled"):
    """The user's passages of that turn took the feeling that the user named."""

    turn: int
    emotion: str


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


class DistillationDeferred(Event, type="gedaechtnis.distillation_deferred", lasts=False):
    """The language model distils these beside the pair's next turns."""

    materials: tuple[Material, ...]
    forgettings: int
    """How often the pair had forgotten something by then. One more time voids the result."""


class ProfileText(Value):
    beobachter: Beobachter
    profil: str
    text: str


class ProfilesDistilled(Event, type="gedaechtnis.profiles_distilled", lasts=False):
    texts: tuple[ProfileText, ...]
    deferred: bool = False


class GedaechtnisClosed(Event, type="gedaechtnis.closed"):
    next_due: AwareDatetime | None = None
    keeps_all: bool = False
    """False in format 1, which kept only what was salient. Such a turn is read anew."""

    def lasting(self) -> "GedaechtnisClosed | None":
        return None if self.keeps_all else GedaechtnisClosed()
