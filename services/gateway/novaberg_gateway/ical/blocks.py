"""Cuts a calendar file into its components, and checks that it is whole.

The library parses them one at a time: a whole file at once takes 20 times its size in memory,
and puts its time zones into a cache that all users would share.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from novaberg_gateway.domain.refusal import Refused

MAX_FILE_BYTES = 20_000_000

_FOLD = re.compile(rb"(?:\r\n|\r|\n)[ \t]")
_LINE = re.compile(r"[^\r\n]+")
_NAME = re.compile(r"([A-Za-z0-9-]+)[;:]")
_AGAIN = "export it again from your calendar program"


@dataclass(frozen=True)
class Block:
    """A component or a property that stands directly in a VCALENDAR."""

    kind: str
    lines: list[tuple[str, str]]
    """Each with its property's name in upper case; empty if the line has none."""

    def value(self, name: str) -> str:
        return next((line.partition(":")[2] for key, line in self.lines if key == name), "").strip()


def blocks(data: bytes) -> Iterator[Block]:
    """Raises `Refused`, at the latest after the last block."""
    opened: list[str] = []
    lines: list[tuple[str, str]] = []
    for name, line in _lines(data):
        value = line.partition(":")[2].strip().upper() if name in ("BEGIN", "END") else ""
        if not opened and (name, value) != ("BEGIN", "VCALENDAR"):
            raise _broken(f"{line[:40]!r} stands where BEGIN:VCALENDAR should")
        if name == "BEGIN":
            _check_nesting(value, opened)
            opened.append(value)
        if len(opened) > 1:
            lines.append((name, f"{name}:{value}" if value else line))
        elif not value:
            yield Block(name, [(name, line)])
        if name == "END":
            if (due := opened.pop()) != value:
                raise _broken(f"END:{value[:40]} stands where END:{due[:40]} should")
            if len(opened) == 1:
                yield Block(value, lines)
                lines = []
    if opened:
        raise _broken(f"it stops before END:{opened[-1][:40]}, so it is cut off")


def check_whole(data: bytes) -> None:
    """The quick part of reading, for a command to do before it starts anything."""
    for _ in blocks(data):
        pass


def _check_nesting(kind: str, opened: list[str]) -> None:
    depth = {"VCALENDAR": 0, "VEVENT": 1, "VTIMEZONE": 1}.get(kind, len(opened))
    if depth != len(opened) or depth > 5:
        raise _broken(f"BEGIN:{kind[:40]} stands where END:{opened[-1][:40]} should")


def _lines(data: bytes) -> Iterator[tuple[str, str]]:
    if len(data) > MAX_FILE_BYTES:
        raise Refused("too_long", "the calendar file is over 20 MB; export fewer years at once")
    if data.startswith(b"PK\x03\x04"):
        raise Refused("bad_request", "this is a ZIP archive; unpack it, and import its .ics files")
    try:
        # Unfolded first, as a fold may fall inside a character.
        text = _FOLD.sub(b"", data).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refused("bad_request", "the calendar file is not UTF-8; save it as UTF-8") from None
    if not text.strip():
        raise _broken("it is empty")
    for found in _LINE.finditer(text):
        if (line := found[0]).strip():
            name = _NAME.match(line)
            yield (name[1].upper() if name else ""), line


def _broken(cause: str) -> Refused:
    return Refused("bad_request", f"the calendar file is broken: {cause}; {_AGAIN}")
