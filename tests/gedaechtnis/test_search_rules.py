"""Cutting, indexing and quoting, with the tagger's part given."""

from datetime import date
from uuid import uuid4

import numpy as np
import pytest

from novaberg_contracts.gedaechtnis import Episode
from novaberg_contracts.segments import Named, Span, TaggedSegment
from novaberg_gedaechtnis.domain.passages import Passage, cut
from novaberg_gedaechtnis.domain.search.excerpts import Excerpt
from novaberg_gedaechtnis.domain.search.index import Block, Index, Indexed
from novaberg_gedaechtnis.domain.search.question import question_in
from novaberg_german.people import keys_of
from tests.support.mesh import MARCH
from training.tagger.corpus import read_line


def tagged(*labelled):
    """From lines as the training data has them."""
    text, segments = "", []
    for line in (read_line(*row.split(" ", 1)) for row in labelled):
        start, spans = len(text), []
        for kind, words in line.parts:
            spans += [Span(kind=kind, start=len(text), end=len(text + words))] if kind else []
            text += words
        segment = {"start": start, "end": len(text), "marks": line.marks, "spans": spans}
        segments.append(TaggedSegment(act=line.act, **segment))
        text += " "
    return text, segments


def cuts(*labelled):
    return cut(*tagged(*labelled), MARCH, "Europe/Berlin")


def index_of(*texts, people=()):
    named = [[keys_of(mention)] for mention in people] or [[]] * len(texts)
    rows = [
        Indexed(uuid4(), turn, text, keys, (MARCH, MARCH), np.zeros(384))
        for turn, (text, keys) in enumerate(zip(texts, named, strict=True))
    ]
    return Index([Block(rows[:1]), Block(rows[1:])])


def test_what_is_told_beside_a_question_or_in_an_order_is_kept_but_not_the_rest():
    kept = cuts(
        "chat na du",
        "tell ich war beim Bäcker",
        "ask wo liegt der Pass",
        "enter trag [title Chor] [time morgen] ein",
    )

    assert [each.text for each in kept] == ["ich war beim Bäcker", "trag Chor morgen ein"]


def test_small_talk_that_says_much_is_kept_in_case_it_was_misread():
    assert cuts("chat der Schlüssel liegt unterm grünen Blumentopf")


def test_nothing_is_kept_of_a_message_that_asks_for_that():
    assert cuts("tell ich hab geschummelt", "private merk dir das nicht") == []


def test_a_pronoun_goes_on_with_the_person_before_it():
    _, second = cuts("tell [person Vati] war da", "tell [time gestern] ist er vom Rad gefallen")

    assert [named.keys for named in second.telling.personen] == [keys_of("mein Papa")]


def test_someone_elses_daughter_is_not_the_users():
    (kept,) = cuts("tell [person Ollis] [person Tochter] lernt Geige")

    assert [named.keys == keys_of("Tochter") for named in kept.telling.personen] == [False, False]


@pytest.mark.parametrize(
    ("line", "day"),
    [
        ("tell [time gestern] war ich schwimmen", date(2027, 3, 23)),
        ("tell [time am Freitag] war ich schwimmen", date(2027, 3, 19)),
        ("plan [time am Freitag] geh ich schwimmen", date(2027, 3, 26)),
        ("tell [time am 2. Februar] war ich schwimmen", date(2027, 2, 2)),
        ("tell [time am 1. Mai] macht das Freibad auf", date(2027, 5, 1)),
    ],
)
def test_a_passage_knows_when_it_happened_or_will(line, day):
    assert cuts(line)[0].zeit.local_start.date() == day


@pytest.mark.parametrize("words", ["Schlüssel", "Ersatzschlüsel", "ERSATZSCHLUESSEL", "4471"])
def test_words_are_found_in_compounds_with_typos_and_as_numbers(words):
    index = index_of("Die Suppe war kalt", "Der Ersatzschlüssel hat die 4471", "🙂")

    assert (index.by_words(index.weights(words)) > 0).tolist() == [False, True, False]


@pytest.mark.parametrize(
    ("asked", "found"),
    [("Werner", [0, 1]), ("Papa", [0, 1]), ("mein Kollege Tim", [2]), ("der Kollege", [2, 3])],
)
def test_a_person_is_found_by_any_name_but_never_by_a_shared_role(asked, found):
    people = ("mein Vater Werner", "Vati", "Kollege Tim", "mein Kollege Jan")
    index = index_of(*people, people=people)

    assert np.flatnonzero(index.by_person(index.with_aliases(keys_of(asked)))).tolist() == found


def test_a_long_passage_is_trimmed_to_whole_words_around_the_answer():
    (each,) = cuts("tell " + "vorher " * 30 + "Zander77" + " danach" * 30)
    said = {"id": uuid4(), "turn": 1, "gesagt": MARCH, "beobachter": "user"}
    excerpt = Excerpt((Passage(Episode(**said, inhalt=each.text, telling=each.telling)),))
    start = each.text.index("Zander77")

    quote = excerpt.quote(start, start + 8, 60)

    assert set(quote.split()) == {"…", "vorher", "Zander77", "danach"}
    assert len(quote) <= 64


def test_whoever_passes_a_question_on_is_not_whom_it_is_about():
    said = tagged("ask [person Ida] will wissen, wo [person Opa] zur Kur war")

    question = question_in(*said, MARCH, "Europe/Berlin")

    assert (question.lead_in, question.text) == ("Ida will wissen,", "wo Opa zur Kur war")
    assert [named.words for named in question.people] == ["Opa"]


def test_a_word_that_the_passages_know_as_nobody_is_no_person():
    index = index_of("Ida hat Rheuma", "Olli war da", people=("Ida", "Olli"))

    named = [Named(words=word, keys=keys_of(word)) for word in ("Rheuma", "Ida", "Benno")]

    assert list(map(index.is_no_person, named)) == [True, False, False]


def test_a_man_is_a_husband_only_if_he_is_someones():
    assert keys_of("der Mann") == ()
    assert keys_of("mein Mann") == keys_of("mein Ehemann") != ()
