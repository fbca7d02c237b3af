import asyncio
from uuid import uuid4

import pytest
import sqlalchemy as sa

from novaberg.history.erasing import erase_confirmed
from novaberg.history.upkeep import rebuild_all
from novaberg_contracts import EVENT_TYPES, subjects
from novaberg_contracts.fakten import FactsOrdered
from novaberg_contracts.mesh import DeadLetter
from novaberg_contracts.services import SERVICES
from novaberg_gateway.domain import retrying
from novaberg_gateway.store import transcript
from tests.history.lives import log_of
from tests.history.remains import tables_holding
from tests.support.mesh import MARCH, eventually
from tests.support.nova import running_nova
from tests.support.web import served

HOME = ("fakten", "triple_applied", "Ich wohne in Zwiesel.")
ENTRY = ("timeline", "calendar_written", "Trag morgen um 9 Uhr Friseur ein.")
# The service, the event that it cannot commit, and the message that it fails on.
FAULTS = {
    **dict.fromkeys(("listed", "unmended", "unrelated", "outdated", "forgotten"), HOME),
    **dict.fromkeys(("entry", "overtaken"), ENTRY),
    "note": ("auftraege", "finished", "Notiere: Das Zelt hat ein Loch."),
}


class Failed:
    def __init__(self, talk, operator, service):
        self.talk, self._operator, self._service = talk, operator, service
        self.url = f"/api/dead-letters/{service}"

    async def refuse(self, event):
        pair = (await self.talk.address()).pair
        await self._alter(f"ADD CONSTRAINT {self.talk.user} CHECK (subject !~ '{pair}.*{event}')")

    async def mend(self):
        await self._alter(f"DROP CONSTRAINT {self.talk.user}")

    async def letter(self):
        page = (await self._operator.get(self.url)).raise_for_status().json()
        return next((each for each in page["items"] if each["user"] == self.talk.user), None)

    async def retry(self, letter=None):
        letter = letter or await self.letter()
        answer = await self._operator.post(f"{self.url}/{letter['id']}/retry")
        if answer.is_success:
            await self.talk.door.settled(await self.talk.address(), answer.json()["turn"])
        return answer

    async def said_after(self, turn):
        """Each as the user's words and hers."""
        pair = (await self.talk.address()).pair
        turns = await transcript.turns_after(self.talk.door.db, pair, turn, 9)
        return [(each.text, each.reply) for each in turns if each.text or each.reply]

    async def homes(self):
        facts = (await self.talk.holdings()).facts
        return [fact.objekt for fact in facts if fact.beziehung == "wohnt_in"]

    async def _alter(self, change):
        await self.talk.door.db.execute(
            sa.text(f"ALTER TABLE {self._service}.mesh_outbox {change}")
        )


@pytest.fixture(scope="module")
async def nova():
    """Its own, with short deadlines, as a turn with a dead letter ends only at one."""
    async with running_nova(deadline_factor=0.3) as nova:
        yield nova


@pytest.fixture(scope="module")
async def operator(nova):
    async with served(nova.mesh) as web, web.http((await web.new_user(operator=True))[1]) as http:
        yield http


@pytest.fixture(scope="module")
async def failed(nova, operator):
    cases = {n: Failed(nova.conversation(n), operator, fault[0]) for n, fault in FAULTS.items()}
    await nova.conversation().say(HOME[2])
    for name, (_, event, _) in FAULTS.items():
        await cases[name].refuse(event)
    await asyncio.gather(*(cases[name].talk.say(text) for name, (*_, text) in FAULTS.items()))
    for name in FAULTS.keys() - {"unmended"}:
        await cases[name].mend()
    return cases


async def test_a_letter_says_what_is_missing_for_whom_and_why_without_the_words(failed, operator):
    case = failed["listed"]
    letter = await case.letter()

    assert (letter["turn"], letter["type"]) == (1, FactsOrdered.event_type)
    assert letter["error"].startswith("CheckViolationError at ")
    assert ("Fakt" in letter["lost"], "Datenbank" in letter["why"]) == (True, True)
    assert (letter["retry"], "listed" in letter["retry_does"]) == ("make_up", True)
    assert "Zwiesel" not in (await operator.get(case.url)).text
    page = (await operator.get(case.url, params={"limit": 2})).json()
    assert (page["total"], len(page["items"])) == (5, 2)
    services = (await operator.get("/api/health")).json()["services"]
    (fakten,) = (each for each in services if each["service"] == "fakten")
    assert (fakten["dead_letters"], fakten["errors"]) == (5, 15)


async def test_a_fact_is_made_up_for_once_after_other_talk_and_nothing_is_said(failed):
    case = failed["unrelated"]
    await case.talk.say("Ich arbeite als Tischler.")
    letter = await case.letter()

    clicks = await asyncio.gather(case.retry(letter), case.retry(letter))

    assert sorted(click.status_code for click in clicks) == [202, 404]
    assert [click.json()["outcome"] for click in clicks if click.is_success] == ["made_up"]
    assert (await case.homes(), await case.said_after(2)) == (["Zwiesel"], [])
    assert await case.letter() is None


