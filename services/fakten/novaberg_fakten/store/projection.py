"""Writes the tables from the service's events."""

from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert

from novaberg_contracts import Envelope, fakten
from novaberg_contracts.fakten import FactRecord, GraphChanged
from novaberg_contracts.relations import RELATIONS
from novaberg_fakten.domain.validity import is_active
from novaberg_fakten.store import revisions
from novaberg_fakten.store.tables import citations, entities, facts, heads, metadata
from novaberg_mesh import Db, Store

store = Store(metadata, Path(__file__).parent / "migrations")


def _upsert(table: sa.Table) -> sa.Executable:
    statement = insert(table)
    changed = {c.name: statement.excluded[c.name] for c in table.c if not c.primary_key}
    return statement.on_conflict_do_update(constraint=table.primary_key, set_=changed)


_PUT_HEAD, _PUT_ENTITIES, _PUT_FACTS = map(_upsert, (heads, entities, facts))
_CITE = insert(citations).on_conflict_do_nothing()


async def put_records(change: GraphChanged, envelope: Envelope, db: Db) -> None:
    await (revisions.keep if change.undoable else revisions.drop)(change, envelope, db)
    key = {"pair": envelope.pair, "stand": change.stand}
    await db.execute(_PUT_HEAD, {**key, "epoche": change.epoche})
    if change.entities:
        await db.execute(_PUT_ENTITIES, [key | entity.model_dump() for entity in change.entities])
    if change.facts:
        # The index that allows one active value is checked row by row, so closing comes first.
        rows = [key | fact_row(fact) for fact in sorted(change.facts, key=is_active)]
        await db.execute(_PUT_FACTS, rows)


for _kind in GraphChanged.__subclasses__():
    store.on(_kind)(put_records)


@store.on(fakten.FactsCited)
async def put_citations(cited: fakten.FactsCited, envelope: Envelope, db: Db) -> None:
    key = {"pair": envelope.pair, "turn": envelope.turn}
    await db.execute(_CITE, [{**key, "fact_id": fact_id} for fact_id in cited.ids])


def fact_row(fact: FactRecord) -> dict[str, Any]:
    timings = fact.model_dump(mode="json", include={"ab", "bis"})
    return {**fact.model_dump(), **timings, "einzeln": RELATIONS[fact.beziehung].einzeln}
