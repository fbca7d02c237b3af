import unicodedata
from collections import Counter

import pytest
from pydantic import ValidationError

from novaberg_contracts.emotions import EMOTIONS, canonical_emotion, sector_distance
from novaberg_ei_calc.domain.tuning import Tuning


def test_each_sector_holds_two_emotions_and_no_word_names_two():
    words = [word for name, emotion in EMOTIONS.items() for word in (name, *emotion.synonyms)]

    assert Counter(e.sector for e in EMOTIONS.values()) == {None: 1} | dict.fromkeys(range(1, 9), 2)
    assert len(words) == len(set(words))


@pytest.mark.parametrize("label", [" Ärger ", "GENERVT", unicodedata.normalize("NFD", "ärger")])
def test_spelling_and_synonyms_resolve_to_the_canon(label):
    assert canonical_emotion(label) == "aerger"


def test_an_unknown_label_is_reported_and_becomes_neutral(caplog):
    assert canonical_emotion("fernweh") == "neutral"
    [record] = caplog.records
    assert record.levelname == "ERROR"
    assert "emotion='fernweh'" in record.message


def test_distance_runs_the_short_way_round_the_wheel():
    others = ["begeisterung", "hoffnung", "wut", "traurigkeit", "neutral"]

    assert [sector_distance("freude", other) for other in others] == [0, 1, 2, 4, None]


@pytest.mark.parametrize(
    "setting", [{"gate_tone_neutral": 1.3}, {"verlauf_cap": 0}, {"gate_ton_weight": 0.2}]
)
def test_a_senseless_or_misspelt_setting_is_refused_by_name(setting):
    with pytest.raises(ValidationError, match=next(iter(setting))):
        Tuning(**setting)
