"""Writes a sample export that holds every event type, and what `show` gives for it.

Run `python -m tests.history.make_sample NAME` when a release adds an event type or a format.
Older samples stay as they are: every release must still import them.
"""

import asyncio
import gzip
import io
import json
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest import mock
from uuid import uuid4

import time_machine

from novaberg.history.upkeep import export_user
from novaberg_contracts import EVENT_TYPES
from novaberg_contracts.gateway import Edit, Feeling
from novaberg_contracts.gedaechtnis import BacklogRead, ProfilesDistilled
from novaberg_contracts.mesh import Erased, Late
from novaberg_contracts.perception import Perceived
from novaberg_ei_calc.service import service as ei_calc
from novaberg_fakten.store import reads
from novaberg_gateway.ical.importing import import_calendar
from novaberg_gateway.imports.importing import Importer
from novaberg_gedaechtnis.service import service as gedaechtnis
from novaberg_models.chat import ModelClient
from tests.history.lives import ANNA, live, log_of
from tests.support.imports import APPLE, chatgpt, export
from tests.support.mesh import PairDriver, eventually
from tests.support.model_server import ModelServer
from tests.support.nova import running_nova

SAMPLES = Path(__file__).with_name("exports")
USER = "beispiel"
# First, like the undoing of an import, as the working events before a forgetting expire with it.
FORGETTING = [
    "Merk dir bitte, dass ich Finnisch spreche.",
    "Vergiss bitte, dass ich Finnisch spreche.",
    "Mein Bruder Jan wohnt in Gotha.",
    "Vergiss das.",
]
MORE = [
    "Mein Opa wird im Mai operiert.",
    "Mein Kumpel Ole wohnt in Husum.",
    "Mein Kollege Ole arbeitet als Tischler.",
    "Mein Kumpel Ole und mein Kollege Ole sind dieselbe Person.",
    "Ja.",
    "Mach das rückgängig.",
    "Setz Senf auf die Einkaufsliste.",
    "Mach das rückgängig.",
    "Trag für Freitag um 9 Uhr Friseur ein.",
    "Mach das rückgängig.",
    "Meine Schuhgröße ist 39.",
    "Merk dir bitte: Meine Tante Ruth heiratet am 4. September.",
    "Ich ziehe im August nach Ulm.",
    "Ja.",
    "Verschieb den Umzug auf den 20. August.",
    "Benutz ab jetzt keine Emojis mehr.",
    "Ja.",
]
CALENDAR = b"""BEGIN:VCALENDAR
BEGIN:VEVENT
UID:chor
SUMMARY:Chor
DTSTART;TZID=Europe/Berlin:20270406T190000
RRULE:FREQ=WEEKLY
END:VEVENT
END:VCALENDAR
"""


async def with_faults(nova, talk):
    """A late input, dead letters, a failed write, an unread turn, and a model's profiles."""
    pair = (await talk.address()).pair

    async def logged(check):
        return any(check(envelope.data) for envelope in await log_of(nova, pair))

    # Of a turn after the forgettings, as their erasure reaches up to their last late event.
    old = [e for e in await log_of(nova, pair) if isinstance(e.data, Perceived)][-2]
    await PairDriver(nova.mesh.client, pair).deliver(
        old.model_copy(update={"id": uuid4(), "trace": None})
    )
    await eventually(lambda: logged(lambda event: isinstance(event, Late)))
    with mock.patch.object(
        ei_calc, "fold", side_effect=[ValueError] * 3 + [mock.DEFAULT] * 9, wraps=ei_calc.fold
    ):
        await talk.say("Ich bin so traurig, mein Hund ist weggelaufen.")
    outcomes = [False, *[mock.DEFAULT] * 9]
    with mock.patch.object(reads, "is_stored", side_effect=outcomes, wraps=reads.is_stored):
        await talk.say("Ich spreche Dänisch.")
    with mock.patch("novaberg_ei_calc.service.assess_reply", side_effect=ValueError):
        await talk.say("Mein Fahrrad steht im Keller.")
    await eventually(lambda: logged(lambda event: isinstance(event, BacklogRead)))
    with ModelServer() as server:
        server.always({"text": "Sie schreibt locker und erzählt viel von ihrer Familie."})
        model = ModelClient(server.settings())
        with mock.patch.object(nova.mesh.processor(gedaechtnis), "model", model):
            await talk.say("Guten Morgen!", at=talk.at + timedelta(hours=12))
            await eventually(
                lambda: logged(lambda e: isinstance(e, ProfilesDistilled) and e.deferred)
            )
        await model.aclose()


async def with_a_wrong_clock(nova, talk):
    address, now = await talk.address(), max(talk.at, datetime.now(UTC))
    with time_machine.travel(now + timedelta(days=365)):
        await nova.door.talk(address, "Ich arbeite als Gärtnerin.")
    await nova.door.talk(address, "Hallo")
    talk.at = max(now, datetime.now(UTC))


async def main(name):
    async with running_nova() as nova:
        talk = await live(nova.conversation(USER), FORGETTING)
        importer = Importer(nova.door, await talk.address())
        chats = io.BytesIO(export(chatgpt("Mein erstes Auto war ein grüner Polo.")))
        await importer.undo((await importer.carry_out(await importer.plan_history(chats))).id)
        await live(talk, [*ANNA, *MORE])
        await with_faults(nova, talk)
        await import_calendar(nova.door, USER, "nova", CALENDAR)
        felt = Edit(gefuehl=Feeling(turn=1, emotion="freude"))
        address = await talk.address()
        await nova.door.settled(address, await nova.door.send(address, felt, at=talk.at))
        await with_a_wrong_clock(nova, talk)
        await importer.carry_out(await importer.plan_contacts(APPLE))
        await talk.say("Bis bald!")
        lines = []
        await export_user(nova.door, USER, lines.append)
        (SAMPLES / f"{name}.jsonl.gz").write_bytes(
            gzip.compress("\n".join([*lines, ""]).encode(), mtime=0)
        )
        (SAMPLES / f"{name}.json").write_text(
            (await talk.holdings()).model_dump_json(indent=1), "utf-8"
        )
        held = {json.loads(line).get("type") for line in lines}
        lacking = sorted(EVENT_TYPES.keys() - held - {Erased.event_type})
        print("Event types that it lacks:", ", ".join(lacking) or "none")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
