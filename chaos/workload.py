"""What the pairs say, and the pace that spreads it over the faults."""

import asyncio
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

_SCRIPT = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


@dataclass(frozen=True)
class Line:
    id: str
    kind: Literal["reminder", "note", "fact", "secret", "forgetting", "talk"]
    word: str
    """Marks the line's effect, and a reply that speaks of it."""
    text: str


def lines(count: int) -> list[Line]:
    """Once the words are used up, the rest is small talk."""
    rounds = min(map(len, _SCRIPT["words"].values()))
    script = []
    for number in range(count):
        round_, place = divmod(number, len(_SCRIPT["lines"]))
        line = _SCRIPT["lines"][place if round_ < rounds else -1]
        word = _SCRIPT["words"][line["words"]][round_ % rounds]
        script.append(Line(str(number), line["kind"], word, line["text"].format(word)))
    return script


class Pace:
    """Messages are released in portions, so that the last fault still meets traffic."""

    def __init__(self) -> None:
        self._released = self.taken = 0
        self._changed = asyncio.Condition()

    async def take(self) -> None:
        async with self._changed:
            await self._changed.wait_for(lambda: self.taken < self._released)
            self.taken += 1
            self._changed.notify_all()

    async def release(self, total: int) -> None:
        async with self._changed:
            self._released = total
            self._changed.notify_all()

    async def reached(self, total: int) -> None:
        async with self._changed:
            await self._changed.wait_for(lambda: self.taken >= total)
