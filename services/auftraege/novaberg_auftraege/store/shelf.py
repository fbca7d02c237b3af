"""Reading one pair's items."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

import sqlalchemy as sa

from novaberg_auftraege.domain.keys import note_key, stems, text_key
from novaberg_auftraege.domain.ranking import LEAST_SIMILARITY, Hit
from novaberg_auftraege.store.tables import items
from novaberg_contracts.auftraege import Agent, Item
from novaberg_mesh import Db

# A longer text shares too few of its trigrams with a search to be a hit.
_LONGEST_SIMILAR_TEXT = 300
_SHORTEST_PART = 4
_MOST_STEMS = 12
_MOST_HITS = 30
_NEWEST = (items.c.turn.desc(), items.c.platz.desc())
# Every turn runs this, and building a statement takes longer than running it.
_STANDING = (
    sa.select(items.c.item)
    .where(items.c.pair == sa.bindparam("pair"), items.c.aktuell, items.c.zustand == "aktiv")
    .where((items.c.agent == "direktiven") | (items.c.agent == "charakter"))
    .order_by(items.c.platz)
)


@dataclass(frozen=True)
class Shelf:
    db: Db
    pair: str

    async def standing(self) -> list[Item]:
        """The active directives and descriptions, oldest first."""
        return await self._read(_STANDING)

    async def of_agent(self, agent: Agent) -> list[Item]:
        """Active and archived items, in the order of their last change."""
        wanted = items.c.agent == agent, items.c.zustand != "vergessen"
        return await self._read(self._current(*wanted).order_by(items.c.turn, items.c.platz))

    async def by_ids(self, ids: Sequence[UUID]) -> list[Item]:
        """Every version that is not retired. In a sound table, that is one for each id."""
        return await self._read(self._current(items.c.id.in_(ids)))

    async def version(self, item_id: UUID, version: int | None) -> Item | None:
        """None if there never was such a version, or if it was forgotten."""
        wanted = sa.select(items.c.item).filter_by(pair=self.pair, id=item_id, version=version)
        return next(iter(await self._read(wanted)), None)

    async def page(self, offset: int, limit: int) -> list[Item]:
        return await self._read(self._notes().order_by(items.c.platz).offset(offset).limit(limit))

    async def count(self) -> int:
        counted = self._notes().with_only_columns(sa.func.count())
        return int((await self.db.execute(counted)).scalar_one())

    async def newest(
        self, limit: int, zustand: str = "aktiv", *, lists: bool = False
    ) -> list[Item]:
        notes = self._notes(zustand).where(items.c.liste if lists else sa.true())
        return await self._read(notes.order_by(*_NEWEST).limit(limit))

    async def named(self, name: str, zustand: str = "aktiv") -> list[Item]:
        notes = self._notes(zustand).where(items.c.name_key == note_key(name))
        return await self._read(notes.order_by(items.c.platz).limit(_MOST_HITS))

    async def similar(self, target: str, zustand: str = "aktiv") -> list[Hit]:
        """Notes with their trigram similarity in name, text and topics."""
        key, similarity = note_key(target), sa.func.similarity
        is_short = sa.func.length(items.c.text_key) <= _LONGEST_SIMILAR_TEXT
        scores = (
            similarity(items.c.name_key, key),
            sa.case((is_short, similarity(items.c.text_key, key)), else_=0.0),
            similarity(items.c.themen_key, key),
        )
        best = sa.func.greatest(*scores)
        notes = self._notes(zustand).add_columns(*scores).where(best > LEAST_SIMILARITY)
        rows = await self.db.execute(notes.order_by(best.desc(), items.c.platz).limit(_MOST_HITS))
        return [Hit(Item.model_validate_json(item), *found) for item, *found in rows]

    async def name_overlaps(self, target: str, zustand: str = "aktiv") -> list[Item]:
        """Notes whose name is part of the target, or the other way round."""
        key, name = note_key(target), items.c.name_key
        if len(key) < _SHORTEST_PART:
            return []
        within = (sa.func.length(name) >= _SHORTEST_PART) & (sa.func.strpos(key, name) > 0)
        notes = self._notes(zustand).where(within | name.contains(key, autoescape=True))
        return await self._read(notes.order_by(items.c.platz).limit(_MOST_HITS))

    async def containing(self, words: str, zustand: str = "aktiv") -> list[Item]:
        """Notes that hold every content word in some form, newest first."""
        haystack = " " + items.c.name_key + " " + items.c.text_key + " " + items.c.themen_key + " "
        parts = [s if len(s) >= _SHORTEST_PART else f" {s}" for s in sorted(stems(words))]
        if not parts:
            return []
        held = (haystack.contains(part, autoescape=True) for part in parts[:_MOST_STEMS])
        notes = self._notes(zustand).where(*held)
        return await self._read(notes.order_by(*_NEWEST).limit(_MOST_HITS))

    async def with_text(self, text: str) -> list[Item]:
        return await self._read(self._notes().where(items.c.text_key == text_key(text)).limit(1))

    def _current(self, *conditions: sa.ColumnElement[bool]) -> sa.Select[Any]:
        return sa.select(items.c.item).where(
            items.c.pair == self.pair, items.c.aktuell, *conditions
        )

    def _notes(self, zustand: str = "aktiv") -> sa.Select[Any]:
        return self._current(items.c.agent == "notizen", items.c.zustand == zustand)

    async def _read(self, statement: sa.Select[Any]) -> list[Item]:
        rows = await self.db.execute(statement, {"pair": self.pair})
        return [Item.model_validate_json(item) for item in rows.scalars()]
