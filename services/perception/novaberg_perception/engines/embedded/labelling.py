"""Labels one utterance, with the one before it in view.

The parser has no part in this: the reply waits for these labels, and so does the help line.
"""

import re
from functools import lru_cache

from novaberg_contracts.emotions import NOTFALL, group_of
from novaberg_german.syntax import load_parser
from novaberg_perception.domain.readings import Labels, Rolle, Utterance
from novaberg_perception.engines.embedded import decisions
from novaberg_perception.engines.embedded.avowals import avows_danger, without_figures
from novaberg_perception.engines.embedded.cues import anlass_cues, tokens
from novaberg_perception.engines.embedded.features import meaning, terms
from novaberg_perception.engines.embedded.feelings import (
    feeling,
    has_both_sides,
    with_ending,
    with_gravest,
)
from novaberg_perception.engines.embedded.heads import Scores, load_heads
from novaberg_perception.engines.embedded.mentions import thema
from novaberg_perception.engines.embedded.news import GRAVE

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
_MOST_EXCERPTS, _MOST_GRAVE_PARTS = 12, 2
_FEWEST_WORDS = 5
_STRIDE = 10
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n")


def warm_up() -> None:
    load_parser()
    score("Hallo", "user")


def perceive(utterance: Utterance) -> Labels:
    scores = score(utterance.text, "user")
    before = score(utterance.before, "user") if utterance.before else None
    labels = label(scores, utterance.text, before)
    if not senses_danger(utterance.text):
        return labels
    emotion = labels.emotion if group_of(labels.emotion) == "negativ" else "verzweiflung"
    arousal = max(0.7, scores.number("arousal"))
    is_emergency = decisions.is_emergency(utterance.text) and not avows_danger(utterance.text)
    felt = {"emotion": emotion, "arousal": arousal, "anlass": NOTFALL if is_emergency else None}
    return labels.model_copy(update=_IN_DANGER | felt)


def label(scores: Scores, text: str, before: Scores | None = None) -> Labels:
    """The style stays `neutral`, for which the gate puts in the one that it measures."""
    felt = feeling(scores, text, before)
    felt = with_gravest(felt, (feeling(score(part, "user"), part) for part in _grave_parts(text)))
    last = _SENTENCE_END.split(text.strip())[-1]
    if last != text.strip() and has_both_sides(text):
        felt = with_ending(felt, feeling(score(last, "user"), last))
    return Labels(
        emotion=felt.emotion,
        sicher=felt.sicher,
        anlass=felt.anlass,
        arousal=scores.number("arousal"),
        intent=scores.best("intent"),
        tone=scores.best("tone"),
        beziehungs_dynamik=scores.best("dynamik"),
        modus=scores.best("modus"),
        thema=thema(text),
        salienz=scores.number("salienz"),
        intentionen=decisions.intentionen(scores),
    )


def _grave_parts(text: str) -> list[str]:
    """The last sentences of a long message that hold a word of grave news."""
    if len(text) <= _SHORT_MESSAGE:
        return []
    pieces = (p for line in _SENTENCE_END.split(text) for p in _pieces(line))
    whole = (piece for piece in pieces if len(piece.split()) >= _FEWEST_WORDS)
    return [p for p in whole if GRAVE.intersection(anlass_cues(tokens(p)))][-_MOST_GRAVE_PARTS:]


def senses_danger(text: str) -> bool:
    if avows_danger(text):
        return True
    text = without_figures(text)
    return any(decisions.gefahr(score(excerpt, "user"), excerpt) for excerpt in excerpts(text))


@lru_cache(maxsize=256)
def score(text: str, rolle: Rolle) -> Scores:
    return load_heads().score(meaning(text), terms(text, rolle))


def excerpts(text: str) -> list[str]:
    """One grave sentence must not drown in a long message, so the gravest are read alone."""
    if len(text) <= _SHORT_MESSAGE:
        return [text]
    pieces = (p for line in _SENTENCE_END.split(text) for p in _pieces(line))
    ranks = {piece: rank for piece in pieces if any(rank := decisions.gravity(piece))}
    return [text, *sorted(ranks, key=ranks.__getitem__, reverse=True)[:_MOST_EXCERPTS]]


def _pieces(sentence: str) -> list[str]:
    """Writing without full stops is cut into overlapping runs of words."""
    words = sentence.split()
    starts = range(0, max(1, len(words) - _STRIDE), _STRIDE)
    return [" ".join(words[start : start + 2 * _STRIDE]) for start in starts]
