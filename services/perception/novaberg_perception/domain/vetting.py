"""Holds labels to the canon, whether a model, the heads or a script gave them."""

from collections.abc import Callable, Collection, Iterable, Mapping

from pydantic import JsonValue, ValidationError

from novaberg_contracts.emotions import (
    ANLAESSE,
    INTENTIONEN,
    MODI,
    NOTFALL,
    SPRACH_STILE,
    canonical_emotion,
    fold_label,
)
from novaberg_contracts.perception import Perception, Segment
from novaberg_german.text.names import fold
from novaberg_perception.domain.readings import DIMENSIONEN, Labels, Passage

Report = Callable[[str, JsonValue], None]
"""Takes the field and the value that could not be used."""

_DEFAULT = Perception()
_MOST_INTENTIONEN = 3
_LONGEST_THEMA = 5


def overridden(labels: Labels, override: Mapping[str, JsonValue], report: Report) -> Labels:
    """A script's labels replace the perceived ones, field by field."""
    if "emotion" in override:
        labels = labels.model_copy(update={"sicher": "gefuehl", "anlass": None})
    for field, value in override.items():
        try:
            labels = Labels.model_validate(labels.model_dump() | {field: value}, extra="forbid")
        except ValidationError:
            report("override", {field: value})
    return labels


def vet_labels(labels: Labels, report: Report) -> Perception:
    """Intent, tone and dynamic are kept even outside the canon: the gate reports those."""
    return Perception(
        emotion=canonical_emotion(labels.emotion),
        arousal=_DEFAULT.arousal if labels.arousal is None else labels.arousal,
        intent=fold_label(labels.intent),
        tone=fold_label(labels.tone),
        beziehungs_dynamik=fold_label(labels.beziehungs_dynamik),
        modus=_within("modus", labels.modus, MODI, report) or _DEFAULT.modus,
        sprach_stil=_within("sprach_stil", labels.sprach_stil, SPRACH_STILE, report) or "neutral",
        thema=" ".join(labels.thema.split()[:_LONGEST_THEMA]),
        salienz=_DEFAULT.salienz if labels.salienz is None else labels.salienz,
        intentionen=_intentionen(labels.intentionen, report),
        gefahr=labels.gefahr,
        sicher=labels.sicher,
        anlass=labels.anlass and _within("anlass", labels.anlass, (*ANLAESSE, NOTFALL), report),
    )


def vet_passages(passages: Iterable[Passage], report: Report) -> tuple[Segment, ...]:
    segments = (_segment(passage, report) for passage in passages)
    return tuple(segment for segment in segments if segment is not None)


def _segment(passage: Passage, report: Report) -> Segment | None:
    labels = passage.labels
    if labels.salienz is None:
        report("salienz", None)
        return None

    def was_said(words: str) -> bool:
        return bool(words.strip()) and fold(words) in fold(passage.text)

    return Segment(
        beobachter=passage.rolle,
        text=passage.text,
        inhalt=labels.inhalt.strip(),
        salienz=labels.salienz,
        themen=tuple(dict.fromkeys(filter(None, map(str.strip, labels.themen)))),
        emotion=canonical_emotion(labels.emotion),
        modus=_within("modus", labels.modus, MODI, report) or _DEFAULT.modus,
        namen=tuple(dict.fromkeys(filter(was_said, labels.namen))),
        zeitausdruck=labels.zeitausdruck if was_said(labels.zeitausdruck) else None,
        gedaechtnistyp="lang" if fold_label(labels.gedaechtnistyp) == "lang" else "kurz",
        dimension=_within("dimension", labels.dimension, DIMENSIONEN, report) or "kontext",
        intentionen=_intentionen(labels.intentionen, report),
    )


def _intentionen(labels: Iterable[str], report: Report) -> tuple[str, ...]:
    known = filter(None, (_within("intentionen", label, INTENTIONEN, report) for label in labels))
    return tuple(dict.fromkeys(known))[:_MOST_INTENTIONEN]


def _within(field: str, label: str, canon: Collection[str], report: Report) -> str | None:
    if fold_label(label) in canon:
        return fold_label(label)
    report(field, label)
    return None
