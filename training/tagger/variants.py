"""Multiplies the messages: other names, times and things, other neighbours, other spelling."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from training.spelling import random_style
from training.tagger.corpus import Line, Message

_SWAPPED = {"person": 0.3, "time": 0.3, "old": 0.2, "title": 0.3, "item": 0.4, "list": 0.2}
_SHORT = 14
"""In words. Short messages are shown twice: alone, and among other sentences."""


class Variants:
    def __init__(self, messages: Sequence[Message], chance: random.Random) -> None:
        self._messages, self._chance = messages, chance
        lines = [line for message in messages for line in message.lines]
        self._spans: dict[tuple[str, str], list[str]] = defaultdict(list)
        for line in lines:
            for kind, words in line.parts:
                self._spans[kind, line.act].append(words)
        self._fillers = [line for line in lines if line.act in ("tell", "chat") and not line.marks]

    def epoch(self) -> Iterator[list[Line]]:
        for message in self._messages:
            yield self._varied(message.lines)
            if len(message.text.split()) <= _SHORT and self._chance.random() < 0.4:
                yield self._varied(self._surrounded(message.lines))
            elif len(message.lines) > 2 and self._chance.random() < 0.4:
                # In lives nearly every statement is long, and length must not decide the act.
                yield self._varied([self._chance.choice(message.lines)])

    def _surrounded(self, lines: Sequence[Line]) -> list[Line]:
        before, after = self._chance.choice(((1, 0), (1, 0), (2, 0), (0, 1), (1, 1)))
        pick = self._chance.choices
        return [*pick(self._fillers, k=before), *lines, *pick(self._fillers, k=after)]

    def _varied(self, lines: Sequence[Line]) -> list[Line]:
        restyle = random_style(self._chance)
        return [
            replace(line, parts=tuple((k, restyle(self._swap(line, k, w))) for k, w in line.parts))
            for line in lines
        ]

    def _swap(self, line: Line, kind: str, words: str) -> str:
        # A mark often hangs on the very words: an operation is weighty, and a haircut is not.
        if (line.marks and kind != "person") or self._chance.random() >= _SWAPPED.get(kind, 0):
            return words
        other = self._chance.choice(self._spans[kind, line.act])
        return other if kind != "title" or line.act not in ("plan", "enter", "move") else words
