"""Whatever is said, merged, moved or forgotten, in whatever order, these rules hold."""

from collections import defaultdict
from datetime import timedelta
from itertools import combinations
from random import Random

import pytest

from novaberg_contracts.fakten import FactsLearntInPassing, ListFacts
from novaberg_contracts.relations import RELATIONS
from novaberg_contracts.triples import Mention
from novaberg_fakten.domain.graph import Graph, ends
from novaberg_fakten.domain.validity import zustand
from novaberg_fakten.service import service
from novaberg_fakten.store import tables
from novaberg_fakten.store.graphs import Graphs
from tests.support.fakten import ICH, Memory, candidate, entered, entry, order, sister, triple
from tests.support.mesh import running

PEOPLE = ["Ute", "Jan", "Eva", ICH, sister(), sister("Ute"), Mention(name="Jan", andere=True)]
TARGETS = {
    "wohnt_in": ["Hof", "Ulm", "Gera"],
    "hat_partner": PEOPLE,
    "arbeitet_als": ["Koch", "Maler"],
    "heisst": ["Ute", "Kim"],
    "mag": ["Tee"],
    "mag_nicht": ["Tee"],
}
RELATION_WEIGHTS = [6, 4, 1, 1, 1, 1]
MODI = {"aussage": 10, "ende": 2, "korrektur": 3, "frueher": 1, "vergessen": 1}


class Storyteller:
    def __init__(self, seed):
        self.random, self.entries = Random(seed), []

    def pause(self):
        return timedelta(days=self.random.choice([0, 0, 1, 20, 70]))

    def next_order(self, graph, now):
        random, roll = self.random, self.random.random()
        others = [e for e in graph.entities if not graph.is_self(e)]
        if roll < 0.07 and len(others) > 1:
            people = [e for e in others if graph.typ(e) == "person"]
            return order(zusammenlegen=tuple(random.sample(people if people[1:] else others, 2)))
        if roll < 0.22 and self.entries:
            zustand = random.choice(["aktiv"] * 4 + ["abgesagt", "geloescht"])
            return order(
                entries=(self._entry(now, id=random.choice(self.entries), zustand=zustand),)
            )
        told = candidate(self._triple())
        if roll < 0.6:
            return order(told)
        event = self._entry(now)
        self.entries.append(event.id)
        zeitlage = "berichtet" if event.zeit.start <= now else "angekuendigt"
        return order(told, ereignisse=entered(event, zeitlage=zeitlage))

    def _triple(self):
        random = self.random
        (beziehung,) = random.choices(list(TARGETS), RELATION_WEIGHTS)
        (modus,) = random.choices(list(MODI), list(MODI.values()))
        target, statt = random.choices(TARGETS[beziehung], k=2)
        return triple(
            random.choice(PEOPLE),
            beziehung,
            target,
            modus=modus,
            verneint=modus == "korrektur" and random.random() < 0.4,
            statt=statt if isinstance(statt, str) and random.random() < 0.5 else None,
        )

    def _entry(self, now, **fields):
        start = now + timedelta(days=self.random.choice([-900, -90, -20, 0, 15, 50, 200]))
        start = start.replace(hour=0, minute=0)
        if self.random.random() < 0.5:
            return entry(start.replace(day=1), "month", **fields)
        return entry(start, "day", **fields)


def check(graph, now):
    lines = defaultdict(list)
    for fact in graph.facts.values():
        assert fact.gilt_bis is None or fact.gilt_ab <= fact.gilt_bis
        assert all(graph.current(entity_id) == entity_id for entity_id in ends(fact))
        relation = RELATIONS[fact.beziehung]
        for holder in [] if fact.nichtig else ends(fact)[: 1 + relation.symmetrisch]:
            if relation.einzeln or relation.gegenteil:
                lines[holder, fact.beziehung.removesuffix("_nicht")].append(fact)
    for line in lines.values():
        assert sum(fact.gilt_bis is None for fact in line) <= 1
        for later in (0, 30, 400):
            assert sum(zustand(f, now + timedelta(later)) == "gilt" for f in line) <= 1
        for one, other in combinations(line, 2):
            shared_start = max(one.gilt_ab, other.gilt_ab)
            assert any(f.gilt_bis and f.gilt_bis <= shared_start for f in (one, other))


@pytest.mark.parametrize("seed", [*range(60), 221, 317, 828])
async def test_one_value_holds_at_a_time_and_the_events_rebuild_the_graph(seed):
    memory, story = Memory(), Storyteller(seed)
    for _ in range(50):
        memory.now += story.pause()
        await memory.run(story.next_order(memory.graph, memory.now))
        if story.random.random() < 0.05:
            memory.forget(memory.turn)
        check(memory.graph, memory.now)

    assert not [error for error in memory.errors if "fault" in error]
    rebuilt = Graph("0" * 32)
    for change in memory.changes:
        rebuilt.load(change.entities, change.facts)
    assert rebuilt.facts == memory.graph.facts != {}


async def test_pairs_stay_apart_and_a_redelivered_order_changes_nothing():
    async with running(service) as mesh:
        db, talks = mesh.db(service), [mesh.pair(), mesh.pair()]
        stories = [Storyteller(seed) for seed in (1, 2)]

        async def stored():
            return set(
                (
                    await db.execute(
                        tables.facts.select().with_only_columns(
                            *(
                                column
                                for column in tables.facts.c
                                if column.name not in ("turns", "ab", "bis")
                            )
                        )
                    )
                ).all()
            )

        for turn in range(2, 42, 2):
            for talk, story in zip(talks, stories, strict=True):
                before, graph = await stored(), await Graphs().of(db, talk.pair)
                told = story.next_order(graph, talk.at)
                sent = await talk.send(told, turn, talk.at + story.pause())
                learnt = await talk.next(FactsLearntInPassing)
                after = await stored()
                assert "fehler" not in [result.ausgang for result in learnt.ergebnisse]
                assert {row.pair for row in before ^ after} <= {talk.pair}

                await talk.deliver(sent)
                await talk.send(order(), turn + 1)
                assert (await talk.next(FactsLearntInPassing)).ausgang == "leer"
                assert await stored() == after

        seen = []
        for talk in talks:
            check(await Graphs().of(db, talk.pair), talk.at)
            seen.append({fact.subjekt.id for fact in (await talk.ask(ListFacts())).facts})
        assert all(seen)
        assert seen[0].isdisjoint(seen[1])
