"""One user, and every way by which their words could come back."""

import sqlalchemy as sa

from novaberg.session import load_services
from novaberg_gateway.store.tables import turns

KEEPERS = load_services(["gedaechtnis", "fakten", "timeline", "auftraege", "sachlage"])
PAGES = ("transcript", "feelings", "graph", "entities", "memories", "profiles", "calendar", "notes")
PAGES += ("birthdays", "follow-ups")


class Life:
    def __init__(self, nova, talk, http):
        self.nova, self.talk, self.http = nova, talk, http
        self.last = None

    async def say(self, *texts, **options):
        for text in texts:
            self.last = await self.talk.say(text, **options)
        return self.last

    async def get(self, path, **params):
        return (await self.http.get(f"/api/{path}", params=params)).raise_for_status().json()

    async def delete(self, path):
        return (await self.http.delete(f"/api/{path}")).raise_for_status().json()

    async def undo(self, turn):
        return (await self.http.post(f"/api/turns/{turn}/undo")).raise_for_status().json()

    async def facts(self):
        facts = (await self.holdings()).facts
        return {(f.subjekt, f.beziehung, f.objekt) for f in facts if f.beziehung != "typ"}

    async def told(self):
        """The user's passages, oldest first."""
        memories = (await self.get("memories"))["memories"]
        return " ".join(m["inhalt"] for m in sorted(memories, key=lambda m: m["turn"]))

    async def holdings(self):
        return await self.talk.holdings()

    async def places_of(self, word, traces=True):
        """The routes that show the word, and the tables that hold it."""
        paths = [*PAGES, *(f"turns/{n}/trace" for n in range(1, self.last.turn + 1) if traces)]
        seen = {path: await self.get(path) for path in paths}
        seen["search"] = await self.get("search", q=word)
        pair, mesh = (await self.talk.address()).pair, self.nova.mesh
        for service in KEEPERS:
            for table in service.store.metadata.tables.values():
                rows = sa.select(sa.cast(table.table_valued(), sa.Text)).where(table.c.pair == pair)
                seen[f"table {table.name}"] = (
                    await mesh.processor(service).database.execute(rows)
                ).all()
                seen[f"table {table.name}"] = " ".join(
                    row[0] for row in seen[f"table {table.name}"]
                )
        shown = sa.select(turns.c["text", "reply", "outcome", "input"]).where(~turns.c.withheld)
        rows = await self.nova.door.db.execute(shown.filter_by(pair=pair))
        seen["turns"] = [tuple(row) for row in rows]
        return sorted(place for place, held in seen.items() if word.lower() in str(held).lower())
