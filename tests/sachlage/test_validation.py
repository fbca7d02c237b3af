import pytest

from novaberg_contracts.conversation import Exchange
from novaberg_contracts.derivation import Derivation, DerivationRequest, Question, StatedProperty
from novaberg_contracts.fakten import KnownName
from novaberg_contracts.gateway import Recherche
from novaberg_contracts.triples import Mention
from novaberg_sachlage.domain.reference.scan import scan
from novaberg_sachlage.domain.validation import from_research, validate
from novaberg_sachlage.domain.words import is_placeholder
from tests.support.mesh import MARCH
from tests.support.situations import MIRA, acute, my, person, statement

EARLIER = Exchange(turn=4, at=MARCH, text="Mira ist Pilotin", reply="Ulm liegt in Schwaben.")


def vet(text, *kandidaten, **fields):
    request = DerivationRequest(text=text, at=MARCH, zone="Europe/Berlin", exchanges=(EARLIER,))
    return validate(Derivation(kandidaten=kandidaten, **fields), request)


@pytest.mark.parametrize(
    "wert", ["", " – ", "[Ort]", "Wohnort", "wo?", "noch unbekannt", "Weiss nicht.", "N/A"]
)
def test_a_placeholder_is_no_value(wert):
    assert is_placeholder(wert, "wohnort")


@pytest.mark.parametrize("wert", ["keine Kinder", "Offenbach", "0", "A+"])
def test_a_real_value_is_no_placeholder(wert):
    assert not is_placeholder(wert, "kinder")


def test_a_placeholder_leaves_its_property_open():
    vetted, _ = vet("hm", objekte=(acute(MIRA, StatedProperty(name="Alter", wert="unbekannt")),))

    assert vetted.objekte[0].eigenschaften == (StatedProperty(name="Alter"),)


@pytest.mark.parametrize("claimed", [None, "nova", "recherche"])
def test_the_author_of_the_evidence_is_the_speaker(claimed):
    vetted, _ = vet("mira ist HEBAMME!", statement(MIRA, sprecher=claimed))

    assert [c.sprecher for c in vetted.kandidaten] == ["mensch"]


def test_a_candidate_that_nobody_said_is_dropped_and_counted():
    vetted, unfounded = vet("Guten Morgen", statement(MIRA))

    assert (vetted.kandidaten, unfounded) == ((), 1)


def test_world_knowledge_in_her_last_reply_has_the_model_as_speaker():
    vetted, _ = vet("Aha", statement(Mention(name="Ulm"), "liegt_in", "Schwaben"))

    assert [(c.sprecher, c.turn) for c in vetted.kandidaten] == [("modell", 4)]


def test_an_earlier_statement_is_ordered_again_only_on_request():
    again = statement(MIRA, wert="Pilotin")

    assert vet("Aha", again)[0].kandidaten == ()
    assert vet("Merk dir das", again.model_copy(update={"bitte": "merken"}))[0].kandidaten


def test_a_role_play_states_nothing():
    assert vet("Mira ist Hebamme", statement(MIRA), rollenspiel=True)[0].kandidaten == ()


def test_a_research_result_cannot_ask_for_anything():
    read = Derivation(kandidaten=(statement(MIRA, bitte="vergessen"),), vergiss_das=True)

    taken = from_research(read, Recherche(text="…", quelle="Lexikon"))

    assert not taken.vergiss_das
    assert [(c.sprecher, c.quelle, c.bitte) for c in taken.kandidaten] == [
        ("recherche", "Lexikon", None)
    ]


@pytest.mark.parametrize(
    "text", ["Wo steckt Mimi?", "und wo ist mimis auto", "Erzähl mir von Mimi."]
)
def test_a_known_name_in_a_question_is_acute_though_the_reader_missed_it(text):
    namen = [KnownName(name="Mimi", entity=person("Mira").entity)]

    (objekt,) = scan(Derivation(), text, namen).objekte

    assert (objekt.mention.name, objekt.akut) == ("Mimi", True)
    assert objekt.eigenschaften == (StatedProperty(name="auskunft"),)


def test_a_name_outside_the_question_stays_in_the_background():
    namen = [KnownName(name="Mira", entity=person("Mira").entity)]

    assert scan(Derivation(), "Mira hat mir das Buch geliehen. Taugt es was?", namen).objekte == ()


def test_the_subject_of_a_question_is_acute():
    sister = my("Schwester", "hat_schwester")
    asked = Derivation(fragen=(Question(art="auskunft", text="", subjekt=sister),))

    assert scan(asked, "", []).objekte == (acute(sister),)
