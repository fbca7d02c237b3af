"""How long a turn with an order takes, for a pair with 10,000 entries and 1,000 notes."""

import asyncio
import statistics
from collections import defaultdict
from datetime import timedelta
from uuid import uuid4

from benchmarks.timeline import ENTRIES, entries
from novaberg.session import load_services, tune_interpreter
from novaberg_contracts.auftraege import Item, ItemWritten
from novaberg_contracts.services import SERVICES
from novaberg_contracts.timeline import EntryWritten
from novaberg_gateway.door import Door
from tests.support.mesh import MARCH, running

NOTES = 1_000
TOPICS = ("Rezept", "Idee", "Urlaub", "Garten", "Buchtipp", "Werkstatt", "Geschenk", "Steuer")
THINGS = ("Senf", "Hefe", "Lauch", "Quark", "Honig", "Reis", "Mehl", "Tee")
TITLES = ("Sauna", "Notar", "Impfung", "Massage", "Lesung", "Konzert", "Beratung", "Fototermin")
# Each order with a word that its reply holds only if it was carried out.
ORDERS = {
    "enter": ("Trag am {day}. April {title} ein", "eingetragen"),
    "move": ("Verschieb {title} auf den {day}. Mai", "Mai"),
    "read a day": ("Was steht am {day}. Mai an?", "{title}"),
    "delete": ("Lösch den Termin {title}", "gelöscht"),
    "add to a list": ("Setz {thing} auf die Einkaufsliste", "{thing}"),
    "remove from a list": ("Streich {thing} von der Liste", "gestrichen"),
    "take a note": ("Notiere: {thing} steht im Regal {day}", "Regal"),
}


def notes():
    yield Item(id=uuid4(), agent="notizen", name="Einkaufsliste", elemente=("Brot",))
    for n in range(1, NOTES):
        topic = TOPICS[n % len(TOPICS)]
        text = f"Zum Thema {topic} gibt es unter der Nummer {n} noch einiges zu klären."
        yield Item(id=uuid4(), agent="notizen", name=f"{topic} {n}", text=text)


async def fill(mesh, pair, service, events):
    async with mesh.db(service).transaction() as db:
        await service.store.project(map(mesh.pair(pair).envelope, events), db)


async def milliseconds(door, address):
    """By kind of order. No message comes twice, so no cache answers for the parser."""
    times, at = defaultdict(list), MARCH
    for day, (title, thing) in enumerate(zip(TITLES, THINGS, strict=True), start=10):
        for kind, patterns in ORDERS.items():
            text, proof = (p.format(day=day, title=title, thing=thing) for p in patterns)
            at += timedelta(seconds=1)
            report = await door.talk(address, text, at=at, holdings=False)
            if report.frage or proof not in report.reply:
                raise SystemExit(f"{text!r} was not carried out: {report.reply!r}")
            times[kind].append(report.ms.first)
    return times


async def main():
    services = {service.name: service for service in load_services(SERVICES)}
    async with running(*services.values()) as mesh:
        tune_interpreter()
        door = Door(mesh.mesh)
        address = await door.address("bench", "nova")
        written = (EntryWritten(aenderung="angelegt", entry=entry) for entry in entries())
        await fill(mesh, address.pair, services["timeline"], written)
        await fill(
            mesh, address.pair, services["auftraege"], (ItemWritten(item=n) for n in notes())
        )
        await door.talk(address, "Mach eine Packliste mit Zelt", at=MARCH, holdings=False)
        times = await milliseconds(door, address)
    everything = [ms for each in times.values() for ms in each]
    print(f"orders, {ENTRIES} entries and {NOTES} notes, until the reply begins")
    print(f"  all: {statistics.median(everything):.0f} ms (median of {len(everything)})")
    for kind, each in times.items():
        print(f"  {kind}: {statistics.median(each):.0f} ms")


if __name__ == "__main__":
    asyncio.run(main())
