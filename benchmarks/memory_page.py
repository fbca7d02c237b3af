"""How long the memory page waits for its data, for a pair with 5,000 facts."""

import asyncio
import random

from benchmarks.mappe import life, report
from novaberg_contracts.fakten import TripleApplied
from novaberg_fakten.service import service as fakten
from novaberg_fakten.store.projection import put_records
from novaberg_gateway.service import service as gateway
from tests.support.mesh import running
from tests.support.web import served

RUNS = 30
NODES = 30
"""As many as the page draws on a desktop."""


async def main():
    async with running(gateway, fakten) as harness, served(harness.mesh) as web:
        user, token = await web.new_user()
        talk = harness.pair((await web.door.address(user, "nova")).pair)
        draft, people = life(talk.pair)
        change = draft.conclude(TripleApplied)
        await put_records(change, talk.envelope(change), harness.db(fakten))
        print(f"{len(change.facts):,} facts about {len(change.entities):,} entities")

        async with web.http(token) as http:

            async def get(path, **query):
                return (await http.get(f"/api/{path}", params=query)).raise_for_status().json()

            async def page(centre):
                assert len((await get("graph", centre=centre, limit=NODES))["entities"]) == NODES
                assert (await get(f"entities/{centre}/facts"))["facts"]

            async def search(words):
                assert (await get("entities", suche=words, limit=8))["entities"]

            own, others = str(draft.graph.user), random.Random(2).choices(people, k=RUNS)
            await report("the first visit, which loads the pair", page, [own])
            await report("the user's page (target 300 ms)", page, [own] * RUNS)
            await report("a person's page (target 300 ms)", page, map(str, others))
            await report("a search", search, [f"person{n}" for n in range(RUNS)])


if __name__ == "__main__":
    asyncio.run(main())
