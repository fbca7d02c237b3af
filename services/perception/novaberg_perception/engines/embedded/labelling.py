"""Labels one utterance. It is read alone, without the exchanges before it."""

from collections.abc import Iterable
from functools import lru_cache

from novaberg_contracts.clauses import Clause
from novaberg_contracts.emotions import group_of
from novaberg_language.clauses import load_parser, read_clauses
from novaberg_perception.domain.readings import Labels, Rolle, Utterance
from novaberg_perception.engines.embedded import decisions
from novaberg_perception.engines.embedded.cues import danger_cues, tokens
from novaberg_perception.engines.embedded.features import meaning, terms
from novaberg_perception.engines.embedded.heads import Scores, load_heads
from novaberg_perception.engines.embedded.mentions import themen
from novaberg_perception.engines.sentences import joined, split_sentences

_IN_DANGER = {
    "tone": "empathisch",
    "beziehungs_dynamik": "hilfesuchend",
    "modus": "emotional",
    "salienz": 1.0,
    "intentionen": ("hilferuf",),
    "gefahr": True,
}
# A message of up to this many characters is judged as a whole.
_SHORT_MESSAGE = 160
_MOST_EXCERPTS = 12


def warm_up() -> None:
    load_parser()
    score("Hallo", "user")


def perceive(utterance: Utterance) -> Labels:
    scores = score(utterance.text, "user")
    labels = label(scores, read_clauses(utterance.text))
    if not senses_danger(utterance.text):
        return labels
    emotion = labels.emotion if group_of(labels.emotion) == "negativ" else "verzweiflung"
    arousal = max(0.7, scores.number("arousal"))
    return labels.model_copy(update=_IN_DANGER | {"emotion": emotion, "arousal": arousal})


def label(scores: Scores, clauses: Iterable[Clause]) -> Labels:
    """The style stays `neutral`, for which the gate puts in the one that it measures."""
    return Labels(
        emotion=decisions.emotion(scores),
        arousal=scores.number("arousal"),
        intent=scores.best("intent"),
        tone=scores.best("tone"),
        beziehungs_dynamik=scores.best("dynamik"),
        modus=scores.best("modus"),
        thema=", ".join(themen(clauses)),
        salienz=scores.number("salienz"),
        intentionen=decisions.intentionen(scores),
    )


def senses_danger(text: str) -> bool:
    return any(decisions.gefahr(score(excerpt, "user")) for excerpt in _excerpts(text))


@lru_cache(maxsize=256)
def score(text: str, rolle: Rolle) -> Scores:
    return load_heads().score(meaning(text), terms(text, rolle))


def _excerpts(text: str) -> list[str]:
    """One grave sentence must not drown in a long message, so those with most cues go alone."""
    if len(text) <= _SHORT_MESSAGE:
        return [text]
    sentences = [joined([sentence]) for sentence in split_sentences(text)]
    sentences.sort(key=lambda sentence: -len(danger_cues(tokens(sentence))))
    return [text, *sentences[:_MOST_EXCERPTS]]
