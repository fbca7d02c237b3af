from datetime import timedelta

import pytest

from novaberg_contracts.auftraege import Outcome
from novaberg_contracts.conversation import Answer
from novaberg_contracts.derivation import Question
from novaberg_contracts.triples import EventReading, Mention
from novaberg_sachlage.domain.answering.knowledge import Knowledge
from novaberg_sachlage.domain.clarifying.answers import take_answer
from novaberg_sachlage.domain.clarifying.cases import asked, choose
from novaberg_sachlage.domain.clarifying.gaps import notice_missing_times
from novaberg_sachlage.domain.reference.ambiguity import hold_back
from novaberg_sachlage.domain.reference.binding import Resolution
from novaberg_sachlage.domain.reference.merging import propose_merges
from novaberg_sachlage.domain.reference.objects import take_in
from novaberg_sachlage.domain.reference.options import options
from novaberg_sachlage.domain.writing.remembering import make_offers
from tests.support.mesh import MARCH
from tests.support.situations import MIRA, acute, my, person, statement, turn_of

FRIEND = person("Mira", "Freundin", "hat_freund", wohnort="Erfurt")
COLLEAGUE = person("Mira", "Kollegin", "hat_kollege", wohnort="Kiel")
MY_FRIEND = my("Freundin", "hat_freund", "Mira")
TWO = Resolution({MIRA: (FRIEND, COLLEAGUE), MY_FRIEND: (FRIEND,)})
WHERE = Question(art="wert", text="", subjekt=MIRA, beziehung="wohnt_in")


def say(lage=None, **fields):
    turn = take_in(take_answer(turn_of(lage, **fields)), TWO)
    return propose_merges(hold_back(turn, TWO), TWO)


def ask(turn):
    return asked(turn.lage, choose(turn)[1])


def question(turn):
    chosen = choose(turn)
    return chosen and chosen[0]


def test_a_name_that_fits_two_is_asked_about_oldest_first():
    frage = question(say(objekte=(acute(MIRA),)))

    assert (frage.art, frage.optionen) == ("bestimmung", ("Mira (Freundin)", "Mira (Kollegin)"))


def test_equal_links_are_told_apart_by_the_home_town():
    twins = [person("Mira", "Cousine", wohnort=ort) for ort in ("Ulm", "Bonn")]

    assert options(twins) == ("Mira (Cousine, aus Ulm)", "Mira (Cousine, aus Bonn)")


@pytest.mark.parametrize(
    "mood", [{"duty": 0.2}, {"vektor": "absturz"}, {"labels": {"beziehungs_dynamik": "angriff"}}]
)
def test_when_she_is_not_ready_she_asks_only_what_something_depends_on(mood):
    assert question(say(objekte=(acute(MIRA),), **mood)) is None
    assert question(say(fragen=(WHERE,), **mood)).art == "bestimmung"


def test_she_asks_nothing_when_a_life_is_in_danger():
    assert question(say(fragen=(WHERE,), labels={"gefahr": True})) is None


def test_an_orders_question_goes_first():
    outcome = Outcome(agent="notizen", action="delete", ausgang="rueckfrage", text="Sicher?")

    assert question(say(fragen=(WHERE,)).with_results(auftraege=(outcome,))).text == "Sicher?"


def test_one_optional_question_is_asked_in_three_messages():
    lage, asks = None, []
    for name in ("Ada", "Bo", "Cem", "Dana"):
        candidate = statement(Mention(name=name), wert=name)
        turn = make_offers(say(lage), (candidate,), Knowledge())
        asks.append(bool(choose(turn)))
        lage = ask(turn) if asks[-1] else turn.lage

    assert asks == [True, False, False, True]


