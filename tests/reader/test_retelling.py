import pytest

from novaberg_german.meaning.dialogue.retelling import retold
from novaberg_german.segments import tag
from novaberg_german.syntax import read_clauses


def retelling(text):
    segments = tag(text)
    return retold(text, read_clauses(text, segments=segments), segments)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("hab meiner schwester 40 euro geliehen", "du hast deiner Schwester 40 Euro geliehen"),
        ("Mein Pass liegt jetzt im Nachttisch.", "dein Pass liegt jetzt im Nachttisch"),
        ("Wir waren am Samstag im Baumarkt.", "ihr wart am Samstag im Baumarkt"),
        ("Ich nehme jeden Morgen 2 Tabletten.", "du nimmst jeden Morgen 2 Tabletten"),
    ],
)
def test_a_plain_statement_is_told_back_to_the_user(text, told):
    assert retelling(text) == told


@pytest.mark.parametrize(
    "text",
    [
        "Wo liegt mein Pass?",
        "Trag morgen um 9 den Friseur ein",
        "Mein Chef sagt, dass die Firma 20 Leute entlässt.",
        "i hob mei Radl an Sepp gliehn",
        "Dafür habe ich ihm 20 Euro gegeben.",
        "Wenn ich im Lotto gewinne, würde ich 3 Häuser kaufen.",
    ],
)
def test_what_would_come_back_garbled_or_untrue_is_not_told_back(text):
    assert retelling(text) is None
