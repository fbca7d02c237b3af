"""The private NATS server, with JetStream."""

import json
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from novaberg.local.process import HOST, Check, tethered
from novaberg.local.programs import provide_nats

USER = "novaberg"
STOP_SECONDS = 5
"""After a failed write it may hang. Killing it loses nothing."""
# By default the log may take three quarters of what was free at the start, however large it is.
STORAGE = {"max_file_store": 2**50}


@contextmanager
def running_nats(store: Path, password: str, lease: int, port: int) -> Iterator[tuple[str, Check]]:
    """Run NATS in `store`, where none is running, and yield its URL."""
    program = provide_nats()
    # In a file, as every user of the machine can read a command line.
    config = store / "nats.conf"
    account = {"user": USER, "password": password}
    config.write_text(json.dumps({"authorization": account, "jetstream": STORAGE}, indent=2))
    address = [f"--addr={HOST}", f"--port={port}"]
    with tethered(
        "NATS",
        [program, f"--config={config}", *address, "--jetstream", f"--store_dir={store / 'nats'}"],
        log=store / "nats.log",
        is_ready=lambda: _listens(port),
        keep_open=[lease],
        stop_seconds=STOP_SECONDS,
    ) as check:
        yield f"nats://{USER}:{password}@{HOST}:{port}", check


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
