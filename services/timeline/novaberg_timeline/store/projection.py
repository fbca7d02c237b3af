"""The only code that writes the timeline's tables."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from sqlalchemy.dialects.postgresql import insert

from novaberg_contracts import Envelope
from novaberg_contracts.forgetting import EntriesForgotten
from novaberg_contracts.imports import is_imported
from novaberg_contracts.timeline import (
    EntriesImported,
    Entry,
    EntryWritten,
    PeopleLinked,
    ReminderAdvanced,
)
from novaberg_mesh import Db, Store
from novaberg_timeline.domain.occurrences import last_moment
from novaberg_timeline.domain.people import person_key
from novaberg_timeline.domain.titles import search_text, stems
from novaberg_timeline.store.tables import entries, metadata, versions

store = Store(metadata, Path(__file__).parent / "migrations")

_NEVER = datetime(9000, 1, 1, tzinfo=UTC)
_UPSERT = insert(entries).on_conflict_do_update(
    index_elements=entries.primary_key, set_=dict(insert(entries).excluded.items())
)


@store.on(EntryWritten)
async def write_entry(event: EntryWritten, envelope: Envelope, db: Db) -> None:
    entry = event.entry
    key, row = {"pair": envelope.pair, "id": entry.id}, _row(entry)
    await db.execute(_UPSERT, {**key, **row, "faellig": event.faellig})
    if event.aenderung == "vergessen":
        await db.execute(
            versions.delete().filter_by(**key).where(versions.c.turn.in_(event.vergessen))
        )
    version = {"version": entry.version, "turn": envelope.turn, "entry": row["entry"]}
    await db.execute(versions.insert(), {**key, **version})


@store.on(EntriesForgotten)
async def drop_versions(event: EntriesForgotten, envelope: Envelope, db: Db) -> None:
    for entry_id, version in event.versions.items():
        of_entry = versions.delete().filter_by(pair=envelope.pair, id=entry_id)
        await db.execute(of_entry.where(versions.c.version < version))


@store.on(EntriesImported)
async def import_entries(event: EntriesImported, envelope: Envelope, db: Db) -> None:
    rows, history = [], []
    for each in event.versionen:
        key, row = {"pair": envelope.pair, "id": each.entry.id}, _row(each.entry)
        rows.append({**key, **row, "faellig": each.faellig})
        turn = each.entry.turn if is_imported(each.entry.turn) else envelope.turn
        history.append({**key, "version": each.entry.version, "turn": turn, "entry": row["entry"]})
    await db.execute(_UPSERT, rows)
    await db.execute(versions.insert(), history)


@store.on(PeopleLinked)
async def link_people(event: PeopleLinked, envelope: Envelope, db: Db) -> None:
    row = entries.update().filter_by(pair=envelope.pair, id=event.entry.id)
    await db.execute(row.values(_row(event.entry)))


@store.on(ReminderAdvanced)
async def advance_reminder(event: ReminderAdvanced, envelope: Envelope, db: Db) -> None:
    row = entries.update().filter_by(pair=envelope.pair, id=event.entry_id)
    await db.execute(row.values(faellig=event.faellig))


def _row(entry: Entry) -> dict[str, Any]:
    return {
        "typ": entry.typ,
        "aktiv": entry.zustand == "aktiv",
        "start": entry.zeit.start,
        "vorbei_ab": last_moment(entry) or _NEVER,
        "title_words": " ".join(stems(entry.titel)),
        "search_text": search_text(entry),
        "people": [person_key(person) for person in entry.personen],
        "serie_id": entry.serie_id,
        "entry": entry.model_dump_json(exclude_defaults=True),
    }
