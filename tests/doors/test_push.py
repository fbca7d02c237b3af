import json
import socket
from datetime import timedelta
from email.header import decode_header, make_header

import pytest
import sqlalchemy as sa

from novaberg_contracts.gateway import Tick, TurnAdmitted
from novaberg_contracts.responder import Reply, ReplyComposed
from novaberg_contracts.timeline import Reminder
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.ical.importing import import_calendar
from novaberg_gateway.ical.reading import read_calendar
from novaberg_gateway.push import queue
from novaberg_gateway.push.message import checked_url
from novaberg_gateway.service import service as gateway
from novaberg_gateway.store.tables import pushes
from tests.support.calendar import ZONE, berlin
from tests.support.ical import calendar, event
from tests.support.mesh import MARCH, eventually, running_on
from tests.support.nova import Nova
from tests.support.push import PushServer
from tests.support.servers import running_servers


@pytest.fixture
def server():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield PushServer(bound)


async def reminded(nova, server, title="Zahnarzt", **options):
    """A conversation whose reminder has just fallen due."""
    talk = nova.conversation()
    await talk.say("Hallo")
    await queue.set_address(nova.door.db, talk.user, server.url, **options)
    file = calendar(event("DTSTART:20970325T100000", title=title))
    await import_calendar(nova.door, talk.user, "nova", file)
    assert (await talk.say("Guten Morgen", at=berlin(3, 25, 9, 30, year=2097))).reminders
    return talk


async def delivery(nova, talk, condition):
    async def reached():
        query = pushes.select().where(pushes.c.user == talk.user, condition)
        return (await nova.door.db.execute(query)).first()

    return await eventually(reached)


DELIVERED = pushes.c.next_try.is_(None)


async def test_a_reminder_arrives_once_and_its_title_stays_text(nova, server):
    async with server.up():
        talk = await reminded(nova, server, title=r"Müll\, Glas\; Papier\nPriority: 5")
        await delivery(nova, talk, DELIVERED)
        await queue.collect(nova.door.db, timedelta(days=1))

    ((headers, body),) = server.received
    assert str(make_header(decode_header(headers["Title"]))) == "Müll, Glas; Papier Priority: 5"
    assert "Priority" not in headers
    assert "Müll" in body
    assert (await delivery(nova, talk, DELIVERED)).attempts == 1


async def test_a_reminder_arrives_after_its_server_was_down(nova, server):
    talk = await reminded(nova, server, webhook=True)
    await delivery(nova, talk, pushes.c.attempts > 1)

    async with server.up():
        await delivery(nova, talk, DELIVERED)

    ((_, body),) = server.received
    assert json.loads(body).items() >= {"title": "Zahnarzt", "user": talk.user}.items()


async def test_a_server_that_stalls_and_then_fails_delays_no_turn_and_is_tried_again(nova, server):
    server.answering.clear()
    server.statuses = [503]
    async with server.up():
        talk = await reminded(nova, server)
        await delivery(nova, talk, pushes.c.attempts == 1)
        report = await talk.say("Danke")
        server.answering.set()
        await delivery(nova, talk, DELIVERED)

    assert report.failed == ()
    first, second = (headers["Idempotency-Key"] for headers, _ in server.received)
    assert first == second


async def test_a_push_outlasts_a_restart_and_one_of_two_replicas_sends_it(server):
    (entry,) = read_calendar(calendar(event("DTSTART:20270325T100000")), ZONE, 2027).entries
    reply = Reply(text="Gleich ist Probe.", erinnert=(Reminder(entry=entry, faellig=MARCH),))

    with running_servers() as servers:
        async with running_on(servers, gateway) as first:
            nova = Nova(first.mesh)
            talk = nova.conversation()
            address = await talk.address()
            await queue.set_address(nova.door.db, talk.user, server.url)
            await nova.door.send(address, Tick())
            pair = first.pair(address.pair)
            await pair.next(TurnAdmitted)
            await pair.send(ReplyComposed(reply=reply))
            soon = sa.func.now() + timedelta(seconds=10)
            await delivery(nova, talk, (pushes.c.attempts > 0) & (pushes.c.next_try < soon))

        async with running_on(servers, gateway) as one, running_on(servers, gateway), server.up():
            await delivery(Nova(one.mesh), talk, DELIVERED)

    assert [body for _, body in server.received] == ["Gleich ist Probe."]


async def test_removing_the_user_removes_the_address_and_what_was_waiting(nova, server):
    talk = await reminded(nova, server)
    await delivery(nova, talk, pushes.c.attempts > 0)

    await nova.door.accounts.remove(talk.user)

    assert not (await nova.door.db.execute(pushes.select().filter_by(user=talk.user))).all()
    assert not await queue.remove_address(nova.door.db, talk.user)


@pytest.mark.parametrize("url", ["", "my-topic", "ftp://example.org/a", "http://", "http://a:b/"])
def test_an_address_that_is_not_http_is_refused(url):
    with pytest.raises(Refused, match="must look like"):
        checked_url(url)
