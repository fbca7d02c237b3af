"""`fakten` on real NATS and Postgres."""

from contextlib import asynccontextmanager
from unittest import mock
from uuid import uuid4

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from novaberg_contracts import fakten
from novaberg_contracts.fakten import FactsLearntInPassing, FactsWrittenOnRequest
from novaberg_contracts.forgetting import FactsForgotten, Forgotten, Sieve, SiftFacts
from novaberg_contracts.mesh import DeadLettered
from novaberg_fakten.domain.tuning import Tuning
from novaberg_fakten.service import read_mappe, service
from novaberg_fakten.store import reads, tables
from novaberg_mesh import View
from novaberg_mesh.storage.database import Database
from tests.support.fakten import (
    ICH,
    candidate,
    day,
    entered,
    entry,
    order,
    sister,
    triple,
    who,
)
from tests.support.mesh import running

IN_ERFURT = candidate(triple(sister("Mira"), "wohnt_in", "Erfurt"))


@pytest.fixture(scope="module")
async def mesh():
    async with running(service) as harness:
        yield harness


async def tell(talk, *kandidaten, anlass="ausdruecklich", **fields):
    await talk.send(order(*kandidaten, anlass=anlass, **fields), turn=talk.turn + 1)
    return await talk.next(FactsLearntInPassing if anlass == "passiv" else FactsWrittenOnRequest)


async def id_of(talk, someone):
    ((match,),) = (await talk.ask(fakten.Resolve(mentions=(who(someone),)))).matches
    return match.entity.id


async def lines(talk, someone):
    mappe = await talk.ask(fakten.ReadMappe(entity_id=await id_of(talk, someone)))
    return {fact.text for fact in mappe.facts}


async def rows(mesh, talk, **columns):
    statement = tables.facts.select().filter_by(pair=talk.pair, **columns)
    return (await mesh.db(service).execute(statement.order_by("nummer"))).all()


@asynccontextmanager
async def sabotage(mesh, wert, action):
    """Have Postgres itself drop or refuse each insert of one value."""
    db = mesh.db(service)
    body = f"BEGIN IF NEW.wert = '{wert}' THEN {action}; END IF; RETURN NEW; END"
    await db.execute(sa.text(f"CREATE FUNCTION f() RETURNS trigger AS $${body}$$ LANGUAGE plpgsql"))
    await db.execute(
        sa.text("CREATE TRIGGER t BEFORE INSERT ON facts FOR EACH ROW EXECUTE FUNCTION f()")
    )
    yield
    await db.execute(sa.text("DROP FUNCTION f CASCADE"))


async def test_a_request_writes_one_row_with_its_pair_and_provenance(mesh):
    talk = mesh.pair()
    written = await tell(talk, IN_ERFURT)

    assert (written.ausgang, written.ergebnisse[0].ausgang) == ("klassifiziert", "angelegt")
    assert [row.herkunft for row in await rows(mesh, talk, beziehung="wohnt_in")] == ["mensch"]
    assert {binding.entity.anzeige for binding in written.bindungen} == {"Nutzer", "Mira", "Erfurt"}
    assert await lines(talk, "Mira") == {"Mira wohnt_in Erfurt", "Nutzer hat_schwester Mira"}


async def test_saying_it_again_adds_no_row(mesh):
    talk = mesh.pair()
    await tell(talk, IN_ERFURT)
    before = len(await rows(mesh, talk))

    again = await tell(talk, IN_ERFURT, anlass="passiv")

    assert again.ergebnisse[0].ausgang == "identisch"
    assert len(await rows(mesh, talk)) == before


async def test_a_write_that_silently_does_nothing_is_a_failure_and_spares_the_others(mesh):
    talk = mesh.pair()
    async with sabotage(mesh, "Imkerin", "RETURN NULL"):
        written = await tell(talk, candidate(triple("Ute", "arbeitet_als", "Imkerin")), IN_ERFURT)
        letter = await talk.next(DeadLettered)

    assert letter.input_type == fakten.WritesFailed.event_type
    assert [result.ausgang for result in written.ergebnisse] == ["fehler", "angelegt"]
    assert (await talk.ask(fakten.Resolve(mentions=(who("Ute"),)))).matches == ((),)


async def test_the_old_value_stays_if_its_successor_cannot_be_inserted(mesh):
    talk = mesh.pair()
    await tell(talk, candidate(triple("Ute", "arbeitet_als", "Försterin")))
    async with sabotage(mesh, "Imkerin", "RAISE EXCEPTION 'no'"):
        written = await tell(talk, candidate(triple("Ute", "arbeitet_als", "Imkerin")))
        await talk.next(DeadLettered)

    assert written.ergebnisse[0].ausgang == "fehler"
    assert await lines(talk, "Ute") == {"Ute arbeitet_als Försterin"}


async def test_a_write_that_failed_twice_is_made_up_for(mesh):
    talk = mesh.pair()
    outcomes = [False, False, mock.DEFAULT]
    with mock.patch.object(reads, "is_stored", side_effect=outcomes, wraps=reads.is_stored):
        written = await tell(talk, candidate(triple("Ute", "arbeitet_als", "Imkerin")))
        await talk.next(fakten.TripleApplied)

    assert written.ergebnisse[0].ausgang == "fehler"
    assert await lines(talk, "Ute") == {"Ute arbeitet_als Imkerin"}


