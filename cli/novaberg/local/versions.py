"""The newest servers that have run a data folder. An older one is refused.

An older NATS opens a newer one's files without complaint, and leaves events out.
"""

import json
import os
import re
import subprocess
from collections.abc import Mapping
from pathlib import Path

from novaberg.errors import CommandError
from novaberg.local.process import last_lines

RECORD = "versions.json"
_NUMBER = r"\d+(?:\.\d+)+"


def version_of(program: Path) -> str:
    answer = subprocess.run([program, "--version"], capture_output=True, text=True)
    if answer.returncode or not (found := re.search(_NUMBER, answer.stdout)):
        cause = last_lines(answer.stderr) or "it names no version"
        raise CommandError(f"{program} fails: {cause}. Remove or reinstall it.")
    return found[0]


def pgvector_version(programs: Path) -> str:
    shared = subprocess.check_output([programs / "pg_config", "--sharedir"], text=True).strip()
    control = Path(shared, "extension", "vector.control")
    if not (found := re.search(rf"default_version\s*=\s*'({_NUMBER})", control.read_text())):
        raise CommandError(f"{control} names no version. Reinstall pgvector.")
    return found[1]


def claim(store: Path, running: Mapping[str, tuple[str, Path]]) -> None:
    """Record each server's version, given with its place, before it touches a file."""
    record = store / RECORD
    known = json.loads(record.read_text()) if record.exists() else _from_logs(store)
    for name, (version, place) in running.items():
        if name in known and _ordered(version) < _ordered(known[name]):
            raise CommandError(
                f"{store} was written by {name} {known[name]}, and {place} has the older "
                f"{version}, which could lose data. Put {known[name]} or a newer one first on PATH."
            )
    newest = {name: version for name, (version, _) in running.items()}
    if newest != known or not record.exists():
        with record.with_suffix(".partial").open("w") as fresh:
            json.dump(newest, fresh)
            fresh.flush()
            os.fsync(fresh.fileno())
        Path(fresh.name).replace(record)


def _from_logs(store: Path) -> dict[str, str]:
    """A folder of format 1 has no record, but NATS has said its version in its last two runs."""
    logs = "".join(log.read_text(errors="replace") for log in store.glob("nats*.log"))
    found = re.findall(rf"\[INF\]\s+Version:\s+({_NUMBER})", logs)
    return {"NATS": max(found, key=_ordered)} if found else {}


def _ordered(version: str) -> tuple[int, ...]:
    return tuple(map(int, version.split(".")))
