"""Postgres refuses to run as root, so root runs it under another account.

That account must reach the programs and the data without any folder being opened for it.
"""

import os
import pwd
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from novaberg.errors import CommandError
from novaberg_models.downloads import cache_folder


def postgres_account() -> pwd.struct_passwd | None:
    """The account to switch to, or None if ours will do."""
    if os.geteuid() != 0:
        return None
    for name in ("postgres", "nobody"):
        with suppress(KeyError):
            return pwd.getpwnam(name)
    raise CommandError(
        "Postgres does not run as root, and there is no account `postgres` or `nobody`. "
        "Create one, or run Novaberg as a plain user."
    )


def can_run_from(folder: Path) -> bool:
    """Whether Postgres's account gets through the parts of this path that exist."""
    if os.geteuid() != 0:
        return True
    path = folder.resolve()
    return all(p.stat().st_mode & stat.S_IXOTH for p in (path, *path.parents) if p.exists())


def program_cache() -> Path:
    """The cache folder, or the machine's if ours is closed, as it is in root's home."""
    cache = cache_folder()
    return cache if can_run_from(cache) else platformdirs.site_cache_path("novaberg")


@contextmanager
def readable_by_all() -> Iterator[None]:
    """Create files that another account can run, whatever our umask."""
    previous = os.umask(0o022)
    try:
        yield
    finally:
        os.umask(previous)


@contextmanager
def handed_over(folder: Path, account: pwd.struct_passwd | None) -> Iterator[tuple[Path, int]]:
    """Give `folder` to the account. Yields its path for a child that inherits the descriptor.

    A path through an open descriptor skips the closed folders above it, for that child alone.
    """
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        if account is None:
            yield folder, descriptor
            return
        if folder.stat().st_uid != account.pw_uid:
            for path in (*folder.rglob("*"), folder):
                os.chown(path, account.pw_uid, account.pw_gid, follow_symlinks=False)
        inherited = Path(f"/proc/self/fd/{descriptor}")
        if not inherited.is_dir():
            raise CommandError("Running as root needs Linux's /proc. Run Novaberg as a plain user.")
        yield inherited, descriptor
    finally:
        os.close(descriptor)
