"""Forgotten means gone: from the log, the exports, the tables and the files."""

from datetime import timedelta
from unittest.mock import AsyncMock

import pytest
import sqlalchemy as sa

from novaberg.history import compacting, erasing
from novaberg.history.archive import Archive
from novaberg.history.compacting import compact
from novaberg.history.upkeep import erase_user, import_user
from novaberg.session import load_services
from novaberg_contracts.auftraege import ListNotes
from novaberg_contracts.gedaechtnis import EpisodeNoted
from novaberg_gateway.store import erasures
from novaberg_mesh import Unavailable
from novaberg_mesh.history import archive, compaction
from novaberg_mesh.history.past import as_of
from tests.compaction.checks import differences, events_of
from tests.history.remains import files_holding, tables_holding
from tests.support.imports import chatgpt, vcard
from tests.support.imports import export as chat_export
from tests.support.mesh import eventually

TELLINGS = (
    "Mein Fahrrad steht im Heizungskeller. Mein Kennwort für die Bank ist {}.",
    "Setz Kardamom auf die Einkaufsliste.",
    "Setz {} auf die Einkaufsliste.",
    "Notiere: Der Schlüssel liegt bei {}.",
    "Trag für morgen um 10 Uhr Besichtigung {} ein.",
    "Ich wohne in {}.",
    "Ich wohne jetzt in Kiel.",
    "Meine Tante arbeitet bei {}.",
    "Ich bin so wütend wegen {}, ich könnte heulen!",
    "Wie lautet mein Kennwort?",
    "Was steht morgen an?",
    "Was weißt du über meine Tante?",
)


async def analysed(home):
    await home.door.db.execute(sa.text("ANALYZE"))
    await home.door.db.execute(sa.text("CHECKPOINT"))


@pytest.mark.parametrize(("secret", "expired"), [("Zwirbelquast", False), ("Fanderholm", True)])
async def test_a_forgotten_word_leaves_every_file(life, folder, keeping, exported, secret, expired):
    home = life.nova
    await life.say(*(text.format(secret) for text in TELLINGS))
    shopping = next(n for n in (await life.get("notes"))["notes"] if n["elemente"])
    edit = {"elemente": [*shopping["elemente"], f"Senf für {secret}"]}
    (await life.http.put(f"/api/notes/{shopping['id']}", json=edit)).raise_for_status()
    if expired:
        keeping(0)
        await compact(home.door)
        keeping(14)
    noted = [e.data for e in await events_of(life) if isinstance(e.data, EpisodeNoted)]
    embeddings = [each.embedding for each in noted if secret in each.episode.inhalt]
    await analysed(home)
    assert {"nats", "pg_wal", "base"} <= {p for f in files_holding(folder, secret) for p in f.parts}
    assert files_holding(folder, embeddings[0])

    await life.say(f"Vergiss alles über {secret}.", "Ja.")
    held = await life.holdings()

    export = (await exported(home, life.talk.user)).read_text("utf-8")
    assert secret.lower() not in export.lower()
    assert not any(embedding in export for embedding in embeddings)
    assert (await compact(home.door)).waiting == 0
    assert await tables_holding(home, secret) == set()
    assert files_holding(folder, secret) == files_holding(folder, embeddings[0]) == []
    assert await differences(home) == set()
    assert await life.holdings() == held
    assert "Heizungskeller" in (await life.say("Wo steht mein Fahrrad?")).reply


async def test_what_was_imported_leaves_every_file_when_forgotten_or_undone(life, folder):
    home = life.nova
    cards = vcard("Ida Quaxelmann", "TEL:0431 77", "BDAY:1960-05-04") + vcard("Ole Witt", "TEL:88")
    chats = chat_export(chatgpt("Mein erstes Pony hieß Brummelwurz."))
    await life.say("Hallo!")
    await life.http.post("/api/contacts/import", content=cards)
    history = (await life.http.post("/api/history/import", content=chats)).json()
    await analysed(home)
    assert files_holding(folder, "Quaxelmann") and files_holding(folder, "Brummelwurz")

    await life.say("Vergiss alles über Ida Quaxelmann.", "Ja.")
    await life.delete(f"imports/{history['id']}")

    assert (await compact(home.door)).waiting == 0
    assert files_holding(folder, "Quaxelmann") == files_holding(folder, "Brummelwurz") == []
    assert await differences(home) == set()
    assert await life.told() == "Telefonnummer von Ole Witt: 88"


