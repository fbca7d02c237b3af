"""Each command is stopped at a chosen step, and run again."""

from contextlib import asynccontextmanager

import pytest
import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from novaberg.errors import CommandError
from novaberg.history.archive import Archive
from novaberg.history.upkeep import erase_user, export_user, import_user, rebuild_all
from novaberg_mesh import Unavailable
from tests.history.lives import live, log_of
from tests.history.remains import files_holding, tables_holding


@asynccontextmanager
async def stopped_at(db, statement, table):
    """The block must run that statement on the table, which Postgres then breaks off."""
    await db.execute(
        sa.text(
            "CREATE FUNCTION public.stop() RETURNS trigger"
            " AS 'BEGIN RAISE ''cut short''; END' LANGUAGE plpgsql"
        )
    )
    await db.execute(
        sa.text(f"CREATE TRIGGER stop BEFORE {statement} ON {table} EXECUTE FUNCTION public.stop()")
    )
    try:
        with pytest.raises(DBAPIError, match="cut short"):
            yield
    finally:
        await db.execute(sa.text("DROP FUNCTION public.stop CASCADE"))


def stopping_after(steps):
    """Progress bars that break off the work."""
    room = iter(range(steps))

    def progress(_):
        if next(room, None) is None:
            raise Unavailable("cut short")

    return lambda _: progress


async def test_a_rebuild_that_stops_in_its_swap_leaves_the_old_rows(home, anna):
    db, rows = home.door.db, sa.text("SELECT id, wert FROM fakten.facts ORDER BY id")
    whole = (await db.execute(rows)).all()
    await db.execute(sa.text("UPDATE fakten.facts SET wert = 'Berta' WHERE wert = 'Anna'"))
    tampered = (await db.execute(rows)).all()

    async with stopped_at(db, "INSERT", "fakten.facts"):
        await rebuild_all(home.door, check=False)

    assert (await db.execute(rows)).all() == tampered != whole
    await rebuild_all(home.door, check=False)
    assert (await db.execute(rows)).all() == whole


async def test_an_erasure_that_stops_in_the_log_and_in_the_tables_is_finished(home, anna, folder):
    secret = "Wipperfürth"
    await live(home.conversation("fritz"), [f"Meine Oma Hedwig wohnt in {secret}."])
    hers = await log_of(home, (await anna.address()).pair), await anna.holdings()

    with pytest.raises(Unavailable, match="cut short"):
        await erase_user(home.door, "fritz", stopping_after(3))
    assert files_holding(folder, secret)
    async with stopped_at(home.door.db, "DELETE", "gateway.turns"):
        await erase_user(home.door, "fritz")
    assert await tables_holding(home, secret)
    await erase_user(home.door, "fritz")

    assert await tables_holding(home, secret) == await tables_holding(home, "fritz") == set()
    assert files_holding(folder, secret) == []
    assert (await log_of(home, hers[0][0].pair), await anna.holdings()) == hers


async def test_an_export_that_stops_is_no_export_and_frees_the_pair(home, exported, tmp_path):
    gerda = await live(home.conversation("gerda"), ["Ich wohne in Suhl."])
    lines, part = [], tmp_path / "part.jsonl"

    def write(line):
        if len(lines) == 5:
            raise BrokenPipeError
        lines.append(line)

    with pytest.raises(BrokenPipeError):
        await export_user(home.door, "gerda", write)

    part.write_text("\n".join(lines), "utf-8")
    with pytest.raises(CommandError, match="line 6: the file is cut off"):
        Archive(part)
    assert "Suhl" in (await gerda.say("Wo wohne ich?")).reply
    archive = Archive(await exported(home, "gerda"))
    assert list(archive.events()) == await log_of(home, archive.pairs["nova"])


async def test_an_import_that_was_cut_short_resumes(home, exported, monkeypatch):
    dora = await live(home.conversation("dora"), ["Ich wohne in Ulm."])
    before, archive = await dora.holdings(), Archive(await exported(home, "dora"))
    await erase_user(home.door, "dora")
    append, room = home.mesh.client.append_history, iter(range(7))

    async def failing(subject, body):
        if next(room, None) is None:
            raise Unavailable("cut short")
        await append(subject, body)

    with monkeypatch.context() as patch, pytest.raises(Unavailable):
        patch.setattr(home.mesh.client, "append_history", failing)
        await import_user(home.door, archive)

    with pytest.raises(Unavailable, match="imported"):
        await dora.say("Hallo")
    assert await import_user(home.door, archive) == archive.size - 7
    assert await dora.holdings() == before
