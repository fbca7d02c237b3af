"""How long made-up contacts and messages take to import, and a reply meanwhile.

Run `python -m benchmarks.imports [CONTACTS [MESSAGES]]` for other counts.
"""

import asyncio
import random
import re
import statistics
import sys
import time
from pathlib import Path

import psutil

from novaberg.session import tune_interpreter
from tests.support.imports import THEN, chatgpt, export, vcard
from tests.support.nova import running_nova
from tests.support.web import served

GIVEN = ("Anna", "Ben", "Clara", "Deniz", "Emil", "Frida", "Gustav", "Hanna", "Ida", "Jan", "Karla")
GIVEN += ("Leon", "Mira", "Nico", "Olga", "Paul")
STEMS = ("Berg", "Feld", "Hof", "Wald", "Stein", "Bach", "Ross", "Eich", "Lind", "Brand", "Kalk")
STEMS += ("Moos", "Sand", "Tann", "Weid", "Korn")
ENDINGS = ("mann", "er", "ner", "inger", "huber", "meier", "hardt", "schmidt")
SPAN = re.compile(r"\[\w+ |\]")
LIVES = Path(__file__).parents[1] / "training" / "tagger" / "lives"


def names(count):
    every = [f"{given} {stem}{end}" for stem in STEMS for end in ENDINGS for given in GIVEN]
    return [every[n % len(every)] for n in range(count)]


def contacts(count):
    """Each has a number. Half have an e-mail, a third an address or a birthday, a tenth a note."""
    for n, name in enumerate(names(count)):
        lines = {
            f"TEL;TYPE=CELL:0171 {2_000_000 + n}": 1,
            f"EMAIL:person{n}@example.org": 2,
            f"ADR;TYPE=HOME:;;Lindenweg {n % 90 + 1};Kiel;;24103;": 3,
            f"BDAY:{1950 + n % 60}-{n // 3 % 12 + 1:02}-{n % 28 + 1:02}": 3,
            f"NOTE:Kennengelernt beim Kurs Nummer {n}.": 10,
        }
        yield vcard(name, *(line for line, every in lines.items() if n % every == 0))


def messages(count):
    """The messages of the tagger's lives, each with a number so that no cache has seen it."""
    blocks = (b for life in sorted(LIVES.glob("*.txt")) for b in life.read_text().split("\n\n"))
    said = [
        " ".join(line.partition(" ")[2] for line in block.splitlines() if line[:1].islower())
        for block in blocks
    ]
    chosen = random.Random(1).choices([text for text in said if text], k=count)
    return [f"{SPAN.sub('', text)} ({n})" for n, text in enumerate(chosen)]


async def measured(name, upload, talk):
    async def timed():
        return (await upload).raise_for_status().json(), time.perf_counter() - started

    process, started, replies = psutil.Process(), time.perf_counter(), []
    before = peak = process.memory_info().rss
    task = asyncio.create_task(timed())
    while not (await asyncio.wait([task], timeout=5))[0]:
        asked = time.perf_counter()
        await talk("Ich war heute lange spazieren.")
        replies.append(time.perf_counter() - asked)
        peak = max(peak, process.memory_info().rss)
    report, seconds = task.result()
    print(f"{name}: {report['new']} in {seconds:.1f} s, memory up {(peak - before) / 1e6:.0f} MB")
    if replies:
        print(f"  a turn meanwhile: {statistics.median(replies):.1f} s, at most {max(replies):.1f}")


async def main(people=2000, said=20_000):
    async with running_nova() as nova, served(nova.mesh) as web:
        user, token = await web.new_user()
        address = await nova.door.address(user, "nova")

        async def talk(text):
            return (await nova.door.talk(address, text, holdings=False)).reply

        tune_interpreter()
        await talk("Guten Morgen!")
        async with web.http(token) as http:
            http.timeout = None
            file = b"".join(contacts(people))
            await measured("contacts", http.post("/api/contacts/import", content=file), talk)
            last = names(people)[-1]
            reply = await talk(f"Wie ist die Nummer von {last}?")
            assert str(2_000_000 + people - 1) in reply, reply
            texts = messages(said)
            print(f"words a message: {statistics.mean(len(text.split()) for text in texts):.0f}")
            starts = range(0, said, 10)
            file = export(*(chatgpt(*texts[n : n + 10], title=str(n), at=THEN + n) for n in starts))
            await measured("messages", http.post("/api/history/import", content=file), talk)
            for each in (await http.get("/api/imports")).json()["imports"]:
                started = time.perf_counter()
                (await http.delete(f"/api/imports/{each['id']}")).raise_for_status()
                print(f"undoing {each['quelle']}: {time.perf_counter() - started:.1f} s")


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
