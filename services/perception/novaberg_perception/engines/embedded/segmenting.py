"""Cuts an exchange into passages. It cannot rephrase, so a passage is its own summary."""

import math

from novaberg_contracts.emotions import NEUTRAL
from novaberg_german.times import find_times
from novaberg_models.encoder import encode
from novaberg_perception.domain.readings import (
    Labels,
    Passage,
    PassageLabels,
    Rolle,
    Segmentation,
    Turn,
)
from novaberg_perception.engines.embedded.labelling import label, score
from novaberg_perception.engines.embedded.mentions import namen, themen
from novaberg_perception.engines.sentences import Sentence, joined, split_sentences

_SENTENCES_A_PASSAGE = 2
_MOST_PASSAGES = 12
_SAME_TOPIC = 0.35
_LASTING, _WEIGHTY, _STIRRING = 0.7, 0.6, 0.7
_DIMENSION_OF_MODUS = {
    "fachgespraech": "kognition",
    "lernmodus": "kognition",
    "philosophischer_austausch": "werte",
    "kreativ": "interessen",
}


def segment(turn: Turn) -> Segmentation:
    # What she quotes is stored already, so such a reply leaves no passage.
    own = "" if "„" in turn.reply else turn.reply
    said: dict[Rolle, str] = {"user": turn.text, "assistant": own}
    passages = tuple(
        _passage(group, rolle)
        for rolle, text in said.items()
        for group in _groups(split_sentences(text), rolle)
    )
    reply = label(score(turn.reply.strip(), "assistant"), turn.reply)
    return Segmentation(passages=passages, reply=reply)


def _groups(sentences: list[Sentence], rolle: Rolle) -> list[list[Sentence]]:
    """A reply keeps to one topic, and a wall of text is cut evenly to bound the work."""
    if rolle == "assistant" or len(sentences) > _MOST_PASSAGES:
        size = max(_SENTENCES_A_PASSAGE, math.ceil(len(sentences) / _MOST_PASSAGES))
        return [sentences[start : start + size] for start in range(0, len(sentences), size)]
    groups: list[list[Sentence]] = []
    for sentence in sentences:
        if groups and len(groups[-1]) < _SENTENCES_A_PASSAGE and _goes_on(groups[-1][-1], sentence):
            groups[-1].append(sentence)
        else:
            groups.append([sentence])
    return groups


def _goes_on(before: Sentence, sentence: Sentence) -> bool:
    """Whether it leans on the sentence before: by a pronoun, a lack of nouns, or its meaning."""
    subject = sentence.clauses[0].subject
    if not themen(sentence.clauses) or (subject and subject.head in ("er", "sie", "das")):
        return True
    one, other = encode([joined([before]), joined([sentence])])
    return float(one @ other) >= _SAME_TOPIC


def _passage(sentences: list[Sentence], rolle: Rolle) -> Passage:
    text = joined(sentences)
    clauses = [clause for sentence in sentences for clause in sentence.clauses]
    scores = score(text, rolle)
    labels, names, salienz = label(scores, text), namen(clauses), scores.number("salienz")
    if labels.sicher == "nichts" and labels.anlass in (None, "kritik"):
        # Weeks later, a guessed feeling would come back as a worry or a bad month.
        labels = labels.model_copy(update={"emotion": NEUTRAL})
    if rolle == "user" and names and "information_teilen" in labels.intentionen:
        # News of a named person or place always lasts.
        salienz = max(salienz, _LASTING)
    is_stirring = labels.emotion != NEUTRAL and scores.number("arousal") >= _STIRRING
    if rolle == "user" and is_stirring and salienz >= _WEIGHTY:
        # The head pulls its ratings towards the middle, so that a bad day would fade in two weeks.
        salienz = max(salienz, _LASTING)
    return Passage(
        rolle=rolle,
        text=text,
        labels=PassageLabels(
            inhalt=text,
            salienz=salienz,
            themen=themen(clauses),
            emotion=labels.emotion,
            modus=labels.modus,
            namen=names,
            zeitausdruck=next((text[span.start : span.end] for span in find_times(text)), ""),
            gedaechtnistyp="lang" if salienz >= _LASTING else "kurz",
            dimension=_dimension(labels),
            intentionen=labels.intentionen,
        ),
    )


def _dimension(labels: Labels) -> str:
    if labels.intent == "meta":
        return "kommunikation"
    if labels.emotion in ("begeisterung", "neugierig"):
        return "interessen"
    plain = "kontext" if labels.emotion == NEUTRAL else "emotion"
    return _DIMENSION_OF_MODUS.get(labels.modus, plain)
