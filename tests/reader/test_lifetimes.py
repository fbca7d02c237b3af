"""The rules for births, ages and deaths, on segments labelled as in the tagger's corpus."""

import re

import pytest

from novaberg_contracts.derivation import Derivation, DerivationRequest
from novaberg_contracts.segments import Span, TaggedSegment
from novaberg_german.meaning.lifetimes.ages import told_age
from novaberg_german.meaning.lifetimes.reading import with_lifetimes
from novaberg_german.meaning.reference.referents import label
from tests.support.mesh import MARCH


def candidates(labelled):
    """Segments are parted by " | "."""
    text, segments = "", []
    for line in labelled.split(" | "):
        labels, _, rest = line.partition(" ")
        act, *marks = labels.split("+")
        start, spans = len(text), []
        for kind, words, plain in re.findall(r"\[(\w+) ([^\]]+)\]|([^\[]+)", rest):
            spans += [Span(kind=kind, start=len(text), end=len(text + words))] if kind else []
            text += words or plain
        segments.append(
            TaggedSegment(start=start, end=len(text), act=act, marks=marks, spans=spans)
        )
        text += " "
    request = DerivationRequest(text=text, at=MARCH, zone="Europe/Berlin")
    return with_lifetimes(Derivation(segments=segments), request).kandidaten


@pytest.mark.parametrize(
    ("labelled", "expected"),
    [
        ("[person Ada] wird [time am 3. Mai] vierundachtzig", [("Ada", 3, 5, 1943)]),
        ("[person Ada] ist [time gestern] 30 geworden", [("Ada", 23, 3, 1997)]),
        ("[person Ada] hat [time am 3. Mai] Geburtstag, es kommen 30", [("Ada", 3, 5, None)]),
        ("ich bin [time am 29.2.88] geboren", [("ich", 29, 2, 1988)]),
        ("[person Adas] [person Sohn] hat [time am 3.5.] geb", [("Sohn von Ada", 3, 5, None)]),
        ("[person Jonas] Geburtstag ist [time der 3. Mai]", [("Jonas", 3, 5, None)]),
        ("ich glaub [time am 3. Mai] hat [person Ada] Geburtstag", [("Ada", 3, 5, None)]),
        (
            "[person Ada] hat nicht [time am 2.], sondern [time am 3. Mai] Geburtstag",
            [("Ada", 3, 5, None)],
        ),
        (
            "[person Ada] hat [time am 3. Mai] Geburtstag und [person Ole] [time am 9.]",
            [("Ada", 3, 5, None), ("Ole", 9, 5, None)],
        ),
        ("ich hab vergessen, dass die Drillinge [time am 3. Mai] Geburtstag haben", []),
        ("[person Ada] feiert [time am Samstag] Geburtstag", []),
        ("[person Ada] hat [time im Mai] Geburtstag", []),
    ],
)
def test_a_birthday_needs_its_person_and_its_day(labelled, expected):
    found = candidates(f"tell+birthday {labelled}")
    assert [(label(c.subjekt), *dict(c.geburtstag).values()) for c in found] == expected


def test_a_pronoun_means_the_one_of_its_gender():
    (found,) = candidates(
        "tell [person meine Tante] war mit [person meinem Bruder] da"
        " | tell+birthday die hat [time am 3. Mai] Geburtstag"
    )
    assert found.subjekt.link.wort == "Tante"


@pytest.mark.parametrize(
    ("labelled", "expected"),
    [
        ("[person Ada] ist [time gestern] gestorben", [("Ada", "am 23. März 2027")]),
        ("[person Ada] ist [time vor drei Jahren] von uns gegangen", [("Ada", "2024")]),
        ("[person Adas] Beerdigung war [time am Montag]", [("Ada", "ohne Datum")]),
        ("[person Ole] sagt, [person Ada] ist tot", [("Ada", "ohne Datum")]),
        ("[person Ada] sagt, dass ihr Lehrer gestorben ist", []),
        ("[person Adas] Handy ist tot", []),
        ("[person Ada] ist fast gestorben", []),
        ("ich hab geträumt, [person Ada] ist gestorben", []),
        ("[person Ada] lebt nicht mehr in Kiel", []),
        ("[person Ada] muss eingeschläfert werden", []),
        ("[person der Patient] ist gestorben", []),
    ],
)
def test_the_mark_alone_does_not_make_a_death(labelled, expected):
    found = candidates(f"tell+death {labelled}")
    assert [(label(c.subjekt), c.tripel[0].wert) for c in found] == expected


@pytest.mark.parametrize("mark", ["wish", "play", "quote"])
def test_what_is_not_asserted_is_neither(mark):
    assert not candidates(f"tell+death+{mark} [person Ada] ist gestorben")
    assert not candidates(f"tell+birthday+{mark} [person Ada] hat [time am 3. Mai] Geburtstag")


@pytest.mark.parametrize(
    ("text", "age"),
    [
        ("Ada ist jetzt sieben", 7),
        ("Ada (7) kommt mit", 7),
        ("Ada ist 41 Jahre alt", 41),
        ("Ada ist drei Jahre älter", None),
        ("Ada hat 2 Hunde", None),
        ("Ada ist um 7 da", None),
        ("Ada ist 3 Wochen weg", None),
        ("Ada sagt, Ole ist 7", None),
    ],
)
def test_only_years_of_life_are_an_age(text, age):
    assert told_age(text, ["ada"]) == age
