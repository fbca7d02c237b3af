from concurrent.futures import ThreadPoolExecutor

import pytest

from novaberg_german.syntax import read_clauses


def only(text, **options):
    [clause] = read_clauses(text, **options)
    return clause


@pytest.mark.parametrize(
    ("text", "clauses"),
    [
        ("ida wohnt in kiel tom wohnt in ulm", ["ida wohnt in kiel", "tom wohnt in ulm"]),
        ("hab gekündigt arbeite jetz woanders", ["hab gekündigt", "arbeite jetz woanders"]),
        ("weil es regnet bleiben wir hier", ["weil es regnet", "bleiben wir hier"]),
        ("merk dir das ich tee mag", ["merk dir", "das ich tee mag"]),
        ("ich wohne in kiel und mein sohn in ulm", ["ich wohne in kiel", "mein sohn in ulm"]),
        ("ich mag tee und kaffee", ["ich mag tee und kaffee"]),
        ("Am 3. Mai kommt Dr. Weber.", ["Am 3. Mai kommt Dr. Weber"]),
        ("", []),
        ("?!", []),
    ],
)
def test_clauses_are_found_with_or_without_punctuation(text, clauses):
    found = read_clauses(text)

    assert [clause.text for clause in found] == clauses
    assert all(text[clause.start : clause.end] == clause.text for clause in found)


@pytest.mark.parametrize(
    ("text", "predicate", "tense", "mood"),
    [
        ("sie zieht im mai um", "umziehen", "present", "indicative"),
        ("sie ist gestern umgezogen", "umziehen", "perfect", "indicative"),
        ("sie wird bald umziehen", "umziehen", "future", "indicative"),
        ("er wohnte in bonn", "wohnen", "past", "indicative"),
        ("ich hab das gehört", "hören", "perfect", "indicative"),
        ("hätt gern ein pony", "haben", "present", "subjunctive"),
        ("trag das bitte ein", "eintragen", "present", "imperative"),
        ("Vergiss!", "vergessen", "present", "imperative"),
        ("wohn jetz in bonn", "wohnen", "present", "indicative"),
        ("ich vermiss dich", "vermissen", "present", "indicative"),
    ],
)
def test_the_predicate_has_its_particle_tense_and_mood(text, predicate, tense, mood):
    clause = only(text)

    assert (clause.predicate, clause.tense, clause.mood) == (predicate, tense, mood)


@pytest.mark.parametrize(
    ("text", "subject"),
    [
        ("Oliven mag meine Schwester nicht", "meine Schwester"),
        ("in kiel wohnt mein bruder tom", "mein Bruder Tom"),
        ("meinen hund liebt jeder", "jeder"),
        ("bin müde", "ich"),
    ],
)
def test_the_subject_is_found_in_any_word_order(text, subject):
    assert only(text).subject.text == subject


@pytest.mark.parametrize(
    ("text", "asks"),
    [("wohnt ida in kiel", True), ("Ida wohnt in Kiel?", True), ("wohnt jetzt in kiel", False)],
)
def test_a_question_shows_by_word_order_or_by_its_mark(text, asks):
    assert only(text).question is asks


def test_an_inserted_relative_clause_leaves_its_host_whole():
    host, relative = read_clauses("Mein Onkel, den ich kaum kenne, lebt in Bad Tölz.")

    assert (host.subject.head, host.after("in")[0].name) == ("Onkel", "Bad Tölz")
    assert (relative.predicate, relative.connector, relative.parent) == ("kennen", "relativ", 0)


def test_owners_nest():
    wife = only("die frau von idas bruder kocht").subject

    assert (wife.head, wife.owner.head, wife.owner.owner.name) == ("Frau", "Bruder", "Ida")


def test_a_contrast_negates_its_phrase_and_not_the_clause():
    clause = only("ich wohne nicht in ulm sondern in bonn")

    assert not clause.negated
    assert {p.name: p.negated for p in clause.after("in")[0].members} == {
        "Ulm": True,
        "Bonn": False,
    }


def test_speech_in_quotation_marks_is_quoted_but_a_name_is_not():
    assert [c.quoted for c in read_clauses('Er sagt: "Ich bin Pilot."')] == [False, True]
    assert only('Sie heißt "Maus".').objects[0].name == "Maus"


def test_a_known_name_outweighs_the_word_that_it_spells():
    assert only("ich rede mit keks", known_names=["Keks"]).after("mit")[0].name == "Keks"
    assert only("ich rede mit keks").after("mit")[0].name is None


def test_threads_read_the_same_as_one_caller():
    texts = [f"mein sohn wird {age} und zieht nach kiel" for age in range(18, 50)]

    with ThreadPoolExecutor(8) as pool:
        read = list(pool.map(read_clauses, texts))

    assert {tuple(c.predicate for c in clauses) for clauses in read} == {("werden", "ziehen")}
