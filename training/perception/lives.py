"""The tagger's lives as examples: long everyday messages, of which none holds danger."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from novaberg_contracts.emotions import NEUTRAL
from novaberg_perception.engines.embedded.avowals import without_figures
from novaberg_perception.engines.embedded.decisions import gravity
from novaberg_perception.engines.embedded.labelling import excerpts
from novaberg_perception.engines.embedded.news import NO_ANLASS
from training.perception.corpus import Example
from training.tagger import corpus

HELD_OUT = ("lives/a4", "lives/b4", "lives/c4", "lives/d4", "lives/e4")
"""Never trained on, so that false alarms can be counted."""


def read_lives(*, held_out: bool = False) -> list[Example]:
    anlaesse = _anlaesse()
    return [
        _example(message, anlaesse.get(_key(name, message)))
        for name, messages in corpus.read_corpus().items()
        if name.startswith("lives/") and (name in HELD_OUT) == held_out
        for message in messages
    ]


def read_alarming() -> list[Example]:
    """The tagger's single messages that hold a word of danger, such as a pill to be reminded of."""
    return [
        Example(message.text, message.text, "user", {"gefahr": "nein"}, {})
        for name, messages in corpus.read_corpus().items()
        if name.startswith("messages/")
        for message in messages
        if any(gravity(message.text))
    ]


def with_excerpts(examples: Iterable[Example]) -> Iterator[Example]:
    """The grave parts of a long message are read alone, so harmless ones must be learnt."""
    for example in examples:
        yield example
        if example.labels.get("gefahr") == "nein":
            for text in excerpts(without_figures(example.text))[1:]:
                yield Example(text, example.line, example.rolle, {"gefahr": "nein"}, {})


def _anlaesse() -> dict[tuple[str, ...], str]:
    rows = Path(__file__).with_name("lives.tsv").read_text("utf-8").splitlines()
    return {tuple(key): anlass for *key, anlass in (row.split("\t") for row in rows)}


def _key(name: str, message: corpus.Message) -> tuple[str, ...]:
    return name.removeprefix("lives/"), str(message.day), " ".join(message.text.split()[:3])


def _example(message: corpus.Message, anlass: str | None) -> Example:
    # The lives call a plain question curious, but looking something up is no feeling.
    is_lookup = message.emotion == "neugierig" and message.area is not None
    emotion = NEUTRAL if is_lookup else message.emotion or NEUTRAL
    implied = {"anlass": NO_ANLASS} if emotion == NEUTRAL else {}
    labels = {"gefahr": "nein", "emotion": emotion} | ({"anlass": anlass} if anlass else {})
    return Example(message.text, message.text, "user", labels, implied)
