"""Reads the model-written sentences.

A line `# key=value ...` labels the lines under it. A line with `{one|other}` is a frame, of
which a seeded sample of fillings is taken.
"""

import random
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from novaberg_contracts import emotions
from novaberg_perception.domain.readings import Rolle
from novaberg_perception.engines.embedded.news import NO_ANLASS

CHOICES = {
    "emotion": tuple(emotions.EMOTIONS),
    "intent": emotions.INTENTS,
    "tone": emotions.TONES,
    "dynamik": emotions.BEZIEHUNGS_DYNAMIKEN,
    "modus": emotions.MODI,
    "intentionen": emotions.INTENTIONEN,
    "gefahr": ("nein", "ja"),
    "anlass": (NO_ANLASS, *emotions.ANLAESSE),
}
NUMBERS = ("arousal", "salienz")

_SLOT = re.compile(r"\{(.*?)\}")
_FILLINGS = 20
_UNLABELLED = "offen"
_IMPLIED_DYNAMIK = {"dankbarkeit": "dankbar", "verzweiflung": "hilfesuchend"}


@dataclass(frozen=True)
class Example:
    text: str
    line: str
    """What it was made from. Fillings of one frame must stay on one side of a validation."""
    rolle: Rolle
    labels: Mapping[str, str]
    implied: Mapping[str, str]
    """Labels that follow from the emotion by rule of thumb. They weigh less."""


def read_corpus(folder: Path = Path(__file__).parent) -> list[Example]:
    examples = (example for path in sorted(folder.glob("*/*.txt")) for example in _read(path))
    return list({example.text: example for example in examples}.values())


def _read(path: Path) -> Iterator[Example]:
    labels: dict[str, str] = {}
    for line in path.read_text("utf-8").splitlines():
        if line.startswith("#"):
            labels = {"gefahr": "nein"} | dict(pair.split("=") for pair in line[1:].split())
            labels = {key: value for key, value in labels.items() if value != _UNLABELLED}
            _check(labels, path)
        elif line.strip():
            rolle: Rolle = "assistant" if labels.get("rolle") == "assistant" else "user"
            for text in _fillings(line):
                yield Example(text, line, rolle, labels, _implied(labels))


def _fillings(line: str) -> list[str]:
    choose = random.Random(line).choice
    filled = (_SLOT.sub(lambda slot: choose(slot[1].split("|")), line) for _ in range(_FILLINGS))
    return sorted({" ".join(text.split()) for text in filled})


def _check(labels: Mapping[str, str], path: Path) -> None:
    for key, value in labels.items():
        if key not in ("rolle", *NUMBERS) and not set(value.split(",")) <= {*CHOICES.get(key, ())}:
            raise ValueError(f"{path}: {key}={value} is outside the canon")


def _implied(labels: Mapping[str, str]) -> dict[str, str]:
    """Without these, the other heads would never see someone telling how they feel."""
    name = labels.get("emotion", "").partition(",")[0]
    if not name:
        return {}
    if name == emotions.NEUTRAL:
        return {"tone": "sachlich", "dynamik": "neutral", "anlass": NO_ANLASS}
    emotion, arousal = emotions.EMOTIONS[name], float(labels["arousal"])
    if name in ("neugierig", "verwundert"):
        return {"tone": "sachlich", "dynamik": "neutral", "salienz": "0.4"}
    grave = emotion.sector == 5
    return {
        "intent": "personal",
        "tone": "empathisch",
        "dynamik": _IMPLIED_DYNAMIK.get(name, "neutral"),
        "modus": "emotional" if grave or arousal >= 0.6 else "alltag",
        "intentionen": "emotionaler_ausdruck,information_teilen",
        "salienz": str(min(1.0, 0.3 + 0.55 * arousal + 0.2 * grave)),
    }
