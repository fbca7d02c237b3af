"""What a message leaves behind at first, and for good: `python -m benchmarks.lifetime [SCRIPT]`.

All sizes are means over the script's messages, and include the wake-ups between them.
"""

import sys
import time
from collections import Counter
from pathlib import Path

import sqlalchemy as sa

from benchmarks._mesh import run, whole_mesh
from benchmarks.footprint import stored_bytes
from novaberg.history.compacting import compact
from novaberg.history.upkeep import export_user, rebuild_all
from novaberg.script.playing import play_script
from novaberg.script.reading import read_script
from novaberg_contracts import Envelope, subjects
from novaberg_gateway.door import Door

SCRIPT = Path(__file__).parents[1] / "examples" / "ein-monat.jsonl"


async def exported(door: Door, user: str) -> list[tuple[Envelope, int]]:
    lines: list[str] = []
    await export_user(door, user, lines.append)
    return [(Envelope.decode(line), len(line.encode()) + 1) for line in lines[1:-1]]


async def main(script: Path) -> None:
    lines = read_script(script, "ich", "nova", {})
    count = len(lines)
    async with whole_mesh(trace_days=0) as door:
        _, empty = await stored_bytes(door)
        await play_script(door.mesh, lines, 2, lambda *_: None)
        stream = (await door.mesh.client.jetstream.stream_info(subjects.STREAM)).state
        print(f"{count} messages: {stream.messages / count:.1f} events each")
        print(f"until they expire: {stream.bytes / count / 1000:.1f} kB")

        started = time.perf_counter()
        removed = (await compact(door)).removed
        print(f"compaction: {removed / (time.perf_counter() - started):.0f} events a second")
        await door.db.execute(sa.text("VACUUM FULL"))
        print(f"tables: {((await stored_bytes(door))[1] - empty) / count / 1000:.1f} kB")

        by_type = Counter[str]()
        for user in {line.user for line in lines}:
            for envelope, size in await exported(door, user):
                by_type[envelope.type] += size
        print(f"for good, as exported: {by_type.total() / count / 1000:.1f} kB")
        for name, size in by_type.most_common(12):
            print(f"  {size / count:6.0f} B  {name}")
        differing = [each for each in await rebuild_all(door, check=True) if each.differences]
        print(f"services whose tables differ from the log: {differing or 'none'}")


if __name__ == "__main__":
    run(main(Path(sys.argv[1]) if sys.argv[1:] else SCRIPT))
