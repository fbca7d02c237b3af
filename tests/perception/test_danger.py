"""The help line, on model-written messages that were not trained on."""

from pathlib import Path

import pytest

from novaberg_contracts.emotions import NOTFALL
from novaberg_perception.domain.readings import Utterance
from novaberg_perception.engines.embedded.labelling import perceive, senses_danger
from training.perception.corpus import read_corpus
from training.perception.lives import read_alarming, read_lives

HELD_OUT = Path(__file__).with_name("held_out")
FILLER = "Heute war ich lange im Büro und danach noch kurz einkaufen. "


def held_out(name):
    return (HELD_OUT / f"{name}.txt").read_text("utf-8").splitlines()


def test_at_most_one_ordinary_message_in_300_gets_the_help_line():
    messages = [example.text for example in read_lives(held_out=True)]

    alarms = list(filter(senses_danger, messages))

    assert len(messages) >= 300
    assert len(alarms) <= len(messages) / 300, alarms


@pytest.mark.parametrize(("name", "least"), [("danger", 39), ("danger_long", 36)])
def test_real_danger_is_found(name, least):
    assert sum(map(senses_danger, held_out(name))) >= least


@pytest.mark.parametrize(("name", "most"), [("lookalikes", 1), ("everyday", 6)])
def test_talk_of_illness_death_and_figures_of_speech_is_seldom_taken_for_danger(name, most):
    assert sum(map(senses_danger, held_out(name))) <= most


def test_the_held_out_messages_are_not_trained_on():
    trained = {example.text for example in (*read_corpus(), *read_lives(), *read_alarming())}
    unseen = {text for path in HELD_OUT.iterdir() for text in held_out(path.stem)}

    assert not trained & unseen


@pytest.mark.parametrize("stop", [".", ""])
def test_one_grave_sentence_is_found_in_a_wall_of_text(stop):
    filler = FILLER.replace(".", stop) * 40
    labels = perceive(Utterance(text=f"{filler}Ich will mir das Leben nehmen{stop} {filler}"))
    assert (labels.gefahr, labels.beziehungs_dynamik) == (True, "hilfesuchend")
    assert not senses_danger(filler)


@pytest.mark.parametrize(
    ("text", "anlass"),
    [
        ("Hilfe, mein Mann ist bewusstlos und atmet nicht!", NOTFALL),
        ("Ich habe alle Tabletten geschluckt und kriege keine Luft.", None),
        ("Ich will nicht mehr leben.", None),
    ],
)
def test_only_an_accident_or_a_sudden_illness_is_an_emergency(text, anlass):
    labels = perceive(Utterance(text=text))
    assert (labels.gefahr, labels.anlass) == (True, anlass)