@pytest.mark.parametrize(
    ("name", "since", "homes"),
    [
        ("outdated", ["Ich wohne jetzt in Celle."], ["Celle"]),
        ("forgotten", ["Ich spreche Dänisch.", "Vergiss das."], []),
    ],
)
async def test_where_a_retry_could_do_harm_the_user_is_told(failed, name, since, homes):
    case = failed[name]
    for text in since:
        await case.talk.say(text)

    answer = await case.retry()

    assert (answer.json()["outcome"], await case.homes()) == ("told", homes)
    ((text, notice),) = await case.said_after(answer.json()["turn"] - 1)
    assert text is None
    assert "deiner Nachricht vom 24.03.2027 um 14:00 Uhr" in notice
    assert await case.letter() is None


async def test_while_the_fault_lasts_a_retry_says_so_and_the_letter_stays(failed):
    case = failed["unmended"]

    answer = await case.retry()

    assert (answer.status_code, "CheckViolationError" in answer.json()["message"]) == (503, True)
    assert (await case.homes(), await case.said_after(1)) == ([], [])
    assert await case.letter()


async def test_an_order_is_made_up_for_and_she_says_so(failed):
    answers = [await failed[name].retry() for name in ("entry", "note")]

    assert [answer.json()["outcome"] for answer in answers] == ["made_up"] * 2
    entries = (await failed["entry"].talk.holdings()).timeline
    assert [(entry.titel, entry.start) for entry in entries] == [("Friseur", "2027-03-25T09:00")]
    assert len((await failed["note"].talk.holdings()).notizen) == 1
    ((text, notice),) = await failed["note"].said_after(1)
    assert (text, "nachgeholt" in notice) == (None, True)


async def test_an_order_is_not_run_once_the_user_may_have_changed_their_mind(failed, nova):
    case = failed["overtaken"]
    await case.talk.say("Na gut.")

    assert (await case.retry()).json()["outcome"] == "told"
    assert (await case.talk.holdings()).timeline == ()
    assert not any(each.differences for each in await rebuild_all(nova.door, check=True))


async def test_a_forgetting_is_made_up_for_and_then_erased_like_any_other(nova, operator):
    case = Failed(nova.conversation("forgetting"), operator, "fakten")
    pair = (await case.talk.address()).pair
    await case.talk.say("Ich spreche Isländisch.")
    await case.refuse("fakten.forgotten")
    await case.talk.say("Vergiss bitte, dass ich Isländisch spreche.")
    await case.mend()
    await case.talk.say("Ich wohne in Ulm.")
    await erase_confirmed(nova.door)
    assert "fakten.facts" in await tables_holding(nova, "Isländisch")

    assert (await case.retry()).json()["outcome"] == "made_up"
    await erase_confirmed(nova.door)

    assert await tables_holding(nova, "Isländisch") == set()
    assert not [e.type for e in await log_of(nova, pair) if "Isländisch" in e.model_dump_json()]


async def test_an_unreadable_event_can_only_be_discarded(nova, operator):
    pair, letters = uuid4().hex, "/api/dead-letters/fakten"
    await nova.mesh.client.append(subjects.event(pair, FactsOrdered.event_type), pair, b"{Zwiesel")

    async def buried():
        return [e for e in (await operator.get(letters)).json()["items"] if e["pair"] == pair]

    (letter,) = await eventually(buried)
    url = f"{letters}/{letter['id']}"
    answers = [await operator.post(f"{url}/retry"), *[await operator.delete(url) for _ in "12"]]

    assert [answer.status_code for answer in answers] == [400, 204, 404]
    assert (letter["retry"], letter["user"], "unlesbar" in letter["lost"]) == (None, None, True)
    assert "Zwiesel" not in str(letter)


async def test_an_unknown_service_is_refused_with_the_known_ones(operator):
    answer = await operator.get("/api/dead-letters/orakel")

    assert (answer.status_code, "fakten" in answer.json()["message"]) == (404, True)


def case_of(service, event_type, art="message", withheld=False):
    letter = DeadLetter(id=uuid4(), pair="", turn=1, type=event_type, error="", buried=MARCH)
    turn = retrying.FailedTurn("ida", "nova", art, MARCH, "Europe/Berlin", withheld)
    return retrying.Case(service, letter, turn).judged()


def test_nothing_but_a_forgetting_is_retried_for_a_forgotten_message():
    assert case_of("fakten", FactsOrdered.event_type, withheld=True).retry is None
    assert case_of("fakten", "sachlage.forgotten", withheld=True).retry == "make_up"


def test_the_user_is_told_only_about_what_they_did_and_miss():
    assert case_of("responder", "sachlage.situated").retry == "tell"
    assert case_of("responder", "sachlage.situated", art="tick").retry is None
    assert case_of("perception", "gateway.turn_admitted").retry is None


def test_the_kinds_are_of_events_and_services_that_exist():
    for key, kind in retrying.KIND_OF.items():
        assert set(key.split()) <= {*EVENT_TYPES, *SERVICES}
        assert kind in retrying.KINDS
