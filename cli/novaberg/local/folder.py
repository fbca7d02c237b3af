"""A data folder, and the one command at a time that runs its servers."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO

import platformdirs
from filelock import FileLock
from pydantic import BaseModel

from novaberg.errors import CommandError
from novaberg.local.servers import Servers, started_servers, try_lock

STORE = "novaberg.d"


class Host(BaseModel):
    """The command that runs a folder's servers."""

    command: str
    pid: int
    urls: tuple[str, str] | None = None
    """Of NATS and Postgres, once other commands may use them."""

    def __str__(self) -> str:
        return f"`novaberg {self.command}` (process {self.pid})"


class DataFolder:
    def __init__(self, path: Path | None) -> None:
        self.path = (path or platformdirs.user_data_path("novaberg")).expanduser().absolute()
        self.store = self.path / STORE
        self._host_file = self.store / "host.json"

    @contextmanager
    def use(self, command: str, *, alone: bool = False) -> Iterator[tuple[Servers, bool]]:
        """Yield the folder's servers, and whether we started them or another command did.

        A host that does not `share` its servers is soon done, and is waited for. With `alone`,
        one that does is a reason to refuse.
        """
        self._create()
        with self._host_file.open("a") as lock:
            host = self._take_or_join(lock, command, alone)
            if host and host.urls:
                yield Servers(*host.urls, checks=(partial(self._check_host, host),)), False
                _sync_log(self.store)
                return
            with started_servers(self.store) as servers:
                try:
                    yield servers, True
                finally:
                    self.share(command, None)
            _sync_log(self.store)

    def share(self, command: str, servers: Servers | None) -> None:
        """As the host, let other commands in."""
        with self._gate():
            self._announce(command, servers)

    def refuse_if_taken(self, command: str) -> None:
        if (host := self.host()) and (host.urls or host.command == command):
            raise CommandError(
                f"The data folder {self.path} is in use by {host}. "
                "Stop that first, or choose another folder with --data."
            )

    def host(self) -> Host | None:
        if not os.access(self._host_file, os.W_OK):
            return None
        with self._gate(), self._host_file.open() as file:
            return None if try_lock(file) else Host.model_validate_json(file.read())

    def _take_or_join(self, lock: IO[str], command: str, alone: bool) -> Host | None:
        told = False
        while True:
            with self._gate():
                if try_lock(lock):
                    self._announce(command, None)
                    return None
                host = Host.model_validate_json(self._host_file.read_text())
            if alone:
                self.refuse_if_taken(command)
            if host.urls:
                return host
            if not told:
                print(f"Waiting for {host} ...", file=sys.stderr)
                told = True
            time.sleep(0.1)

    def _check_host(self, host: Host) -> None:
        if self.host() != host:
            raise CommandError(f"{host} has ended, and its servers with it. Run this again.")

    def _announce(self, command: str, servers: Servers | None) -> None:
        urls = (servers.nats_url, servers.database_url) if servers else None
        host = Host(command=command, pid=os.getpid(), urls=urls)
        self._host_file.write_text(host.model_dump_json())

    def _gate(self) -> FileLock:
        """Makes taking the folder and saying so one step, so nobody reads a dead host's address."""
        return FileLock(self.store / "gate.lock")

    def _create(self) -> None:
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            # A folder that holds other things, such as a home, keeps its permissions.
            if self.path.stat().st_uid == os.geteuid() and not any(self.path.iterdir()):
                self.path.chmod(0o700)
            self.store.mkdir(mode=0o700, exist_ok=True)
            if self.store.stat().st_uid != os.geteuid():
                raise PermissionError("it belongs to another user")
            self.store.chmod(0o700)
        except OSError as error:
            cause = "it is a file" if self.path.is_file() else error.strerror or error
            raise CommandError(
                f"Cannot use {self.path} as the data folder: {cause}. Choose another with --data."
            ) from error


def _sync_log(store: Path) -> None:
    """What a command has written to the log directly has no copy in an outbox."""
    for path in (store / "nats").glob("jetstream/*/streams/*/msgs/*.blk"):
        with suppress(FileNotFoundError), path.open("rb") as block:
            os.fsync(block.fileno())
