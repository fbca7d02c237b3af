"""Reads of one pair's entries. SQL narrows them down; the domain has the last word."""

from bisect import bisect
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate
from typing import Any
from uuid import UUID

import sqlalchemy as sa

from novaberg_contracts.timeline import Entry
from novaberg_mesh import Db
from novaberg_timeline.domain.forgetting import Version
from novaberg_timeline.domain.occurrences import Window
from novaberg_timeline.domain.reminders import Scheduled
from novaberg_timeline.domain.titles import needle, stems
from novaberg_timeline.store.tables import entries, versions

Condition = sa.ColumnElement[bool]
# A search that fits more entries than this is answered from those nearest to now.
MOST_MATCHES = 500
# An answer must fit one NATS message, with the defaults that the stored documents leave out.
PAGE_BYTES, PAGE_ENTRIES = 500_000, 1000

_LISTED = sa.and_(entries.c.aktiv, entries.c.typ != "erinnerungs_anker")
# Spelt as in the partial index, which a bound parameter would hide from the planner.
_HAS_PEOPLE = entries.c.people != sa.literal_column("'{}'")

# Every turn runs these, and building a statement takes longer than running it.
_OF_PAIR = entries.c.pair == sa.bindparam("pair")
_IN_CALENDAR = sa.select(entries.c.entry).where(_OF_PAIR, _LISTED)
_OF_PEOPLE = _IN_CALENDAR.where(_HAS_PEOPLE, entries.c.people.overlap(sa.bindparam("keys")))
_OVERLAPPING = _IN_CALENDAR.where(
    entries.c.vorbei_ab >= sa.bindparam("start"), entries.c.start < sa.bindparam("end")
)
_NEXT_DUE = sa.select(sa.func.min(entries.c.faellig)).where(_OF_PAIR)
_AROUND_TURNS = sa.text("""
    SELECT DISTINCT ON (v.id, v.version) v.id, v.turn, v.entry
    FROM versions AS own JOIN versions AS v ON (v.pair, v.id) = (own.pair, own.id)
    WHERE own.pair = :pair AND own.turn = ANY(:turns)
      AND v.version IN (own.version, own.version - 1)
    ORDER BY v.id, v.version
""")


