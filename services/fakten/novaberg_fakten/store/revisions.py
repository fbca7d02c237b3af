"""Keeps each record as it was before and after a turn, until something of it is forgotten."""

from collections.abc import Collection

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert

from novaberg_contracts import Envelope
from novaberg_contracts.fakten import EntityRecord, FactRecord, GraphChanged
from novaberg_fakten.domain.graph import ends
from novaberg_fakten.domain.undoing.revisions import Revision, Revisions
from novaberg_fakten.store.tables import entities, facts, revisions
from novaberg_mesh import Db

_c = revisions.c


def _keeping(table: sa.Table) -> sa.Executable:
    pair, record = sa.bindparam("_pair", type_=sa.Text), sa.bindparam("_id", type_=sa.Uuid)
    row = sa.func.to_jsonb(table.table_valued())
    before = sa.select(row).where(table.c.pair == pair, table.c.id == record).scalar_subquery()
    new = insert(revisions).values(pair=pair, id=record, before=before)
    return new.on_conflict_do_update(
        constraint=revisions.primary_key, set_={"after": new.excluded.after}
    )


_KEEP_ENTITIES, _KEEP_FACTS = _keeping(entities), _keeping(facts)
_OF_TURNS = revisions.select().where(
    _c.pair == sa.bindparam("pair"), _c.turn == sa.any_(sa.bindparam("turns"))
)


async def keep(change: GraphChanged, envelope: Envelope, db: Db) -> None:
    """It must run before the change is written."""
    key = {"_pair": envelope.pair, "turn": envelope.turn}
    for statement, records in ((_KEEP_ENTITIES, change.entities), (_KEEP_FACTS, change.facts)):
        rows = [{**key, "_id": r.id, "after": r.model_dump(mode="json")} for r in records]
        if rows:
            await db.execute(statement, rows)


async def drop(change: GraphChanged, envelope: Envelope, db: Db) -> None:
    """Whole turns go, as half of a change cannot be undone. So do the earlier names of its ends."""
    of_pair = _c.pair == envelope.pair
    written = [*(entity.id for entity in change.entities), *(fact.id for fact in change.facts)]
    renamed = _c.id.in_({end for fact in change.facts for end in ends(fact)}) & _c.before.is_not(
        None
    )
    turns = sa.select(_c.turn).where(of_pair, _c.id.in_(written) | renamed).correlate(None)
    await db.execute(revisions.delete().where(of_pair, _c.turn.in_(turns)))


async def of_turns(db: Db, pair: str, turns: Collection[int]) -> dict[int, Revisions]:
    found: dict[int, Revisions] = {}
    rows = await db.execute(_OF_TURNS, {"pair": pair, "turns": list(turns)})
    for row in sorted(rows, key=lambda row: row.after["nummer"]):
        of_turn = found.setdefault(row.turn, Revisions(row.turn, [], []))
        if "beziehung" in row.after:
            fact = row.before and FactRecord.model_validate(row.before)
            of_turn.facts.append(Revision(fact, FactRecord.model_validate(row.after)))
        else:
            entity = row.before and EntityRecord.model_validate(row.before)
            of_turn.entities.append(Revision(entity, EntityRecord.model_validate(row.after)))
    return found
