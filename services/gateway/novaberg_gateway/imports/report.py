"""What an import will do or has done, and what it leaves out."""

from collections import defaultdict
from typing import Literal
from uuid import UUID

from pydantic import AwareDatetime, Field

from novaberg_contracts import Value
from novaberg_contracts.imports import Quelle

Code = Literal[
    "no_name",
    "group",
    "duplicate",
    "forgotten",
    "bad_line",
    "bad_date",
    "known_birthday",
    "shortened",
    "no_text",
    "no_date",
    "too_long",
    "edited",
    "told_to_her",
    "not_a_chat",
]
REASONS: dict[Code, str] = {
    "no_name": "the contact has no name",
    "group": "it is a group, not a contact",
    "duplicate": "it stands in the file twice",
    "forgotten": "you had her forget it, or a part of it",
    "bad_line": "one of its lines cannot be read; the rest is imported",
    "bad_date": "one of its dates has no valid day; the rest is imported",
    "known_birthday": "the calendar has this birthday already; the rest is imported",
    "shortened": "it has over 8,000 characters; the first of them are imported",
    "no_text": "it holds only attachments, code or settings",
    "no_date": "it has no valid date",
    "too_long": "it has over 8,000 characters",
    "edited": "you replaced it by editing it",
    "told_to_her": "you wrote it to her, so she has had it already",
    "not_a_chat": "it is no conversation of ChatGPT or Open WebUI",
}
_MOST_NAMED = 50


class Skipped(Value):
    code: Code
    reason: str
    count: int
    names: tuple[str, ...] = Field(description="The first contacts or conversations concerned.")


class ImportReport(Value):
    id: UUID | None = Field(default=None, description="None in a preview, and if nothing was new.")
    quelle: Quelle
    new: int = 0
    changed: int = 0
    unchanged: int = 0
    birthdays: int = 0
    anniversaries: int = 0
    first: AwareDatetime | None = None
    last: AwareDatetime | None = Field(default=None, description="The span of the new messages.")
    skipped: tuple[Skipped, ...] = ()


class Omissions:
    def __init__(self) -> None:
        self._counts = defaultdict[Code, int](int)
        self._names = defaultdict[Code, dict[str, None]](dict)

    def add(self, code: Code, name: str) -> None:
        self._counts[code] += 1
        if len(self._names[code]) < _MOST_NAMED:
            self._names[code][name[:100]] = None

    def listed(self) -> tuple[Skipped, ...]:
        return tuple(
            Skipped(code=code, reason=REASONS[code], count=count, names=tuple(self._names[code]))
            for code, count in self._counts.items()
        )
