"""The service alone on real servers: every other one is silent unless the test speaks for it."""

from uuid import uuid4

import pytest

from novaberg_contracts.auftraege import OrderForm, OrdersIssued
from novaberg_contracts.conversation import Character
from novaberg_contracts.ei_calc import Assessed, NovaState
from novaberg_contracts.fakten import (
    FactsLearntInPassing,
    FactsOrdered,
    FactsWrittenOnRequest,
    Merge,
)
from novaberg_contracts.gateway import Edit, Recherche, Replied, Tick, TurnAdmitted
from novaberg_contracts.mesh import Late, Noted
from novaberg_contracts.responder import Reply
from novaberg_contracts.sachlage import SachlageClosed, Situated
from novaberg_contracts.timeline import EventsOrdered
from novaberg_german import read
from novaberg_sachlage.service import service
from tests.support.mesh import running
from tests.support.situations import admitted

ZONE = "Europe/Berlin"


@pytest.fixture(scope="module")
async def mesh():
    async with running(service, deadline_factor=0.02) as harness:
        yield harness


def other(entry):
    return TurnAdmitted(input=entry, zone=ZONE, character=Character())


def replied(text):
    return Replied(text=text, zone=ZONE, character=Character(), reply=Reply(text="Aha."))


async def situated(talk, event, turn=None):
    await talk.send(event, turn)
    return (await talk.next(Situated)).briefing


async def test_a_turn_is_briefed_and_closed_though_every_other_service_is_down(mesh):
    talk = mesh.pair()

    briefing = await situated(talk, admitted("Wo wohnt meine Nichte?"))
    await talk.send(replied("…"))

    assert {"ei_calc", "fakten", "timeline", "gedaechtnis"} <= set(briefing.failed)
    assert [finding.status for finding in briefing.befunde] == ["ausfall"]
    assert (await talk.next(SachlageClosed)).failed == ()
    assert not any(isinstance(each.data, FactsOrdered) for each in talk.log)


async def test_a_request_that_is_not_reported_back_is_not_confirmed(mesh):
    briefing = await situated(mesh.pair(), admitted("Merk dir: Meine Nichte wohnt in Gera."))

    assert (briefing.ergebnis.erbeten, briefing.ergebnis.unbestaetigt) == ("merken", True)


async def test_an_event_that_the_calendar_never_took_reaches_the_facts_as_failed(mesh):
    talk = mesh.pair()
    await situated(talk, admitted("Meine Nichte zieht im Juli nach Gera."))

    await talk.send(replied("…"))

    assert [c.sprecher for c in (await talk.next(EventsOrdered)).kandidaten] == ["mensch"]
    assert {e.ausgang for e in (await talk.next(FactsOrdered)).ereignisse} == {"fehler"}


async def test_when_no_reader_can_read_the_turn_goes_on_and_orders_nothing(mesh, monkeypatch):
    monkeypatch.setattr(read, "derive", lambda request: 1 / 0)
    talk = mesh.pair()

    briefing = await situated(talk, admitted("Meine Nichte wohnt in Gera."))
    await talk.send(replied("…"))

    order = await talk.next(FactsOrdered)
    assert "sachlage" in briefing.failed
    assert (order.ausgefallen, order.kandidaten) == (True, ())


async def test_a_reply_that_comes_first_closes_the_turn_and_stops_its_orders(mesh):
    talk = mesh.pair()
    await talk.send(replied("…"))
    assert "sachlage" in (await talk.next(SachlageClosed)).failed

    await talk.send(admitted("Merk dir: Meine Nichte wohnt in Gera."))
    await talk.next(Noted)
    await situated(talk, other(Tick()), turn=2)

    assert [e.data.anlass for e in talk.log if isinstance(e.data, FactsOrdered)] == ["passiv"]


@pytest.mark.parametrize("report", [FactsWrittenOnRequest, FactsLearntInPassing])
async def test_a_late_merge_is_passed_on_by_the_next_close(mesh, report):
    talk, merge = mesh.pair(), Merge(survivor=uuid4(), retired=uuid4())
    await situated(talk, other(Tick()), turn=2)

    await talk.send(report(ausgang="klassifiziert", merge=merge), turn=1)
    await talk.next(Late)
    await talk.send(replied(None), turn=2)

    closed = await talk.next(SachlageClosed)
    assert closed.merges == (merge,)


async def test_an_edit_goes_to_the_agents_and_then_to_the_facts(mesh):
    talk, ids = mesh.pair(), (uuid4(), uuid4())
    form = OrderForm(agent="notizen", action="create", name="Ideen")

    await situated(talk, other(Edit(formulare=(form,), zusammenlegen=ids)))

    first, second = (e.data for e in talk.log if isinstance(e.data, OrdersIssued | FactsOrdered))
    assert (first.formulare, second.zusammenlegen) == ((form,), ids)


async def test_a_research_result_is_ordered_with_its_source(mesh):
    talk = mesh.pair()
    await situated(talk, other(Recherche(text="Gera liegt in Thüringen.", quelle="Atlas")))

    await talk.send(replied(None))

    (candidate,) = (await talk.next(FactsOrdered)).kandidaten
    assert (candidate.sprecher, candidate.quelle) == ("recherche", "Atlas")


async def test_a_turn_whose_input_comes_after_its_deadline_is_still_briefed(mesh):
    talk = mesh.pair()
    await talk.send(Assessed(user=None, nova=NovaState()))
    assert (await talk.next_envelope(Noted)).trace.missing == (TurnAdmitted.event_type,)

    assert (await situated(talk, admitted("Hallo"))).text == "Hallo"
