"""How long a Mappe takes with a million facts stored, 5,000 of them in the pair."""

import asyncio
import random
import statistics
import time
from datetime import timedelta
from uuid import uuid4

import sqlalchemy as sa

from novaberg_contracts.fakten import ReadMappe, TripleApplied
from novaberg_fakten.domain.draft import Draft, Moment, Source
from novaberg_fakten.domain.graph import Graph
from novaberg_fakten.domain.tuning import Tuning
from novaberg_fakten.service import read_mappe, service
from novaberg_fakten.store.graphs import Graphs
from novaberg_fakten.store.projection import put_records
from novaberg_fakten.store.tables import facts
from novaberg_mesh import View
from tests.support.mesh import MARCH, running

STORED, IN_PAIR, RUNS = 1_000_000, 5_000, 300
PEOPLE, PLACES, LINKED_TO_USER = 700, 150, 150


def life(pair):
    """A draft of people with homes, friends and likings, some of them linked to the user."""
    chance, source = random.Random(1), Source("mensch", 1, "so wurde es gesagt")
    draft = Draft(Graph(pair), Moment(1, MARCH, uuid4, Tuning()))

    def add(subjekt, beziehung, **target):
        draft.now = MARCH - timedelta(hours=chance.randrange(20_000))
        draft.add(draft.propose(source, subjekt, beziehung, **target))

    places = [draft.new_entity(f"Ort{n}") for n in range(PLACES)]
    people = [draft.new_entity(f"Person{n}") for n in range(PEOPLE)]
    for place in places:
        add(place, "typ", wert="ort")
    for person in people:
        add(person, "typ", wert="person")
        add(person, "wohnt_in", objekt=chance.choice(places))
        add(person, "kennt", objekt=chance.choice([p for p in people if p != person]))
    for person in people[:LINKED_TO_USER]:
        add(draft.graph.user, "hat_freund", objekt=person)
    while (n := len(draft.graph.facts)) < IN_PAIR:
        add(draft.graph.user if n % 10 == 0 else chance.choice(people), "mag", wert=f"Sache {n}")
    return draft, people


async def copy_to_other_pairs(db):
    other = sa.func.generate_series(1, STORED // IN_PAIR - 1).column_valued(joins_implicitly=True)
    columns = [sa.func.md5(sa.cast(other, sa.Text)) if c.name == "pair" else c for c in facts.c]
    copies = sa.select(*columns)
    await db.execute(facts.insert().from_select(facts.c.keys(), copies))
    await db.execute(sa.text("ANALYZE facts"))


async def report(what, read, arguments):
    times = []
    for argument in arguments:
        started = time.perf_counter()
        await read(argument)
        times.append((time.perf_counter() - started) * 1000)
    print(f"{what}: median {statistics.median(times):.1f} ms, worst {max(times):.1f} ms")


async def main():
    async with running(service) as mesh:
        db, talk = mesh.db(service), mesh.pair()
        draft, people = life(talk.pair)
        change = draft.conclude(TripleApplied)
        await put_records(change, talk.envelope(change), db)
        await copy_to_other_pairs(db)
        stored = (await db.execute(sa.select(sa.func.count()).select_from(facts))).scalar()
        print(f"{stored:,} facts stored, {len(change.facts):,} in the pair")

        view = View(talk.pair, MARCH, db, Tuning(), None)
        asked = [ReadMappe(entity_id=e) for e in random.Random(2).choices(people, k=RUNS)]
        assert (await read_mappe(asked[0], view)).status == "ok"
        own = [ReadMappe(entity_id=draft.graph.user)] * 30
        await report("Mappe of a person (target 3 ms)", lambda q: read_mappe(q, view), asked)
        await report("Mappe of the user", lambda q: read_mappe(q, view), own)
        await report("Mappe of a person, over NATS", talk.ask, asked)
        await report("loading the pair, once", lambda _: Graphs().of(db, talk.pair), range(10))


if __name__ == "__main__":
    asyncio.run(main())
