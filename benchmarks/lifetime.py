"""What a message leaves behind at first, and for good.

    python -m benchmarks.lifetime [SCRIPT] [--messages N]

All sizes are means over the messages, and include the wake-ups between them. With `--messages`, one
pair says all of the script's lines in the order of their times, and again in each following year,
until it has sent that many. Its first and its last tenth are then compared.
"""

import argparse
import itertools
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from benchmarks._mesh import converse, run, whole_mesh
from benchmarks.footprint import stored_bytes
from novaberg.history.compacting import compact
from novaberg.history.upkeep import export_user, rebuild_all
from novaberg.script.clock import instant
from novaberg.script.reading import Line, read_script
from novaberg_contracts import Envelope, subjects
from novaberg_contracts.report import Report
from novaberg_gateway.domain.checks import DEFAULT_ZONE
from novaberg_gateway.door import Door
from novaberg_gateway.tracing import events_of_turn

SCRIPT = Path(__file__).parents[1] / "examples" / "ein-monat.jsonl"
YEAR = timedelta(weeks=52)
"""It keeps the weekdays."""
STATEMENTS = {
    "that leaves a passage": "Der Ersatzschlüssel liegt unter dem blauen Blumentopf.",
    "that leaves a fact too": "Ich wohne in Celle.",
}


def timed(lines: Sequence[Line]) -> list[Line]:
    zone = ZoneInfo(DEFAULT_ZONE)
    return [line.model_copy(update={"at": line.at and instant(line.at, zone)}) for line in lines]


def year_after_year(lines: Sequence[Line]) -> Iterator[Line]:
    dated = sorted(((line.at, line) for line in lines if line.at), key=lambda each: each[0])
    if len(dated) < len(lines):
        raise SystemExit("With --messages, every line of the script needs an `at`.")
    period = YEAR * ((dated[-1][0] - dated[0][0]) // YEAR + 1)
    for count in itertools.count():
        for at, line in dated:
            one = {"user": "ich", "character": "nova", "at": at + count * period}
            yield line.model_copy(update=one)


async def say(door: Door, line: Line) -> Report:
    address = await door.address(*line.pair)
    return await door.talk(
        address, line.text, at=line.at, perception=line.perception, holdings=False
    )


async def exported(door: Door, users: set[str]) -> dict[int, Counter[str]]:
    """Bytes by turn and by type of event."""
    sizes = defaultdict[int, Counter[str]](Counter)
    for user in users:
        lines: list[str] = []
        await export_user(door, user, lines.append)
        for line in lines[1:-1]:
            envelope = Envelope.decode(line)
            sizes[envelope.turn][envelope.type] += len(line.encode()) + 1
    return sizes


def compare_tenths(reports: Sequence[Report], sizes: dict[int, Counter[str]]) -> None:
    count = len(reports) // 10
    for name, after, tenth in (
        ("first", 0, reports[:count]),
        ("last", reports[-count - 1].turn, reports[-count:]),
    ):
        turns = range(after + 1, tenth[-1].turn + 1)
        size = sum(sizes[turn].total() for turn in turns) / count / 1000
        ms = sorted(report.ms.settled for report in tenth)[count // 2]
        print(
            f"the {name} {count} messages: {size:.1f} kB for good, {ms:.0f} ms until settled "
            f"(median), {len(turns) / count - 1:.2f} wake-ups each"
        )


async def main(lines: Sequence[Line], *, is_one_pair: bool) -> None:
    count = len(lines)
    async with whole_mesh(trace_days=0) as door:
        _, empty = await stored_bytes(door)
        reports = [await say(door, line) for line in lines]
        stream = (await door.mesh.client.jetstream.stream_info(subjects.STREAM)).state
        failed = sum(bool(report.failed) for report in reports)
        print(f"{count} messages, {failed} with a failed stage")
        print(f"until they expire: {stream.messages / count:.1f} events", end=", ")
        print(f"{stream.bytes / count / 1000:.1f} kB", flush=True)

        started = time.perf_counter()
        removed = (await compact(door)).removed
        print(f"compaction: {removed / (time.perf_counter() - started):.0f} events a second")
        await door.db.execute(sa.text("VACUUM FULL"))
        print(f"tables: {((await stored_bytes(door))[1] - empty) / count / 1000:.1f} kB")

        sizes = await exported(door, {line.user for line in lines})
        by_type = sum(sizes.values(), Counter[str]())
        print(f"for good, as exported: {by_type.total() / count / 1000:.1f} kB")
        for name, size in by_type.most_common(12):
            print(f"  {size / count:6.0f} B  {name}")
        if is_one_pair and count >= 10:
            compare_tenths(reports, sizes)
        differing = [each for each in await rebuild_all(door, check=True) if each.differences]
        print(f"services whose tables differ from the log: {differing or 'none'}")

        for kind, text in STATEMENTS.items():
            (report,) = await converse(door, [text])
            events = await events_of_turn(door, (await door.address(report.user, "nova")).pair)
            print(f"a statement {kind}: {len(events)} events")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("script", nargs="?", type=Path, default=SCRIPT)
    parser.add_argument("--messages", type=int)
    given = parser.parse_args()
    script = timed(read_script(given.script, "ich", "nova", {}))
    if given.messages:
        script = list(itertools.islice(year_after_year(script), given.messages))
    run(main(script, is_one_pair=bool(given.messages)))
