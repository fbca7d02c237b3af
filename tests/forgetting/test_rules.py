"""Which words carry a thing, which sentences belong to it, and what a time points at."""

from datetime import timedelta

import pytest

from novaberg_german.forgetting.clues import clue_of, codes_in, holds, name_clue, role_clue
from novaberg_german.forgetting.echoes import Wording
from novaberg_german.forgetting.pieces import blanked, concerned, holding, pieces_of, tidied
from novaberg_german.forgetting.requests import numbers_in, period_of
from tests.support.mesh import MARCH


@pytest.mark.parametrize(
    ("clue", "text", "is_held"),
    [
        (clue_of("den Schulden"), "Meine Spielschulden drücken", True),
        (clue_of("dem Urologen"), "Urologe um 10", True),
        (clue_of("WLAN-Passwort"), "das Passwort fürs WLAN", True),
        (clue_of("Vaters Boot"), "Papas Boot leckt", True),
        (clue_of("dem Auto"), "der Automat klemmt", False),
        (clue_of("Toms Auto"), "Tom hat das Auto verkauft", True),
        (clue_of("dem Kurs"), "die Kur tat gut", False),
        (name_clue("Leon"), "Leons Rad", True),
        (name_clue("Leon"), "Leonie kommt", False),
        (role_clue("Bruder"), "Mein Bruder kommt", True),
        (role_clue("Bruder"), "Ollis Bruder und der Bruder von Kim", False),
    ],
)
def test_a_text_holds_a_clue(clue, text, is_held):
    assert holds(text, clue) is is_held


def test_a_password_is_a_code_and_a_year_or_a_sum_is_none():
    found = codes_in("Amsel47 und 0171555123, seit 2027, 1500 Euro, 10km, 18uhr")
    assert [clue.words for clue in found] == [("amsel47",), ("0171555123",)]


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Ich mag Tee. Ole hat gelogen. Er war gar nicht krank.", "Ich mag Tee. …"),
        ("Ole hat gelogen. Übrigens blüht die Linde.", "… Übrigens blüht die Linde."),
        ("Ole hat gelogen und ich backe Brot.", "… und ich backe Brot."),
        ("Am 3. Mai hat Ole gelogen. Na ja.", None),
    ],
)
def test_what_refers_to_a_sentence_goes_with_it(text, left):
    pieces = pieces_of(text)
    spans = concerned(pieces, holding(pieces, [name_clue("Ole")]))
    assert len(blanked(text, spans)) == len(text)
    assert (tidied(blanked(text, spans)) if spans else None) == left


def test_a_quotation_is_known_again_and_a_common_word_is_not():
    wording = Wording(["Gestern habe ich im Casino mein Erspartes verspielt. Danke!"])
    assert wording.is_repeated_in("Du schriebst: „… im Casino mein Erspartes verspielt.“")
    assert not wording.is_repeated_in("Danke! Gestern war das Casino zu.")


@pytest.mark.parametrize(
    ("when", "inside", "outside"),
    [
        ("gestern Abend", [-16, -13], [-25, -5]),
        ("heute Nacht", [-11, -15], [-2, -22]),
        ("heute Morgen", [-6], [-16, 0]),
        ("gestern", [-30, -16], [-2, -45]),
        ("im Februar", [-24 * 40], [-24 * 10]),
    ],
)
def test_a_time_is_the_period_in_which_it_was_said(when, inside, outside):
    start, end = period_of(when, MARCH, "Europe/Berlin")
    held = [h for h in (*inside, *outside) if start <= MARCH + timedelta(hours=h) < end]
    assert held == inside


@pytest.mark.parametrize(
    ("answer", "chosen"),
    [
        ("2", ({2}, False)),
        ("die erste und die dritte", ({1, 3}, False)),
        ("alle außer der ersten", ({1}, True)),
        ("alles", ({1, 2, 3}, False)),
        ("Ich habe 2 Katzen", (set(), False)),
    ],
)
def test_an_answer_chooses_by_number(answer, chosen):
    assert numbers_in(answer, 3) == chosen
