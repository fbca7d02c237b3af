"""Every formula against its file of reference, edge and random cases."""

import json
from pathlib import Path

import pytest
from pydantic_core import to_jsonable_python

from novaberg_contracts.ei_calc import Raum, Weighted
from novaberg_contracts.perception import Perception
from novaberg_ei_calc.domain.empathie import empathie
from novaberg_ei_calc.domain.gate import gate
from novaberg_ei_calc.domain.raum import move, ziel
from novaberg_ei_calc.domain.stil import profile_style, score, stil
from novaberg_ei_calc.domain.tuning import Tuning
from novaberg_ei_calc.domain.turns import Feeling, Turn
from novaberg_ei_calc.domain.vektor import vektor
from novaberg_ei_calc.domain.verlauf import verlauf

TUNING = Tuning()


def cases(name):
    lines = (Path(__file__).parent / "vectors" / f"{name}.jsonl").read_bytes().splitlines()
    return pytest.mark.parametrize(
        ("given", "expected"),
        [pytest.param(c["input"], c["expected"], id=c["id"]) for c in map(json.loads, lines)],
    )


def plain(result):
    """As JSON would hold it. Results are rounded, so even the numbers must match exactly."""
    return to_jsonable_python(result)


def history(turns, rolle, aktuell):
    return [Turn(**turn) for turn in turns], rolle, aktuell and Feeling(**aktuell), TUNING


@cases("verlauf")
def test_verlauf(given, expected):
    assert plain(verlauf(*history(**given))) == expected["verlauf"]


@cases("vektor")
def test_vektor(given, expected):
    assert plain(vektor(*history(**given))) == expected


@cases("stil")
def test_stil(given, expected):
    usual = profile_style(given["profil"] or "")

    assert plain(stil(map(score, given["texte"]), usual, TUNING)) == expected


@cases("gate")
def test_gate(given, expected):
    assert plain(gate(Perception(**given), given["regel_stil"], TUNING)) == expected


@cases("empathie")
def test_empathie(given, expected):
    own = [Weighted(**entry) for entry in given["nova_verlauf"]]

    assert plain(empathie(own, given["user_emotion"], given["user_arousal"], TUNING)) == expected


@cases("raum")
def test_raum(given, expected):
    target = ziel(Perception(**given))
    moved = move(Raum(**given), target, given["faktor"], TUNING)

    assert plain(moved) | {"ziel_tiefe": target.tiefe, "ziel_naehe": target.naehe} == expected