@dataclass(frozen=True)
class Calendar:
    db: Db
    pair: str

    async def by_ids(self, ids: Collection[UUID]) -> list[Entry]:
        """In any state."""
        return await self._entries(self._select(entries.c.id.in_(ids)).order_by(entries.c.id))

    async def overlapping(self, window: Window) -> list[Entry]:
        return await self._entries(_OVERLAPPING, start=window.start, end=window.end)

    async def search(
        self, text: str, now: datetime, window: Window | None = None, *, any_word: bool = False
    ) -> list[Entry]:
        """Entries with the words of the text, and those whose title the text contains."""
        words = stems(text)
        found = [entries.c.search_text.contains(needle(word)) for word in words]
        titled = sa.func.strpos(" ".join(words), entries.c.title_words) > 0
        worded = sa.or_(sa.false(), *found) if any_word else sa.and_(sa.true(), *found) | titled
        nearest = (_OVERLAPPING if window else _IN_CALENDAR).order_by(*_nearest_first(now))
        bounds = {"start": window.start, "end": window.end} if window else {}
        return await self._entries(nearest.where(worded).limit(MOST_MATCHES), **bounds)

    async def of_people(self, keys: Collection[str]) -> list[Entry]:
        return await self._entries(_OF_PEOPLE, keys=list(keys)) if keys else []

    async def events(self) -> list[Entry]:
        return await self._entries(self._select(_LISTED, _HAS_PEOPLE, entries.c.typ == "ereignis"))

    async def birthdays(self) -> list[Entry]:
        statement = self._select(_LISTED, entries.c.typ == "geburtstag")
        return await self._entries(statement.order_by(entries.c.start, entries.c.id))

    async def detached_from(self, *series: UUID) -> list[Entry]:
        statement = self._select(_LISTED, entries.c.serie_id.in_(series))
        return await self._entries(statement.order_by(entries.c.id))

    async def page(self, offset: int, limit: int) -> tuple[list[Entry], bool]:
        """The entries by start, and whether there are more."""
        statement = self._select(_LISTED).order_by(entries.c.start, entries.c.id)
        return await self._page(statement.offset(offset), min(limit, PAGE_ENTRIES))

    async def page_after(self, last: UUID | None) -> tuple[list[Entry], bool]:
        statement = self._select(_LISTED, entries.c.id > last if last else sa.true())
        return await self._page(statement.order_by(entries.c.id), PAGE_ENTRIES)

    async def nearest(self, now: datetime, offset: int, limit: int) -> list[Entry]:
        statement = self._select(_LISTED).order_by(*_nearest_first(now), entries.c.id)
        return await self._entries(statement.offset(offset).limit(limit))

    async def scheduled(self, ids: Collection[UUID]) -> dict[UUID, Scheduled]:
        return {s.entry.id: s for s in await self._scheduled(entries.c.id.in_(ids))}

    async def due(self, now: datetime) -> list[Scheduled]:
        return await self._scheduled(entries.c.faellig <= now)

    async def not_over_at(self, moment: datetime) -> list[Scheduled]:
        return await self._scheduled(entries.c.aktiv & (entries.c.vorbei_ab >= moment))

    async def next_due(self, after: datetime | None = None) -> datetime | None:
        earliest = _NEXT_DUE.where(entries.c.faellig > after) if after else _NEXT_DUE
        due: datetime | None = (await self.db.execute(earliest, {"pair": self.pair})).scalar()
        return due

    async def histories(self) -> list[tuple[Entry, list[Version]]]:
        """Every entry, in any state, with its versions."""
        statement = sa.select(versions.c.id, versions.c.turn, versions.c.entry)
        rows = await self.db.execute(
            statement.filter_by(pair=self.pair).order_by(versions.c.version)
        )
        found: dict[UUID, list[Version]] = {}
        for row in rows:
            version = Version(row.turn, Entry.model_validate_json(row.entry))
            found.setdefault(row.id, []).append(version)
        current = await self._entries(self._select().order_by(entries.c.id))
        return [(entry, found[entry.id]) for entry in current if entry.id in found]

    async def around_turns(self, turns: Collection[int]) -> list[tuple[Entry, list[Version]]]:
        """The entries that these turns wrote, with their versions and the one before each."""
        found: dict[UUID, list[Version]] = {}
        for row in await self.db.execute(_AROUND_TURNS, {"pair": self.pair, "turns": list(turns)}):
            version = Version(row.turn, Entry.model_validate_json(row.entry))
            found.setdefault(row.id, []).append(version)
        return [(entry, found[entry.id]) for entry in await self.by_ids(found)] if found else []

    async def versions_of_turn(self, turn: int) -> list[Entry]:
        statement = sa.select(versions.c.entry).filter_by(pair=self.pair, turn=turn)
        return await self._entries(statement.order_by(versions.c.id, versions.c.version))

    async def history(self, entry_id: UUID) -> list[Version]:
        statement = sa.select(versions.c.turn, versions.c.entry).filter_by(
            pair=self.pair, id=entry_id
        )
        rows = await self.db.execute(statement.order_by(versions.c.version))
        return [Version(row.turn, Entry.model_validate_json(row.entry)) for row in rows]

    def _select(self, *conditions: Condition) -> sa.Select[str]:
        return sa.select(entries.c.entry).where(entries.c.pair == self.pair, *conditions)

    async def _entries(self, statement: sa.Select[str], **parameters: object) -> list[Entry]:
        rows = await self.db.execute(statement, {"pair": self.pair, **parameters})
        return list(map(Entry.model_validate_json, rows.scalars()))

    async def _page(self, statement: sa.Select[str], limit: int) -> tuple[list[Entry], bool]:
        documents = (await self.db.execute(statement.limit(limit + 1))).scalars().all()
        sizes = list(accumulate(len(document.encode()) for document in documents[:limit]))
        fitting = documents[: bisect(sizes, PAGE_BYTES)]
        return list(map(Entry.model_validate_json, fitting)), len(fitting) < len(documents)

    async def _scheduled(self, condition: Condition) -> list[Scheduled]:
        statement = self._select(condition).add_columns(entries.c.faellig)
        rows = await self.db.execute(statement.order_by(entries.c.faellig, entries.c.id))
        return [Scheduled(Entry.model_validate_json(row.entry), row.faellig) for row in rows]


def _nearest_first(now: datetime) -> tuple[sa.ColumnElement[Any], ...]:
    past = entries.c.vorbei_ab < now
    return past, sa.case((past, entries.c.start)).desc(), entries.c.start