async def test_only_the_last_of_three_homes_is_active(mesh):
    talk = mesh.pair()
    for town in ("Erfurt", "Kiel", "Ulm"):
        await tell(talk, candidate(triple("Mira", "wohnt_in", town)))

    query = fakten.ReadHistory(entity_id=await id_of(talk, "Mira"), beziehung="wohnt_in")
    history = [(fact.objekt.name, fact.zustand) for fact in (await talk.ask(query)).facts]
    assert history == [("Erfurt", "vorbei"), ("Kiel", "vorbei"), ("Ulm", "gilt")]


async def test_the_database_refuses_a_second_active_value(mesh):
    talk = mesh.pair()
    await tell(talk, IN_ERFURT)
    (row,) = await rows(mesh, talk, beziehung="wohnt_in")

    with pytest.raises(sa.exc.IntegrityError, match="one_active_value"):
        await mesh.db(service).execute(tables.facts.insert(), {**row._mapping, "id": uuid4()})


async def test_an_event_times_a_fact_across_the_database(mesh):
    talk = mesh.pair()
    await tell(talk, IN_ERFURT)
    moving = candidate(triple("Mira", "wohnt_in", "Kiel"), kuenftig=True)
    await tell(talk, moving, ereignisse=entered(entry(day(6))))

    assert await lines(talk, "Mira") > {
        "Mira wohnt_in Erfurt (bis Juni 2027)",
        "Mira wohnt_in Kiel (ab Juni 2027, Umzug) [kuenftig]",
    }


async def test_another_pair_sees_nothing_of_it(mesh):
    one, other = mesh.pair(), mesh.pair()
    await tell(one, IN_ERFURT)
    await tell(other, candidate(triple("Mira", "wohnt_in", "Graz")))

    assert await lines(other, "Mira") == {"Mira wohnt_in Graz"}
    foreign = fakten.ReadMappe(entity_id=await id_of(one, "Mira"))
    assert (await other.ask(foreign)).status == "unbekannt"


async def test_a_pair_can_be_read_before_anything_is_written_and_reading_writes_nothing(mesh):
    talk = mesh.pair()
    mappe = await talk.ask(fakten.ReadMappe(entity_id=await id_of(talk, ICH)))

    assert mappe.status == "leer"
    assert len((await talk.ask(fakten.ListEntities())).entities) == 2
    assert await rows(mesh, talk) == []


async def test_a_database_that_is_down_is_not_an_empty_mappe(tmp_path):
    absent = Database(f"postgresql:///novaberg?host={tmp_path}", "fakten")
    view = View(uuid4().hex, day(3), absent, Tuning(), None)

    assert (await read_mappe(fakten.ReadMappe(entity_id=uuid4()), view)).status == "ausfall"


async def test_an_erased_pair_is_not_answered_from_memory(mesh):
    talk = mesh.pair()
    await tell(talk, IN_ERFURT)
    assert (await talk.ask(fakten.ListFacts())).facts
    for table in tables.metadata.tables.values():
        await mesh.db(service).execute(table.delete().filter_by(pair=talk.pair))

    assert (await talk.ask(fakten.ListFacts())).facts == ()


async def test_a_fact_to_forget_comes_with_the_turns_that_stated_or_cited_it(mesh):
    talk = mesh.pair()
    stated = await tell(talk, IN_ERFURT)
    await tell(talk, candidate(triple("Mira", "mag", "Tee")))
    await tell(talk, anlass="passiv", zitiert=(stated.ergebnisse[0].fact.id,))

    named = [triple("Mira", "wohnt_in", modus="vergessen")]
    (fact,) = (await talk.ask(SiftFacts(sieve=Sieve(), tripel=named))).facts
    await talk.send(Forgotten(facts=[fact.id]), turn=5)

    assert not (await talk.next(FactsForgotten)).failed
    assert (fact.turns, fact.cited) == ((2,), (4,))
    assert "Erfurt" not in (await talk.ask(fakten.ListFacts())).model_dump_json()


@pytest.mark.parametrize(
    ("ausgang", "kandidaten", "fields"),
    [
        ("leer", [], {}),
        ("ausgefallen", [], {"ausgefallen": True}),
        ("verworfen", [IN_ERFURT.model_copy(update={"belege": ()})], {}),
        ("verworfen", [IN_ERFURT.model_copy(update={"sprecher": None})], {}),
        ("nur_andere_sprecher", [IN_ERFURT.model_copy(update={"sprecher": "dritter"})], {}),
        ("nur_andere_sprecher", [IN_ERFURT.model_copy(update={"sprecher": "nova"})], {}),
        ("kein_tripel", [candidate(beleg="Schönes Wetter")], {}),
        ("fehler", [], {"zusammenlegen": (uuid4(), uuid4())}),
    ],
)
async def test_an_order_that_writes_nothing_says_why(mesh, ausgang, kandidaten, fields):
    talk = mesh.pair()

    assert (await tell(talk, *kandidaten, **fields)).ausgang == ausgang
    assert await rows(mesh, talk) == []


async def test_the_migrations_build_the_declared_tables(mesh):
    def differences(connection):
        ours = {"include_name": lambda name, kind, _: kind != "table" or name in tables.metadata}
        return compare_metadata(MigrationContext.configure(connection, opts=ours), tables.metadata)

    async with mesh.db(service).transaction() as db:
        assert await db.connection.run_sync(differences) == []
