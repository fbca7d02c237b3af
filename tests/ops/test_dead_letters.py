import asyncio
from dataclasses import dataclass, replace
from datetime import timedelta
from uuid import uuid4

import pytest

from novaberg_contracts import subjects
from novaberg_contracts.fakten import FactsLearntInPassing, FactsOrdered
from novaberg_contracts.gateway import Edit, Message, Tick
from novaberg_gateway.domain.retrying import ORDER_HAS_RUN, FailedTurn, objection
from novaberg_gateway.store import transcript
from tests.support.deployment import sql
from tests.support.mesh import MARCH, eventually

LETTERS = "/api/dead-letters/fakten"
SAID = {
    "last": "Ich wohne in Zwiesel.",
    "overtaken": "Ich wohne in Zwiesel.",
    "ordered": "Trag morgen um 9 Uhr Friseur ein.",
}


@dataclass
class Failed:
    talk: object
    pair: str


async def letter_of(operator, pair):
    page = (await operator.get(LETTERS)).raise_for_status().json()
    return next((letter for letter in page["items"] if letter["pair"] == pair), None)


def places(holdings):
    return [fact.objekt for fact in holdings.facts if fact.beziehung == "wohnt_in"]


@pytest.fixture(scope="module")
async def failed(deployment):
    """One turn for each of `SAID`, after whose reply `fakten` could not commit what it learnt."""
    talks = {name: deployment.conversation() for name in SAID}
    await sql(
        deployment.servers,
        "ALTER TABLE fakten.mesh_outbox ADD CONSTRAINT fault"
        f" CHECK (subject NOT LIKE '%{FactsLearntInPassing.event_type}') NOT VALID",
    )
    try:
        await asyncio.gather(*(talks[name].say(text) for name, text in SAID.items()))
    finally:
        await sql(deployment.servers, "ALTER TABLE fakten.mesh_outbox DROP CONSTRAINT fault")
    return {name: Failed(talk, (await talk.address()).pair) for name, talk in talks.items()}


async def test_a_dead_letter_is_listed_and_counted_without_its_text(failed, operator):
    letter = await letter_of(operator, failed["overtaken"].pair)

    assert (letter["turn"], letter["type"]) == (1, FactsOrdered.event_type)
    assert letter["error"].startswith("CheckViolationError at ")
    assert "Zwiesel" not in (await operator.get(LETTERS)).text
    page = (await operator.get(LETTERS, params={"limit": 2})).json()
    assert (page["total"], len(page["items"])) == (3, 2)
    services = (await operator.get("/api/health")).json()["services"]
    (fakten,) = (each for each in services if each["service"] == "fakten")
    assert (fakten["dead_letters"], fakten["errors"]) == (3, 9)


async def test_a_retry_is_one_new_turn_that_does_what_was_lost(failed, operator):
    talk, pair = failed["last"].talk, failed["last"].pair
    letter = await letter_of(operator, pair)
    assert (letter["refusal"], places(await talk.holdings())) == (None, [])

    clicks = await asyncio.gather(*(operator.post(f"{LETTERS}/{letter['id']}/retry") for _ in "12"))

    assert [click.json() for click in clicks if click.status_code == 202] == [{"turn": 2}]
    turn = await talk.door.settled(await talk.address(), 2)
    assert (turn.at, turn.failed) == (MARCH, ())
    assert places(await talk.holdings()) == ["Zwiesel"]
    assert await transcript.one_turn(talk.door.db, pair, 3) is None
    assert await letter_of(operator, pair) is None


async def test_a_retry_never_overwrites_what_was_said_since(failed, operator):
    talk, pair = failed["overtaken"].talk, failed["overtaken"].pair
    await talk.say("Ich wohne jetzt in Celle.")
    letter = await letter_of(operator, pair)

    answer = await operator.post(f"{LETTERS}/{letter['id']}/retry")

    assert (answer.status_code, answer.json()["message"]) == (400, letter["refusal"])
    assert "newer input" in letter["refusal"]
    assert places(await talk.holdings()) == ["Celle"]
    assert await letter_of(operator, pair) == letter


async def test_an_order_that_has_run_is_not_run_again(failed, operator):
    letter = await letter_of(operator, failed["ordered"].pair)

    answer = await operator.post(f"{LETTERS}/{letter['id']}/retry")

    assert (answer.status_code, answer.json()["message"]) == (400, ORDER_HAS_RUN)


async def test_an_unreadable_event_can_only_be_discarded(deployment, operator):
    pair = uuid4().hex
    subject = subjects.event(pair, FactsOrdered.event_type)
    await deployment.meshes["gateway"].client.append(subject, pair, b"{Zwiesel")
    letter = await eventually(lambda: letter_of(operator, pair))
    url = f"{LETTERS}/{letter['id']}"

    answers = [await operator.post(f"{url}/retry"), *[await operator.delete(url) for _ in "12"]]

    assert [answer.status_code for answer in answers] == [400, 204, 404]
    assert ("unreadable" in letter["refusal"], letter["turn"]) == (True, None)
    assert "Zwiesel" not in str(letter)


async def test_an_unknown_service_is_refused_with_the_known_ones(operator):
    answer = await operator.get("/api/dead-letters/orakel")

    assert (answer.status_code, "fakten" in answer.json()["message"]) == (404, True)


TURN = FailedTurn(
    Message(id="1", text="Morgen kommt Ida."),
    MARCH,
    "Europe/Berlin",
    settled=True,
    withheld=False,
    overtaken=False,
    near_question=False,
)


@pytest.mark.parametrize(
    ("change", "hours", "reason"),
    [
        ({"settled": False}, 0, "still open"),
        ({"input": Tick()}, 0, "wake-up"),
        ({"withheld": True}, 0, "forgotten"),
        ({"near_question": True}, 0, "another question"),
        ({}, 10.5, "dates would shift"),
    ],
)
def test_a_retry_that_cannot_be_right_is_refused_with_the_reason(change, hours, reason):
    assert reason in objection(replace(TURN, **change), MARCH + timedelta(hours=hours))


def test_an_edit_answers_no_question_and_may_be_retried_later_that_day():
    edit = replace(TURN, input=Edit(vergessen=(1,)), near_question=True)

    assert objection(edit, MARCH + timedelta(hours=9)) is None
