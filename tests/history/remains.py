"""Where a text still stands."""

from contextlib import suppress

import sqlalchemy as sa


async def tables_holding(nova, text):
    db = nova.door.db
    names = await db.execute(
        sa.text(
            "SELECT schemaname || '.' || tablename FROM pg_tables"
            " WHERE schemaname !~ '^(pg_|information)'"
        )
    )
    holding = set()
    for name in names.scalars().all():
        query = f"SELECT 1 FROM {name} AS r WHERE strpos(CAST(r AS text), :text) > 0 LIMIT 1"
        for form in (text, text.encode().hex()):
            if (await db.execute(sa.text(query), {"text": form})).first():
                holding.add(name)
    return holding


def files_holding(folder, text):
    """Of both servers, in any case, as search keys are folded."""
    holding = []
    for path in folder.rglob("*"):
        with suppress(FileNotFoundError, IsADirectoryError):
            if text.encode().lower() in path.read_bytes().lower():
                holding.append(path)
    return holding
