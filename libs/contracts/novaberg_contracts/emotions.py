"""The canon of emotions, and of the other labels that describe an utterance."""

import logging
import tomllib
import unicodedata
from collections.abc import Mapping
from importlib.resources import files
from typing import Literal

from pydantic import BaseModel

Group = Literal["positiv", "neutral", "negativ"]

NEUTRAL = "neutral"
SECTORS = 8
OPPOSITE: Mapping[Group, Group] = {"positiv": "negativ", "negativ": "positiv"}

INTENTS = ("smalltalk", "knowledge", "personal", "task", "creative", "meta")
TONES = ("empathisch", "sachlich", "kreativ", "direkt")
BEZIEHUNGS_DYNAMIKEN = ("vertrauen", "distanz", "angriff", "hilfesuchend", "dankbar", "neutral")
MODI = (
    "fachgespraech",
    "philosophischer_austausch",
    "alltag",
    "arbeitsmodus",
    "emotional",
    "spielerisch",
    "lernmodus",
    "kreativ",
    "beratend",
    "berichtend",
)
SPRACH_STILE = ("locker", "formell", "fachlich", "emotional", "jugendlich", "neutral")
INTENTIONEN = (
    "emotionaler_ausdruck",
    "information_teilen",
    "information_erfragen",
    "recherche_vertiefen",
    "gemeinsam_eruieren",
    "reflexion",
    "smalltalk",
    "feedback_geben",
    "feedback_erfragen",
    "planung",
    "anweisung",
    "bestaetigung",
    "widerspruch",
    "abschluss",
    "hilferuf",
    "humor",
)

_ANLAESSE: dict[Group, str] = {
    "negativ": """
        krank sorge trauer vermissen streit unfair panne ueberlastet schlaflos muede verkatert
        misserfolg zaeh lampenfieber schuld zwiespalt geld bedrueckt bangen gemischt kritik
        gekraenkt verletzt schwer laestig""",
    "positiv": """
        erfolg entwarnung erleichtert fund genesung versoehnung verliebt schoene_zeit
        freude_gemacht vorfreude feierabend beistand ruehrend erledigt anschaffung heiter gut""",
    "neutral": "wunsch staunen abwarten neuanfang frueher essen unterwegs",
}
ANLAESSE: Mapping[str, Group] = {
    name: group for group, names in _ANLAESSE.items() for name in names.split()
}
"""The kinds of news to which a friend has something particular to say, each with its group."""
NOTFALL = "notfall"
"""The Anlass of a danger that is an accident or a sudden illness, and no wish to die."""


class Emotion(BaseModel, frozen=True, extra="forbid"):
    sector: int | None = None
    group: Group
    arousal: float
    decay: float = 0.0
    synonyms: tuple[str, ...] = ()


_CANON = tomllib.loads(files("novaberg_contracts").joinpath("emotions.toml").read_text("utf-8"))

EMOTIONS: Mapping[str, Emotion] = {name: Emotion(**row) for name, row in _CANON.items()}
"""Every canonical emotion by name, `neutral` included."""

_NAMES = {word: name for name, emotion in EMOTIONS.items() for word in (name, *emotion.synonyms)}
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})

log = logging.getLogger(__name__)


def fold_label(label: str) -> str:
    """Spell a label as the canon does: trimmed, lower-case, umlauts written out."""
    return unicodedata.normalize("NFC", label).strip().lower().translate(_UMLAUTS)


def canonical_emotion(label: str) -> str:
    """Resolve spelling and synonyms. An unknown label is reported and becomes `neutral`."""
    name = _NAMES.get(label) or _NAMES.get(fold_label(label))
    if name is None:
        # Cut short, since a model may have copied the user's words into the field.
        log.error("label outside the canon: emotion=%r", label[:24])
        return NEUTRAL
    return name


def sector_of(label: str) -> int | None:
    """The sector from 1 to 8, or None for `neutral`."""
    return EMOTIONS[canonical_emotion(label)].sector


def group_of(label: str) -> Group:
    return EMOTIONS[canonical_emotion(label)].group


def sector_distance(one: str, other: str) -> int | None:
    """Steps round the wheel between two emotions, 0 to 4, or None if either is `neutral`."""
    first, second = sector_of(one), sector_of(other)
    if first is None or second is None:
        return None
    steps = abs(first - second)
    return min(steps, SECTORS - steps)
