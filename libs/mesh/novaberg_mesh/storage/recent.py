"""The rows that this replica last committed, which spare the next input its read.

A row from here is a guess. The commit checks its version like any other.
"""

import time
from collections import OrderedDict
from dataclasses import dataclass, replace
from uuid import UUID

from novaberg_contracts import Envelope
from novaberg_mesh.storage.ledger import Change, PairRow

PAIRS = 256
DISTRUST_SECONDS = 60.0


@dataclass(frozen=True)
class _Known:
    row: PairRow
    received: frozenset[UUID | None] | None
    """Every input of the row's turn; None if some came before this replica kept count."""


class RecentRows:
    def __init__(self) -> None:
        self._known: OrderedDict[str, _Known] = OrderedDict()
        self._trusted_from = 0.0

    def guess(self, envelope: Envelope) -> PairRow | None:
        """The pair's row, if the input is surely new to it."""
        known = self._known.get(envelope.pair)
        if known is None or time.monotonic() < self._trusted_from:
            return None
        of_this_turn = envelope.turn == known.row.turn and known.received is not None
        is_new = of_this_turn and envelope.id not in (known.received or ())
        return known.row if is_new or envelope.turn > known.row.turn else None

    def loaded(self, row: PairRow) -> None:
        known = self._known.get(row.pair)
        if known and known.row.version != row.version:
            # Another replica shares the work, so a guess would mostly be wrong.
            self._trusted_from = time.monotonic() + DISTRUST_SECONDS
            self.drop(row.pair)

    def committed(self, row: PairRow, change: Change) -> None:
        """Call this once the change's events are published too."""
        known = self._known.pop(row.pair, None)
        received: frozenset[UUID | None] | None = None
        if change.turn > row.turn:
            received = frozenset([change.received])
        elif known and known.received is not None and known.row.version == row.version:
            received = known.received | {change.received}
        after = replace(
            row,
            turn=change.turn,
            version=row.version + 1,
            state=change.state or row.state,
            joins=change.joins,
            outbox=(),
        )
        self._known[row.pair] = _Known(after, received)
        if len(self._known) > PAIRS:
            self._known.popitem(last=False)

    def drop(self, pair: str) -> None:
        self._known.pop(pair, None)
