"""A server process that cannot outlive the command that started it."""

import socket
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from novaberg.errors import CommandError

if TYPE_CHECKING:
    from pwd import struct_passwd

HOST = "127.0.0.1"
START_SECONDS = 120  # Postgres replays its log after a crash.
STOP_SECONDS = 30

Check = Callable[[], None]
"""Raises `CommandError` if a server is gone."""

# The shell leaves a watcher on our pipe and becomes the server. The kernel closes the pipe however
# we end, SIGKILL included, and the watcher then asks its process group to shut down cleanly.
TETHER = '(exec 9<&0; (read -r _ <&9; kill -s INT 0) &); exec "$@" </dev/null'


@contextmanager
def tethered(
    name: str,
    command: Sequence[str | Path],
    *,
    log: Path,
    is_ready: Callable[[], bool],
    keep_open: Sequence[int],
    account: "struct_passwd | None" = None,
    stop_seconds: float = STOP_SECONDS,
) -> Iterator[Check]:
    """Run a server for the length of the block, which begins when the server is ready."""
    if log.exists():
        log.replace(log.with_suffix(".previous.log"))
    with log.open("wb") as output:
        server = spawn(
            ["/bin/sh", "-c", TETHER, name, *command], output.fileno(), keep_open, account
        )

    def check() -> None:
        if server.poll() is not None:
            cause = last_lines(log.read_text(errors="replace"))
            raise CommandError(f"{name} has stopped: {cause}. Start again; {log} has the details.")

    try:
        deadline = time.monotonic() + START_SECONDS
        while not is_ready():
            check()
            if time.monotonic() > deadline:
                raise CommandError(f"{name} did not start in {START_SECONDS} s; {log} may say why.")
            time.sleep(0.01)
        yield check
    finally:
        try:
            server.communicate(timeout=stop_seconds)
        except subprocess.TimeoutExpired:
            server.kill()
            server.wait()


def spawn(
    command: Sequence[str | Path],
    output: int,
    keep_open: Sequence[int],
    account: "struct_passwd | None",
) -> subprocess.Popen[bytes]:
    # Its own session keeps Ctrl-C from the server, so that the services can finish first.
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=output,
        pass_fds=keep_open,
        cwd="/",
        env={"PATH": "/usr/bin:/bin", "LC_ALL": "C"},
        start_new_session=True,
        umask=0o077,
        user=account.pw_uid if account else None,
        group=account.pw_gid if account else None,
        extra_groups=[] if account else None,
    )


def free_port() -> int:
    with socket.create_server((HOST, 0)) as probe:
        return int(probe.getsockname()[1])


def last_lines(output: str) -> str:
    return " | ".join(output.strip().splitlines()[-3:])
