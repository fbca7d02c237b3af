"""What an import did, and what it could not do."""

from typing import Literal

from novaberg_contracts import Value

Code = Literal["rule", "zone", "broken", "cancelled", "duplicate", "not_an_event", "shortened"]


class Unreadable(Exception):
    """One event cannot be imported. The rest of the file can."""

    def __init__(self, code: Code, reason: str) -> None:
        super().__init__(reason)
        self.code: Code = code


class Line(Value):
    uid: str
    title: str
    start: str


class Remark(Value):
    uid: str
    title: str
    code: Code
    reason: str


class ImportResult(Value):
    added: tuple[Line, ...]
    changed: tuple[Line, ...]
    removed: tuple[Line, ...]
    unchanged: int
    skipped: tuple[Remark, ...]
    adjusted: tuple[Remark, ...]
    """Imported, but not exactly as the file has it."""
