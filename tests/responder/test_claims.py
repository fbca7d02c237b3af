import pytest

from novaberg_contracts.auftraege import Outcome
from novaberg_contracts.briefing import Results
from novaberg_contracts.fakten import Mappe
from novaberg_contracts.timeline import CalendarCheck, Termine
from novaberg_responder.domain.assembly import Censor, assemble
from novaberg_responder.domain.draft import Draft
from tests.support.briefings import entity, entry, fact, request, when

GARAGE = entry("Werkstatt", when(3, 25, 9, 30))


def passes(sentence, *text, **fields):
    return Censor(request(*text, **fields)).objection(sentence) is None


def done(agent, action, ausgang="abgeschlossen", **fields):
    outcome = Outcome(agent=agent, action=action, ausgang=ausgang, geaendert=True, **fields)
    return Results(auftraege=(outcome,))


@pytest.mark.parametrize(
    "sentence",
    [
        "Hab ich notiert.",
        "Notiert!",
        "Das merke ich mir.",
        "Ich werde es mir merken.",
        "Das vergesse ich nicht.",
        "Ich behalte das im Hinterkopf.",
        "Ist gespeichert, sonst noch etwas?",
        "Kein Problem, ich trage das gleich ein.",
        "Der Termin steht jetzt im Kalender.",
        "Ich erinnere dich morgen daran.",
        "Ich habe den Eintrag gelöscht.",
        "Dein Termin wurde verschoben.",
        "Ich habe Reis auf die Liste gesetzt.",
        "Das ist schon gespeichert.",
        "Ich habe notiert, dass du keinen Fisch magst.",
        "Das hast du schön gesagt und ich habe es gespeichert.",
    ],
)
def test_a_claim_without_evidence_is_withheld(sentence):
    assert not passes(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "Soll ich das eintragen?",
        "Möchtest du, dass ich mir das merke?",
        "Wenn du magst, trage ich es ein.",
        "Ich kann mir das merken.",
        "Das habe ich nicht gespeichert.",
        "Du hast den Termin verschoben.",
        "Mira hat ihren Schlüssel vergessen.",
        "Du hast geschrieben: „Ich habe alles notiert.“",
        "Ich merke, dass dich das beschäftigt.",
        "Ich erinnere mich an euren Urlaub.",
        "Ich bin kein Mensch.",
    ],
)
def test_questions_offers_negations_and_quotations_pass(sentence):
    assert passes(sentence)


def test_repeating_the_users_news_is_no_claim():
    assert passes("Schade, das Konzert wurde abgesagt.", "das konzert wurde abgesagt")
    assert not passes("Ich habe das Konzert abgesagt.", "das konzert wurde abgesagt")


@pytest.mark.parametrize(
    ("sentence", "is_supported"),
    [
        ("Ist eingetragen.", True),
        ("Ich habe die Werkstatt für morgen um 9:30 Uhr eingetragen.", True),
        ("Der Werkstatttermin am Donnerstag steht jetzt im Kalender.", True),
        ("Ich habe die Werkstatt für Freitag eingetragen.", False),
        ("Ich habe die Werkstatt um 9 Uhr eingetragen.", False),
        ("Ich habe den Friseur eingetragen.", False),
        ("Ich habe die Werkstatt gelöscht.", False),
        ("Das steht jetzt auf deiner Liste.", False),
    ],
)
def test_a_claim_must_match_action_item_and_time(sentence, is_supported):
    results = done("timeline", "create", kalender=CalendarCheck(befund="ok", entry=GARAGE))
    assert passes(sentence, ergebnis=results) == is_supported


def test_a_saved_note_does_not_support_the_calendar():
    results = done("notizen", "add_content", elemente=("Reis",))
    assert passes("Reis steht jetzt auf der Liste.", ergebnis=results)
    assert not passes("Reis steht jetzt im Kalender.", ergebnis=results)


@pytest.mark.parametrize("ausgang", ["rueckfrage", "abgelehnt", "fehler"])
def test_an_unfinished_order_supports_nothing(ausgang):
    assert not passes("Hab ich notiert.", ergebnis=done("notizen", "create", ausgang))


def test_what_was_read_is_already_stored_but_not_just_saved():
    mira = entity("Mira")
    read = {
        "termine": Termine(eigene=(GARAGE,)),
        "mappen": (Mappe(status="ok", entity=mira, facts=(fact(mira, "mag", "Tee"),)),),
    }
    assert passes("Die Werkstatt steht schon im Kalender.", **read)
    assert passes("Dass Mira Tee mag, habe ich schon gespeichert.", **read)
    assert not passes("Ich habe die Werkstatt eingetragen.", **read)
    assert not passes("Das ist gespeichert.", **read)


@pytest.mark.parametrize("sentence", ["Ich bin ein echter Mensch.", "Laut [TERMINE] ist frei."])
def test_she_is_never_human_and_shows_no_heading(sentence):
    assert not passes(sentence)


def test_a_withheld_claim_gives_way_to_the_true_outcome_and_nothing_agrees_before_it():
    draft = Draft(frei=("Klar.", "Hab ich notiert."))
    unrouted = assemble(request("notier das"), draft)
    assert unrouted.text == "Gespeichert oder geändert habe ich gerade nichts."
    assert assemble(request("ich mag tee"), draft).text == "Klar."


@pytest.mark.parametrize(
    ("sentence", "is_claim"),
    [
        ("Die Daten sind auf der Festplatte gespeichert.", False),
        ("Dort werden sie dauerhaft gespeichert.", False),
        ("Der Termin muss verschoben werden.", False),
        ("Ich habe die Zeit vergessen, sagte der Fuchs.", False),
        ("I can't save that for you.", False),
        ("Ist notiert.", True),
        ("Ich habe das Rezept gespeichert.", True),
        ("Das Mehl wird auf deine Einkaufsliste gesetzt und gespeichert.", True),
        ("Ich erinnere dich daran.", True),
        ("I'll remind you tomorrow.", True),
    ],
)
def test_in_prose_only_her_own_stores_count(sentence, is_claim):
    assert passes(sentence, akte=("weltwissen",)) != is_claim
