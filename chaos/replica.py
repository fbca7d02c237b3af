"""Runs services in ways that `novaberg run` does not offer: together, or without the inbox.

python -m chaos.replica [--no-inbox] SERVICE...
"""

import asyncio
import sys
from dataclasses import replace

from novaberg.main import main as novaberg
from novaberg.session import find_site, run_mesh
from novaberg.settings import read_settings
from novaberg_mesh.storage import ledger
from novaberg_mesh.storage.database import Ledger

NO_INBOX = "--no-inbox"


def switch_inbox_off() -> None:
    """No input is recorded as handled, so one that comes again is handled again."""
    commit = ledger.commit

    async def unrecorded(db: Ledger, row: ledger.PairRow, change: ledger.Change) -> None:
        await commit(db, row, replace(change, received=None))

    ledger.commit = unrecorded


def main(arguments: list[str]) -> None:
    if NO_INBOX in arguments:
        switch_inbox_off()
    services = [name for name in arguments if name != NO_INBOX]
    if len(services) == 1:
        sys.argv[1:] = ["run", *services]
        novaberg()
    settings = read_settings()
    with find_site(None, "run", settings) as site:
        run_mesh(site, settings, lambda _: asyncio.Event().wait(), services=services)


if __name__ == "__main__":
    main(sys.argv[1:])