@pytest.mark.parametrize(
    "answer", [{"antwort": Answer(art="wahl", nummer=2)}, {"text": "na die aus kiel"}]
)
def test_what_waited_goes_to_the_one_who_is_picked(answer):
    doubtful = say(kandidaten=(statement(MIRA),), fragen=(WHERE,))
    assert doubtful.derivation.kandidaten == ()

    turn = say(ask(doubtful), **answer)

    (objekt,) = turn.lage.objekte
    assert (objekt.entity, objekt.weg, objekt.akut) == (COLLEAGUE.entity, "klaerung", True)
    assert turn.derivation.kandidaten[0].tripel[0].subjekt.entity_id == COLLEAGUE.entity.id
    assert turn.derivation.fragen[0].subjekt.entity_id == COLLEAGUE.entity.id


def test_none_of_them_makes_a_new_person():
    turn = say(ask(say(kandidaten=(statement(MIRA),))), antwort=Answer(art="keine"))

    assert turn.derivation.kandidaten[0].subjekt == Mention(name="Mira", andere=True)


def test_an_unclear_answer_is_asked_about_once_more():
    second = say(ask(say(fragen=(WHERE,))), antwort=Answer(art="wahl", nummer=7))
    assert question(second).wiederholt

    assert question(say(ask(second), antwort=Answer(art="unklar"))) is None


def test_a_change_of_subject_leaves_the_choice_open():
    aside = say(ask(say(fragen=(WHERE,))), text="Schönes Wetter")
    assert question(aside) is None

    assert say(aside.lage, antwort=Answer(art="wahl", nummer=1)).derivation.fragen


def test_a_new_statement_replaces_the_case():
    lage = ask(say(kandidaten=(statement(MIRA),)))

    (objekt,) = say(lage, kandidaten=(statement(MIRA, wert="Pilotin"),)).lage.objekte

    assert [c.tripel[0].wert for c in objekt.fall.kandidaten] == ["Pilotin"]


def test_a_case_expires_with_the_sachlage_and_binds_nothing():
    lage, later = ask(say(kandidaten=(statement(MIRA),))), MARCH + timedelta(hours=5)

    turn = say(lage, at=later, antwort=Answer(art="wahl", nummer=1))

    assert (turn.lage.objekte, turn.derivation.kandidaten) == ((), ())


def test_a_friend_and_a_colleague_of_one_name_may_be_one_person():
    turn = say(objekte=(acute(MY_FRIEND),))
    assert question(turn).art == "zusammenlegen"

    merged = say(ask(turn), antwort=Answer(art="ja"))

    assert merged.agenda.fakten.zusammenlegen == (FRIEND.entity.id, COLLEAGUE.entity.id)


def test_two_who_are_said_to_be_distinct_are_not_proposed_again():
    denied = say(ask(say(objekte=(acute(MY_FRIEND),))), antwort=Answer(art="nein"))
    assert denied.agenda.fakten is None

    later = say(denied.lage, at=MARCH + timedelta(days=9), objekte=(acute(MY_FRIEND),))

    assert not any(objekt.fall for objekt in later.lage.objekte)


def test_only_the_next_message_can_accept_an_offer():
    candidate, yes = statement(Mention(name="Ada")), Answer(art="ja")
    lage = ask(make_offers(say(), (candidate,), Knowledge()))

    assert say(lage, antwort=yes).agenda.fakten.anlass == "zustimmung"
    assert say(say(lage).lage, antwort=yes).agenda.fakten is None


@pytest.mark.parametrize(
    ("said", "missing", "answer"),
    [("bald", "zeitpunkt", "im Mai"), ("im Mai", "tag", "am 12.")],
)
def test_the_missing_time_of_an_event_is_asked_for_and_filled_in(said, missing, answer):
    ada = Mention(name="Ada")
    move = EventReading(
        person=ada, art="umzug", titel="Umzug", zeitausdruck=said, zeitlage="angekuendigt"
    )
    turn = notice_missing_times(say(), [statement(ada, ereignis=move)], [])
    assert question(turn).wert == missing

    filled = say(ask(turn), text=f"Wohl {answer}", antwort=Answer(art="angabe", text=answer))
    aside = say(ask(turn), text=f"Ich grille {answer}", antwort=Answer(art="angabe", text=answer))

    assert filled.derivation.kandidaten[0].ereignis.zeitausdruck == answer
    assert aside.derivation.kandidaten == ()
