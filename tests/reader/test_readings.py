"""Model-written messages with model-labelled readings, in the notation of tests.support.reader."""

from pathlib import Path

import pytest

from tests.support.reader import Conversation, notation

CASES = Path(__file__).parent / "cases"


def lines(name):
    return (CASES / f"{name}.txt").read_text("utf-8").splitlines()


def check(conversation, line):
    message, _, reading = line.partition(" =>")
    expected = [part.strip() for part in reading.split(";") if part.strip()]
    assert notation(conversation.say(message)) == expected, message


@pytest.mark.parametrize("line", lines("statements"))
def test_a_statement_yields_its_triples(line):
    check(Conversation(), line)


@pytest.mark.parametrize("line", lines("changes"))
def test_an_ending_a_correction_or_a_request_yields_its_modus(line):
    check(Conversation(), line)


@pytest.mark.parametrize("line", lines("events"))
def test_an_event_is_read_with_its_person_and_its_quoted_time(line):
    check(Conversation(), line)


@pytest.mark.parametrize("line", lines("questions"))
def test_a_question_names_what_it_asks_for(line):
    check(Conversation(), line)


@pytest.mark.parametrize("line", lines("restraint"))
def test_wishes_figures_of_speech_and_passing_states_yield_nothing(line):
    check(Conversation(), line)


@pytest.mark.parametrize(
    "script", "\n".join(lines("conversations")).split("\n\n"), ids=lambda script: script[:40]
)
def test_later_messages_build_on_earlier_ones(script):
    conversation = Conversation()
    for line in script.splitlines():
        check(conversation, line)
