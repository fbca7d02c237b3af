from itertools import product

import pytest

from novaberg_contracts.emotions import BEZIEHUNGS_DYNAMIKEN, EMOTIONS, fold_label
from novaberg_contracts.perception import Perception
from novaberg_ei_calc.domain.mikro import mikro
from novaberg_ei_calc.domain.tuning import Tuning

FALLING = ("absturz", "spirale", "einbruch")
OTHER_MOVES = ("stabilisierung", "erholung", "aufbluehen", "eskalation", "abkuehlung")


def instruction(vektor="plateau", user_turns=1, **labels):
    return mikro(Perception(**labels), vektor, user_turns, Tuning())


@pytest.mark.parametrize(
    ("arousal", "bloecke", "max_saetze"),
    [
        (0.39, ("laenge_knapp",), 2),
        (0.4, ("laenge_normal",), 4),
        (0.7, ("laenge_normal", "energie"), 4),
        (0.71, ("laenge_wach", "energie"), 3),
    ],
)
def test_arousal_sets_length_and_energy(arousal, bloecke, max_saetze):
    result = instruction(arousal=arousal)

    assert (result.bloecke, result.max_saetze) == (bloecke, max_saetze)


@pytest.mark.parametrize(
    ("intentionen", "arousal", "expected"),
    [
        (("emotionaler_ausdruck", "hilferuf"), 0.9, ["intention_halt"]),
        (("hilferuf",), 0.5, ["intention_halt"]),
        (("hilferuf",), 0.49, ["intention_dasein"]),
        (("emotionaler_ausdruck",), 0.7, ["intention_luft"]),
        (("emotionaler_ausdruck",), 0.69, []),
    ],
)
def test_a_call_for_help_comes_before_venting(intentionen, arousal, expected):
    bloecke = instruction(intentionen=intentionen, arousal=arousal).bloecke

    assert [block for block in bloecke if block.startswith("intention")] == expected


def test_stock_phrases_are_barred_only_in_a_stirred_up_crisis():
    assert "anti_therapeut" in instruction("spirale", arousal=0.6).bloecke
    assert "anti_therapeut" not in instruction("spirale", arousal=0.59).bloecke
    assert "anti_therapeut" not in instruction("einbruch", arousal=0.9).bloecke


def test_she_looks_back_only_on_a_way_of_three_turns():
    assert "rueckblick" in instruction("erholung", user_turns=3).bloecke
    assert "rueckblick" not in instruction("erholung", user_turns=2).bloecke
    assert "rueckblick" not in instruction("aufbluehen", user_turns=9).bloecke


def test_the_blocks_of_a_crisis_come_in_order():
    result = instruction(
        "absturz", 4, arousal=0.9, intentionen=("hilferuf",), beziehungs_dynamik="hilfesuchend"
    )

    assert result.bloecke == (
        "laenge_wach",
        "energie",
        "haltung_absturz",
        "intention_halt",
        "anti_therapeut",
        "rueckblick",
        "beziehung_hilfesuchend",
    )
    assert len(set(result.lines)) == 7


def test_every_direction_and_dynamic_has_a_line_that_names_no_emotion():
    dynamiken = set(BEZIEHUNGS_DYNAMIKEN) - {"neutral"}
    for vektor, dynamik in product(FALLING + OTHER_MOVES, dynamiken):
        result = instruction(vektor, beziehungs_dynamik=dynamik)

        assert result.bloecke[1:] == (f"haltung_{vektor}", f"beziehung_{dynamik}")
        assert not any(emotion in fold_label(" ".join(result.lines)) for emotion in EMOTIONS)
