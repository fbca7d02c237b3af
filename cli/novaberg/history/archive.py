"""The export format: a header, one event a line, and a closing line.

Each line's `check` is a hash of its content and of the line before, so a changed, lost or moved
line is found and named. It guards against accidents, not against forgery.
"""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from novaberg.errors import CommandError, describe
from novaberg_contracts import Envelope
from novaberg_contracts.frames import MAX_FRAME_BYTES
from novaberg_contracts.gateway import PairOpened

FORMAT = "novaberg-export"
VERSION = 2
MAX_LINE = 2 * MAX_FRAME_BYTES


def _check(previous: str, content: dict[str, Any]) -> str:
    canonical = json.dumps(content, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(f"{previous}{canonical}".encode()).hexdigest()[:16]


class Writer:
    """Gives the lines of an export, which must be asked for in order."""

    def __init__(self) -> None:
        self._previous, self.events = "", 0

    def header(self, user: str) -> str:
        return self._line({"format": FORMAT, "version": VERSION, "user": user})

    def event(self, envelope: Envelope) -> str:
        self.events += 1
        return self._line(json.loads(envelope.plain()))

    def end(self) -> str:
        return self._line({"end": True, "events": self.events})

    def _line(self, content: dict[str, Any]) -> str:
        self._previous = _check(self._previous, content)
        return json.dumps(
            {**content, "check": self._previous}, ensure_ascii=False, separators=(",", ":")
        )


class Archive:
    """An export that was checked whole. Raises `CommandError` with the line and the cause."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.user = ""
        self.pairs: dict[str, str] = {}
        """By character."""
        self.size = sum(1 for _ in self.events())

    def events(self) -> Iterator[Envelope]:
        number, ended = 0, False
        for number, content in self._lines():
            if ended:
                raise self._fault(number, "it follows the closing line")
            if "format" in content:
                self.user = str(content.get("user"))
            elif not (ended := "end" in content):
                yield self._event(number, content)
        if not ended:
            raise self._fault(number + 1, "the file is cut off here")

    def _lines(self) -> Iterator[tuple[int, dict[str, Any]]]:
        previous = ""
        with self._path.open("rb") as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_LINE), b""), start=1):
                if not line.strip():
                    continue
                try:
                    content = json.loads(line)
                except (ValueError, RecursionError):
                    content = None
                if not previous:
                    self._check_header(number, content)
                if not isinstance(content, dict):
                    raise self._fault(number, "it is cut off, or no JSON object")
                claimed = content.pop("check", None)
                if claimed != (previous := _check(previous, content)):
                    raise self._fault(number, "it was edited, or the line before it is missing")
                yield number, content

    def _check_header(self, number: int, content: object) -> None:
        if not isinstance(content, dict) or content.get("format") != FORMAT:
            raise self._fault(number, "this is not an export of Novaberg")
        if (version := content.get("version")) not in range(1, VERSION + 1):
            cause = f"format version {version} is newer than this release, which reads {VERSION}"
            raise self._fault(number, cause, "Update Novaberg")

    def _event(self, number: int, content: dict[str, Any]) -> Envelope:
        try:
            envelope = Envelope.model_validate(content)
        except ValidationError as error:
            raise self._fault(
                number, describe(error), "If it is from a newer release, update"
            ) from None
        opened = envelope.data
        if isinstance(opened, PairOpened) and opened.user == self.user:
            self.pairs.setdefault(opened.character, envelope.pair)
        if envelope.pair not in self.pairs.values():
            raise self._fault(number, "the event belongs to another user")
        return envelope

    def _fault(
        self, number: int, cause: str, advice: str = "Use a whole, unchanged export"
    ) -> CommandError:
        return CommandError(
            f"{self._path}, line {number}: {cause}. Nothing was imported. {advice}."
        )
