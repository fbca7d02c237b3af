"""The shipped tagger, and the decoding of its scores."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from novaberg_contracts.segments import ASKING
from novaberg_german.segments import tag
from novaberg_models.published import TAGGER_GRAPH
from training.tagger.validation import split


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.text(max_size=200))
def test_the_segments_cover_any_text_in_order(text):
    assert re.sub(r"\s", "", "".join(s.words(text) for s in tag(text))) == re.sub(r"\s", "", text)


def test_a_question_is_found_at_the_end_of_a_message_longer_than_the_taggers_window():
    text = "heute war ich lange im Garten und hab Unkraut gezupft " * 30 + "wo liegt mein Reisepass"

    assert (tag(text)[-1].act, tag(text)[-1].words(text)) == ("ask", "wo liegt mein Reisepass")


@pytest.mark.parametrize(
    "text", ["Mein Onkel Kuno kommt aus Ulm.", "mein onkel kuno kommt aus ulm"]
)
def test_a_span_holds_a_persons_words_whatever_their_case(text):
    assert [words.lower() for words in tag(text)[0].spanned("person", text)] == ["mein onkel kuno"]


def test_it_tells_whether_messages_ask_that_it_was_not_trained_on():
    held_out = split()[1][::3]
    right = sum(
        any(s.act in ASKING for s in tag(m.text)) == any(line.act in ASKING for line in m.lines)
        for m in held_out
    )

    assert right >= 0.93 * len(held_out)


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ("Wir haben gegrillt und Karten gespielt. War die schönste Woche seit langem", False),
        ("wie war meine stimmung letzte woche", True),
    ],
)
def test_a_mood_that_is_told_is_no_question_about_one(text, asks):
    assert any(segment.act in ASKING for segment in tag(text)) == asks


def test_the_weights_stay_small_enough_to_ship():
    assert TAGGER_GRAPH.stat().st_size < 30e6
