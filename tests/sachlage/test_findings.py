from uuid import uuid4

import pytest

from novaberg_contracts.derivation import Question
from novaberg_contracts.fakten import Mappe, ReadMappe
from novaberg_contracts.gedaechtnis import Found, Memory, Recall, Search
from novaberg_contracts.timeline import Entry, ReadTermine, Termine, When
from novaberg_contracts.triples import Mention
from novaberg_sachlage.domain.answering.knowledge import Knowledge
from novaberg_sachlage.domain.answering.lookups import lookups
from novaberg_sachlage.domain.briefing import brief
from novaberg_sachlage.domain.reference.binding import Resolution
from novaberg_sachlage.domain.reference.objects import take_in
from novaberg_sachlage.domain.situation import StoredProperty
from novaberg_sachlage.domain.writing.properties import still_current
from novaberg_sachlage.domain.writing.remembering import Sorted
from tests.support.mesh import MARCH
from tests.support.situations import MIRA, acute, fact, person, turn_of

SHE = person("Mira")
KNOWN = Resolution({MIRA: (SHE,)})
ERFURT = fact(SHE, "wohnt_in", "Erfurt")
HOBBIES = [fact(SHE, "hat_hobby", f"Hobby {n}") for n in range(11)]


def briefed(facts, properties=(), answers=None, **question):
    frage = Question(**{"art": "wert", "text": "", "subjekt": MIRA} | question)
    turn = take_in(turn_of(fragen=(frage,), objekte=(acute(MIRA),)), KNOWN)
    mappe = None if facts is None else Mappe(status="ok", entity=SHE.entity, facts=tuple(facts))
    given = {ReadMappe: mappe} | (answers or {})
    read = {
        q: given[type(q)] if type(q) in given else q.answer_type() for q in lookups(turn, KNOWN)
    }
    return brief(turn, Sorted((), (), 0), KNOWN, Knowledge(read, properties))[1]


def stored(name, wert, fact_id=None):
    traeger = str(SHE.entity.id)
    return StoredProperty(
        id=uuid4(), traeger=traeger, name=name, wert=wert, turn=1, gesagt=MARCH, fact_id=fact_id
    )


def memory(inhalt, beobachter="user"):
    return Memory(id=uuid4(), inhalt=inhalt, beobachter=beobachter, gesagt=MARCH, turn=1, gewicht=1)


def test_a_covered_property_has_the_facts_own_value_and_id():
    (covered,) = briefed([ERFURT], beziehung="wohnt_in").objekte[0].eigenschaften

    assert (covered.wert, covered.quelle) == ("Erfurt", f"fakten#{ERFURT.id}")


def test_a_future_fact_does_not_answer_for_the_present():
    kiel = fact(SHE, "wohnt_in", "Kiel", "kuenftig")

    (finding,) = briefed([kiel], beziehung="wohnt_in").befunde

    assert (finding.status, finding.facts) == ("unbekannt", (kiel,))


def test_an_unreadable_mappe_is_never_taken_for_an_empty_one():
    briefing = briefed(None, beziehung="wohnt_in")

    assert (briefing.befunde[0].status, briefing.failed) == ("ausfall", ("fakten",))
    assert briefed([], beziehung="wohnt_in").befunde[0].status == "unbekannt"


@pytest.mark.parametrize(
    ("beziehung", "wert", "stimmt"),
    [
        ("wohnt_in", "erfurt", True),
        ("wohnt_in", "Kiel", False),
        ("mag", "Spinnen", False),
        ("mag", "Tee", None),
    ],
)
def test_no_is_said_only_where_the_facts_rule_it_out(beziehung, wert, stimmt):
    facts = [ERFURT, fact(SHE, "mag", "Kaffee"), fact(SHE, "mag_nicht", "Spinnen")]

    assert briefed(facts, art="ja_nein", beziehung=beziehung, wert=wert).befunde[0].stimmt is stimmt


def test_a_question_that_assumes_another_value_is_asked_back():
    frage = briefed([ERFURT], art="wann", beziehung="wohnt_in", objekt=Mention(name="Ulm")).frage

    assert (frage.art, frage.optionen) == ("abweichung", ("Erfurt", "Ulm"))


def test_what_no_relation_names_is_found_among_the_properties():
    properties = [stored("Schuhgröße", "39"), stored("Blutgruppe", "AB")]

    (finding,) = briefed([], properties, art="offen", stichwort="blutgruppe").befunde

    assert [p.wert for p in finding.eigenschaften] == ["AB"]


def test_a_favourite_of_one_kind_does_not_answer_for_another():
    blue = fact(SHE, "mag", "Blau", beleg="Ihre Lieblingsfarbe ist blau")
    soup = fact(SHE, "mag", "Suppe", beleg="Sie liebt Suppe")

    for stichwort, expected in [("Lieblingsfarbe", blue), ("Lieblingsessen", soup)]:
        (finding,) = briefed([blue, soup], beziehung="mag", stichwort=stichwort).befunde
        assert finding.facts == (expected,)


def test_a_property_is_hidden_exactly_when_its_own_fact_is_offered():
    shown, cut = stored("Sport", "x", HOBBIES[0].id), stored("Spiel", "y", HOBBIES[-1].id)

    offer = briefed(HOBBIES, [shown, cut], beziehung="wohnt_in").angebot

    assert [line.id for line in offer if "eigenschaft" in line.id] == [f"eigenschaft#{cut.id}"]


def test_a_property_ends_with_the_fact_that_it_points_to():
    ended = fact(SHE, "wohnt_in", "Ulm", "vorbei")
    current, free = stored("Ort", "Erfurt", ERFURT.id), stored("Alter", "30")

    kept = still_current([current, free, stored("Stadt", "Ulm", ended.id)], [ERFURT, ended])

    assert kept == [current, free]


def test_no_source_crowds_out_another_and_the_fact_asked_for_leads():
    when = When(start=MARCH, praezision="minute", zone="Europe/Berlin")
    entries = tuple(Entry(id=uuid4(), typ="termin", titel="Sport", zeit=when) for _ in range(30))
    answers = {ReadTermine: Termine(eigene=entries), Search: Found(passages=(memory("Ja."),))}

    offer = briefed([*HOBBIES, ERFURT], answers=answers, beziehung="wohnt_in").angebot

    sources = [line.id.partition("#")[0] for line in offer]
    assert sources == ["fakten"] * 8 + ["timeline"] * 5 + ["erinnerung"]
    assert offer[0].id == f"fakten#{ERFURT.id}"


def test_three_mappen_are_read_but_memories_of_all_acute_people():
    people = {Mention(name=name): (person(name),) for name in ("Ada", "Bo", "Cem", "Dana")}
    resolution = Resolution(people)
    turn = take_in(turn_of(objekte=tuple(map(acute, people))), resolution)

    queries = lookups(turn, resolution)

    assert sum(isinstance(query, ReadMappe) for query in queries) == 3
    assert [len(query.entities) for query in queries if isinstance(query, Recall)] == [4]
