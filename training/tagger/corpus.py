"""Reads the labelled messages. The README describes their format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path

FOLDER = Path(__file__).parent

_PART = re.compile(r"\[(\w+) ([^\]]+)\]|([^\[]+)")


@dataclass(frozen=True)
class Line:
    """One segment."""

    act: str
    marks: tuple[str, ...]
    parts: tuple[tuple[str, str], ...]
    """Its text in pieces, each with the kind of its span, or with none."""

    @property
    def text(self) -> str:
        return "".join(words for _, words in self.parts)


@dataclass(frozen=True)
class Message:
    lines: tuple[Line, ...]
    day: date | None = None
    emotion: str | None = None
    area: str | None = None
    answer: str = ""

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


def read_corpus() -> dict[str, list[Message]]:
    """By file, as in `lives/a1`."""
    paths = sorted(FOLDER.glob("*/*.txt"))
    return {f"{path.parent.name}/{path.stem}": list(_messages(path)) for path in paths}


def _messages(path: Path) -> Iterator[Message]:
    for block in re.split(r"\n\s*\n", path.read_text("utf-8")):
        rows = [row.strip().partition(" ") for row in block.splitlines() if row.strip()]
        extras = {head: rest.partition(" ") for head, _, rest in rows if head in ("@", "=")}
        day, _, emotion = extras.get("@", ("", "", ""))
        area, _, answer = extras.get("=", ("", "", ""))
        if lines := tuple(read_line(head, rest) for head, _, rest in rows if head[0] not in "#@="):
            said = date.fromisoformat(day) if day else None
            yield Message(lines, said, emotion or None, area or None, answer)


def read_line(labels: str, text: str) -> Line:
    act, *marks = labels.split("+")
    parts = tuple((kind, words or plain) for kind, words, plain in _PART.findall(text))
    return Line(act, tuple(marks), parts)
