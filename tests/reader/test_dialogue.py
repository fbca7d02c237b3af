"""Answers, speech acts, role play and what a derivation says besides its triples."""

import random

import pytest

from novaberg_contracts.conversation import Frage
from tests.support.reader import Conversation, notation

WHICH = Frage(art="bestimmung", optionen=("Ida (Schwester)", "Ida (Kollegin)", "Ida (Ulm)"))
OFFER = Frage(art="merkangebot")
GAP = Frage(art="luecke")
JUMBLE = """
ich meine sein ihr Bruder Mira Miras von der die das und nicht kein , . ? : " dass wenn wo wer
welche heißt wohnt ist hat zieht heiratet vergiss merk meinte in nach zu um 3. Mai auch sondern
"""


@pytest.mark.parametrize(
    ("frage", "message", "art", "nummer"),
    [
        (WHICH, "2", "wahl", 2),
        (WHICH, "na die erste", "wahl", 1),
        (WHICH, "die letzte", "wahl", 3),
        (WHICH, "ich meine meine kollegin", "wahl", 2),
        (WHICH, "die aus ulm", "wahl", 3),
        (WHICH, "weder noch", "keine", None),
        (WHICH, "hä?", "unklar", None),
        (OFFER, "jo gerne", "ja", None),
        (OFFER, "👍", "ja", None),
        (OFFER, "ach nee lass mal", "nein", None),
        (OFFER, "bitte nicht", "nein", None),
        (OFFER, "natürlich nicht", "nein", None),
        (GAP, "am 12.", "angabe", None),
        (GAP, "keine ahnung", "nein", None),
    ],
)
def test_a_short_message_answers_the_pending_question(frage, message, art, nummer):
    derived = Conversation().say(message, frage=frage)

    assert (derived.antwort.art, derived.antwort.nummer) == (art, nummer)
    assert derived.kandidaten == ()


@pytest.mark.parametrize("frage", [WHICH, OFFER, GAP])
def test_an_unrelated_statement_is_no_answer(frage):
    derived = Conversation().say("Meine zweite Tochter heißt Pia.", frage=frage)

    assert derived.antwort is None
    assert notation(derived) == ["ich hat_kind Pia"]


@pytest.mark.parametrize(
    ("message", "akte"),
    [
        ("huhu, wie geht's dir?", ("gruss", "befinden")),
        ("tausend dank und gute nacht", ("dank", "abschied")),
        ("was kannst du eigentlich", ("faehigkeiten",)),
        ("bist du ein mensch?", ("identitaet",)),
        ("wie hoch ist die zugspitze", ("weltwissen",)),
        ("was soll ich bloß machen", ("rat",)),
        ("schreib mir ein gedicht", ("freitext",)),
        ("wo wohnt meine tante", ()),
    ],
)
def test_speech_acts(message, akte):
    assert Conversation().say(message).akte == akte


def test_a_role_play_states_nothing_until_it_is_ended():
    talk = Conversation()

    assert talk.say("Wir spielen jetzt ein Abenteuer: Du bist die Wirtin.").rollenspiel
    assert notation(talk.say("Ich heiße Aragorn und wohne in Bree.")) == []
    ended = talk.say("Genug gespielt. Ich wohne in Goslar.")
    assert not ended.rollenspiel
    assert notation(ended) == ["ich wohnt_in Goslar"]


def test_a_long_text_without_a_first_person_is_taken_as_pasted():
    assert (
        Conversation().say("Jana arbeitet bei Siemens. Sie wohnt in Fürth. " * 12).kandidaten == ()
    )


def test_evidence_is_verbatim_however_the_message_was_typed():
    message = "Übrigens   WOHNT meine schwetser jetz in kiel!!"

    [candidate] = Conversation().say(message).kandidaten

    assert candidate.belege == ("Übrigens   WOHNT meine schwetser jetz in kiel",)


def test_only_who_is_spoken_about_is_acute():
    derived = Conversation().say("Jana hat mir erzählt, dass Paul jetzt in Ulm wohnt.")

    assert {o.mention.name: o.akut for o in derived.objekte} == {"Jana": False, "Paul": True}


def test_a_statement_outside_the_canon_is_kept_as_a_property():
    [user] = Conversation().say("Meine Schuhgröße ist 43.").objekte

    assert [(p.name, p.wert) for p in user.eigenschaften] == [("Schuhgröße", "43")]


def test_two_descriptions_said_to_be_one_person_ask_for_a_merge():
    derived = Conversation().say("Mein Nachbar Uwe und mein Kumpel Uwe sind derselbe Mensch.")

    assert [m.link.beziehung for m in derived.dieselben] == ["kennt", "hat_freund"]
    assert Conversation().say("Das ist dieselbe Jacke.").dieselben == ()


def test_the_other_namesake_redoes_the_binding():
    assert Conversation().say("Nein, die andere Ida.").umbinden.name == "Ida"


def test_merk_dir_das_orders_what_the_message_before_said():
    talk = Conversation()
    talk.say("Mein Nachbar Uwe mag Lakritz.")

    assert "!Uwe mag Lakritz" in notation(talk.say("merk dir das bitte"))


def test_a_joke_owned_up_to_strikes_what_was_said():
    talk = Conversation()
    talk.say("Ich wohne in Monaco.")

    assert notation(talk.say("haha war nur Spaß")) == ["ich wohnt_in Monaco [korrektur-]"]


def test_any_jumble_of_words_is_read_and_quoted_verbatim():
    shuffler = random.Random(7)
    for _ in range(400):
        message = " ".join(shuffler.choices(JUMBLE.split(), k=shuffler.randint(1, 12)))
        derived = Conversation().say(message)
        assert all(beleg in message for c in derived.kandidaten for beleg in c.belege), message
