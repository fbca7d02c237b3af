"""Both servers together."""

import fcntl
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO

from novaberg.errors import CommandError
from novaberg.local import versions
from novaberg.local.nats import running_nats
from novaberg.local.postgres import check_version, running_postgres
from novaberg.local.process import STOP_SECONDS, Check, free_port
from novaberg.local.programs import provide_nats, provide_postgres

Running = AbstractContextManager[tuple[str, Check]]
Runner = Callable[[Path, str, int, int], Running]


class Server(ExitStack):
    """A private server, which can be started anew at its address."""

    def __init__(self, run: Callable[[], Running]) -> None:
        super().__init__()
        self._run = run
        # A restart runs on a thread, which the command may not wait for when it ends.
        self._changing = threading.Lock()
        self.url, self.check = self.enter_context(run())

    @property
    def is_running(self) -> bool:
        try:
            self.check()
        except CommandError:
            return False
        return True

    def restart(self) -> None:
        with self._changing:
            self.close()
            _, self.check = self.enter_context(self._run())

    def stop(self) -> None:
        with self._changing:
            self.close()


@dataclass(frozen=True)
class PrivateServers:
    store: Path
    nats: Server
    postgres: Server


@dataclass(frozen=True)
class Servers:
    nats_url: str
    database_url: str
    checks: tuple[Check, ...] = field(default=(), compare=False)
    private: PrivateServers | None = field(default=None, compare=False)
    """Set in the command that has started them."""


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
        _claim(store)
        with ExitStack() as running:

            def start(name: str, run: Runner) -> Server:
                password = _password(store / f"{name}.password")
                server = Server(partial(run, store, password, lease.fileno(), free_port()))
                running.callback(server.stop)
                return server

            nats, postgres = start("nats", running_nats), start("postgres", running_postgres)
            yield Servers(nats.url, postgres.url, private=PrivateServers(store, nats, postgres))


def _claim(store: Path) -> None:
    check_version(store)
    nats, postgres = provide_nats(), provide_postgres()
    running = {
        "NATS": (versions.version_of(nats), nats),
        "Postgres": (versions.version_of(postgres / "postgres"), postgres),
        "pgvector": (versions.pgvector_version(postgres), postgres),
    }
    versions.claim(store, running)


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
