"""The private Postgres."""

import pwd
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from novaberg.errors import CommandError
from novaberg.local.account import handed_over, postgres_account
from novaberg.local.process import HOST, Check, last_lines, spawn, tethered
from novaberg.local.programs import POSTGRES_MAJOR, provide_postgres

USER = "novaberg"
# Trigram search folds umlauts only in a UTF-8 locale.
LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
SETTINGS = {
    "listen_addresses": HOST,
    "unix_socket_directories": "",
    "max_connections": 200,
    "shared_buffers": "48MB",
    "max_wal_size": "256MB",
    "io_method": "sync",  # The default keeps three more processes.
    "max_logical_replication_workers": 0,
    "jit": "off",
    "timezone": "UTC",
    # The detail of an error quotes the row, and so what a user said.
    "log_error_verbosity": "terse",
    "log_min_error_statement": "panic",
    "log_checkpoints": "off",
    # What is forgotten leaves the files: old segments are deleted, and tables may be rewritten.
    "wal_recycle": "off",
    "novaberg.scrub": "on",
}


@contextmanager
def running_postgres(
    store: Path, password: str, lease: int, port: int
) -> Iterator[tuple[str, Check]]:
    """Run Postgres in `store`, where none is running, and yield its URL."""
    home = store / "postgres"
    programs, account = provide_postgres(), postgres_account()
    if not home.exists():
        _initialise(programs, home, password, account)
    # After a reboot, a stranger may hold the process id that a leftover file names.
    pid_file = home / "data" / "postmaster.pid"
    pid_file.unlink(missing_ok=True)
    settings = [f"--{name}={value}" for name, value in SETTINGS.items()]
    with (
        handed_over(home, account) as (reachable, descriptor),
        tethered(
            "Postgres",
            [programs / "postgres", "-D", reachable / "data", f"--port={port}", *settings],
            log=store / "postgres.log",
            is_ready=lambda: pid_file.exists() and "ready" in pid_file.read_text().split()[-1:],
            keep_open=[lease, descriptor],
            account=account,
        ) as check,
    ):
        yield f"postgresql://{USER}:{password}@{HOST}:{port}/postgres", check


def check_version(store: Path) -> None:
    version_file = store / "postgres" / "data" / "PG_VERSION"
    if version_file.exists() and (found := version_file.read_text().strip()) != str(POSTGRES_MAJOR):
        raise CommandError(
            f"{version_file.parent} was written by Postgres {found}, and this release runs "
            f"{POSTGRES_MAJOR}. Use the release that wrote it, or convert it with pg_upgrade."
        )


def _initialise(
    programs: Path, home: Path, password: str, account: pwd.struct_passwd | None
) -> None:
    """Create the cluster under another name, so that an interrupted start leaves no half of one."""
    fresh = home.with_name("postgres.partial")
    shutil.rmtree(fresh, ignore_errors=True)
    fresh.mkdir(mode=0o700)
    (fresh / "password").write_text(password)
    with handed_over(fresh, account) as (reachable, descriptor):
        command: list[str | Path] = [
            programs / "initdb",
            f"--pgdata={reachable / 'data'}",
            f"--username={USER}",
            f"--pwfile={reachable / 'password'}",
            "--auth=scram-sha-256",
            "--encoding=UTF8",
            f"--locale={LOCALE}",
        ]
        initdb = spawn(command, subprocess.PIPE, [descriptor], account)
        _, errors = initdb.communicate()
    if initdb.returncode:
        cause = last_lines(errors.decode(errors="replace"))
        raise CommandError(f"Postgres could not set up {home}: {cause}. Try another --data folder.")
    (fresh / "password").unlink()
    fresh.rename(home)
