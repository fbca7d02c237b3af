"""Servers whose data is deleted with them."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from novaberg.local.servers import Servers, started_servers, try_lock

PREFIX = "novaberg-throwaway-"


@contextmanager
def throwaway_servers() -> Iterator[Servers]:
    _remove_abandoned()
    with tempfile.TemporaryDirectory(prefix=PREFIX) as name, Path(name, "new").open("a") as mark:
        try_lock(mark)
        Path(mark.name).rename(Path(name, "in-use"))
        with started_servers(Path(name)) as servers:
            yield servers


def _remove_abandoned() -> None:
    """A run that was killed could not delete its folder, which holds what was said."""
    for mark in Path(tempfile.gettempdir()).glob(f"{PREFIX}*/in-use"):
        with suppress(FileNotFoundError, PermissionError):
            if mark.parent.lstat().st_uid != os.geteuid():
                continue
            with mark.open() as file:
                if try_lock(file):
                    shutil.rmtree(mark.parent, ignore_errors=True)