async def test_the_past_keeps_the_other_lines_and_later_turns_keep_their_traces(life):
    await life.say(
        "Setz Kardamom auf die Einkaufsliste.", "Setz Brombelwick auf die Einkaufsliste."
    )
    then, pair = life.talk.at, (await life.talk.address()).pair
    await life.say("Setz Senf auf die Einkaufsliste.", "Vergiss alles über Brombelwick.", "Ja.")
    later = await life.say("Danke!")

    async with erasing.without_forgotten(life.nova.door):
        async with as_of(life.nova.mesh, load_services(["auftraege"]), pair, then) as past:
            notes = (await past.ask(pair, then, ListNotes())).notes
        assert [note.elemente for note in notes] == [("Kardamom",)]
        traced = {event.turn for event in await events_of(life) if event.trace}
        assert later.turn in traced
        assert min(traced) > 3


async def test_an_older_export_brings_nothing_back(life, exported):
    await life.say("Meine Oma Hedwig wohnt in Tarnowitz.", "Notiere: Rosen schneiden")
    older = Archive(await exported(life.nova, life.talk.user))
    await life.say("Vergiss alles über Tarnowitz.", "Ja.")
    await compact(life.nova.door)

    assert await import_user(life.nova.door, older) == 0

    assert "Tarnowitz" not in str(await events_of(life))
    assert await tables_holding(life.nova, "Tarnowitz") == set()


async def test_beside_up_even_a_secret_that_was_never_kept_goes_unasked(life, folder, monkeypatch):
    await life.say("Merk dir das nicht: Mein Chef heißt in Wahrheit Gnubbelstedt.")
    assert files_holding(folder, "Gnubbelstedt")
    monkeypatch.setattr(compacting, "ROUND_SECONDS", 0.1)
    monkeypatch.setattr(compacting, "GRACE", timedelta(0))

    async def is_erased():
        held = await life.nova.door.db.execute(
            sa.text("SELECT 1 FROM turns WHERE text ~ 'Gnubbel'")
        )
        return not (held.first() or await erasures.unfinished(life.nova.door.db))

    async def up(_):
        await eventually(is_erased)
        assert files_holding(folder, "Gnubbelstedt") == []

    await compacting.compacting(up)(life.nova.mesh)


async def test_erasure_goes_on_when_a_service_that_was_away_has_applied_it(
    life, folder, monkeypatch
):
    await life.say("Notiere: Der Schlüssel liegt bei Dünkelbach.")
    auftraege = life.nova.mesh.processor(*load_services(["auftraege"]))
    sachlage = life.nova.mesh.processor(*load_services(["sachlage"]))
    deadline = sachlage.deadline

    with monkeypatch.context() as patch:
        patch.setattr(auftraege, "receive", AsyncMock(side_effect=Unavailable("away")))
        patch.setattr(sachlage, "deadline", lambda route: deadline(route) / 5)
        assert "auftraege" in (await life.say("Vergiss das.")).failed
        assert (await compact(life.nova.door)).waiting == 1

    async def is_done():
        return not (await compact(life.nova.door)).waiting

    await eventually(is_done)
    assert files_holding(folder, "nkelbach") == []
    assert await differences(life.nova) == set()


async def test_an_erasure_that_is_cut_short_anywhere_is_finished(
    life, folder, keeping, monkeypatch
):
    home, secret = life.nova, "Quellmund"
    await life.say(f"Mein Onkel wohnt in {secret}.", "Notiere: Rosen schneiden")
    keeping(0)
    await compact(home.door)
    keeping(14)
    await life.say("Wo wohnt mein Onkel?", f"Vergiss alles über {secret}.", "Ja.")
    erase, room = archive.erase_record, 0

    async def failing(*arguments):
        nonlocal room
        if (room := room - 1) < 0:
            raise Unavailable("cut short")
        await erase(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(archive, "erase_record", failing)
        patch.setattr(compaction, "erase_record", failing)
        for steps in (0, 3, 6, 7, 9, 30):
            room = steps
            with pytest.raises(Unavailable, match="cut short"):
                await compact(home.door)
            if steps in (3, 9):
                assert await differences(home) == set()

    assert (await compact(home.door)).waiting == 0
    assert files_holding(folder, secret) == []
    assert await differences(home) == set()


async def test_an_erased_user_leaves_no_archive_and_no_statistics(life, folder, keeping):
    await life.say("Mein Onkel Zacharias wohnt in Wipperdingen.")
    keeping(0)
    await compact(life.nova.door)
    await analysed(life.nova)
    assert files_holding(folder / "nats", "Wipperdingen")

    await erase_user(life.nova.door, life.talk.user)

    assert files_holding(folder, "Wipperdingen") == []
