"""When a part fails, she says so, and neither claims to have saved nor to know nothing."""

import pytest
import sqlalchemy as sa

from novaberg.session import load_services
from novaberg_contracts.gateway import Message, Replied
from novaberg_contracts.services import SERVICES
from novaberg_responder.domain.phrasebook import table
from tests.support.mesh import MARCH, PairDriver, running_on
from tests.support.nova import Nova
from tests.support.servers import running_servers

MEMORIES = ("fakten", "gedaechtnis")


@pytest.fixture(scope="module")
async def forgetful():
    """The servers, and a mesh on them that lacks both memories."""
    others = load_services([name for name in SERVICES if name not in MEMORIES])
    with running_servers() as servers:
        async with running_on(servers, *others) as harness:
            yield servers, Nova(harness.mesh)


async def reply_to(nova, text):
    """Without waiting for the turn to settle, which would take its whole deadline."""
    address = await nova.conversation().address()
    await nova.door.send(address, Message(id="first", text=text), at=MARCH)
    return (await PairDriver(nova.mesh.client, address.pair).next(Replied)).reply.text


@pytest.mark.parametrize(
    ("up", "questions"),
    [
        ("gedaechtnis", ("Wo wohnt meine Schwester?", "Was weißt du über mich?")),
        (
            "fakten",
            (
                "Was habe ich dir gestern erzählt?",
                "Weißt du noch, was mit meinem Führerschein war?",
                "Was weißt du über meine Schwester?",
            ),
        ),
    ],
    ids=["fakten is down", "gedaechtnis is down"],
)
async def test_a_memory_that_is_down_is_not_an_empty_one(forgetful, up, questions):
    servers, nova = forgetful
    async with running_on(servers, *load_services([up])):
        for question in questions:
            assert await reply_to(nova, question) in table("answers")["ausfall"]


@pytest.mark.parametrize(
    ("service", "rows", "order"),
    [
        ("fakten", "facts", "Merk dir bitte, dass ich in Celle wohne."),
        ("timeline", "entries", "Trag für morgen um 10 Uhr Friseur ein."),
        ("auftraege", "items", "Leg eine Packliste mit Zelt und Kocher an."),
    ],
)
async def test_a_write_that_the_database_refuses_never_reads_as_saved(nova, service, rows, order):
    talk = nova.conversation()
    pair = (await talk.address()).pair
    database = nova.mesh.processor(*load_services([service])).database
    await database.execute(
        sa.text(f"ALTER TABLE {service}.{rows} ADD CONSTRAINT refusal CHECK (pair <> '{pair}')")
    )
    try:
        report = await talk.say(order)
    finally:
        await database.execute(sa.text(f"ALTER TABLE {service}.{rows} DROP CONSTRAINT refusal"))

    assert (report.facts, report.timeline, report.notizen) == ((), (), ())
    assert any(words in report.reply for words in ("nicht", "schiefgegangen")), report.reply
    assert not any(claim in report.reply for claim in ("Ich habe „", "gemerkt", "Ist gespeichert"))
