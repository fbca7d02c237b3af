"""Both servers together."""

import fcntl
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from novaberg.errors import CommandError
from novaberg.local.nats import running_nats
from novaberg.local.postgres import running_postgres
from novaberg.local.process import STOP_SECONDS, Check


@dataclass(frozen=True)
class Servers:
    nats_url: str
    database_url: str
    checks: tuple[Check, ...] = field(default=(), compare=False)


@contextmanager
def started_servers(store: Path) -> Iterator[Servers]:
    """Run both servers on the files in `store`, a folder that is closed to other users."""
    # The servers inherit this lock, so it is free exactly when the last of their processes is gone.
    with (store / "servers.lock").open("a") as lease:
        deadline = time.monotonic() + STOP_SECONDS
        while not try_lock(lease):
            if time.monotonic() > deadline:
                raise CommandError(
                    f"Servers of an earlier run still use {store}. "
                    f"End the processes that `lsof {lease.name}` lists, and try again."
                )
            time.sleep(0.05)
        nats = running_nats(store, _password(store / "nats.password"), lease.fileno())
        postgres = running_postgres(store, _password(store / "postgres.password"), lease.fileno())
        with nats as (nats_url, check_nats), postgres as (database_url, check_postgres):
            yield Servers(nats_url, database_url, checks=(check_nats, check_postgres))


def try_lock(file: IO[str]) -> bool:
    """Lock the file until every process that holds this descriptor has closed it."""
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _password(file: Path) -> str:
    if not file.exists():
        fresh = file.with_suffix(".partial")
        fresh.write_text(secrets.token_hex(24))
        fresh.rename(file)
    return file.read_text()
