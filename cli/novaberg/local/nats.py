"""The private NATS server, with JetStream."""

import json
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from novaberg.local.process import HOST, Check, free_port, tethered
from novaberg.local.programs import provide_nats

USER = "novaberg"


@contextmanager
def running_nats(store: Path, password: str, lease: int) -> Iterator[tuple[str, Check]]:
    """Run NATS in `store`, where none is running, and yield its URL."""
    program, port = provide_nats(), free_port()
    # In a file, as every user of the machine can read a command line.
    config = store / "nats.conf"
    config.write_text(json.dumps({"authorization": {"user": USER, "password": password}}, indent=2))
    address = [f"--addr={HOST}", f"--port={port}"]
    with tethered(
        "NATS",
        [program, f"--config={config}", *address, "--jetstream", f"--store_dir={store / 'nats'}"],
        log=store / "nats.log",
        is_ready=lambda: _listens(port),
        keep_open=[lease],
    ) as check:
        yield f"nats://{USER}:{password}@{HOST}:{port}", check


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
