import pytest

from novaberg_contracts.triples import Mention
from novaberg_sachlage.domain.answering.knowledge import Knowledge
from novaberg_sachlage.domain.clarifying.scoring import score
from novaberg_sachlage.domain.reference.binding import Resolution
from novaberg_sachlage.domain.writing.remembering import sort_candidates
from tests.support.situations import MIRA, my, person, statement, turn_of

NOBODY = Resolution()


@pytest.mark.parametrize(
    ("candidate", "expected"),
    [
        (statement(my("Schwester", "hat_schwester"), naehe="fremd"), 0.8),
        (statement(my("Kollege", "hat_kollege"), gewicht="beilaeufig"), 0.6),
        (statement(MIRA, naehe="bekannt"), 0.7),
        (statement(MIRA, naehe="fremd", gewicht="einschneidend"), 0.5),
        (statement(Mention(name="Ulm"), "liegt_in", naehe="sache"), 0.3),
        (statement(Mention(name="Ulm"), "ist_ein", naehe="sache"), 0.7),
        (statement(Mention(selbst="user"), "kennt", gewicht="beilaeufig"), 0.6),
    ],
)
def test_a_score_is_closeness_plus_weight(candidate, expected):
    assert score(candidate, turn_of(), NOBODY) == expected


def test_a_stored_link_outranks_the_readers_guess():
    known = Resolution({MIRA: (person("Mira", "Schwester", "hat_schwester"),)})

    assert score(statement(MIRA, naehe="fremd"), turn_of(), known) == 0.8


def test_arousal_adds_a_tenth():
    assert score(statement(MIRA, naehe="fremd"), turn_of(labels={"arousal": 0.7}), NOBODY) == 0.5


def test_whoever_is_on_record_is_kept_current():
    aside, listed = statement(MIRA, naehe="fremd"), person("Mira")

    assert score(aside, turn_of(), Resolution({MIRA: (person("Mira", hat_fakten=True),)})) == 0.7
    assert score(aside, turn_of(), Resolution({MIRA: (listed,)}), {listed.entity.id}) == 0.7


def test_candidates_are_ordered_offered_or_dropped():
    close, stranger = statement(MIRA), statement(MIRA, naehe="fremd")
    thing, quoted = (
        statement(MIRA, naehe="sache"),
        statement(MIRA, naehe="fremd", sprecher="dritter"),
    )
    found = statement(MIRA, naehe="sache", sprecher="recherche")
    turn = turn_of(kandidaten=(close, stranger, thing, quoted, found))

    result = sort_candidates(turn, NOBODY, Knowledge())

    assert (result.ordered, result.offered, result.dropped) == ((close, found), (stranger,), 2)
