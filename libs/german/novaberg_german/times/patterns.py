"""Patterns over tokens, the notation of the grammar.

A pattern is a row of elements. `word` matches that word, `TAG` a token with that tag, and `a|b`
either. `x?` is optional, `>x` must follow and `!x` must not. The value of each element that names
a tag is handed to the rule, or `None` if it was left out; `_TAG` hands over nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from novaberg_german.times.tokens import Token

Match = tuple[int, tuple[Any, ...]]


@dataclass(frozen=True, slots=True)
class _Element:
    words: frozenset[str]
    tags: tuple[str, ...]
    captures: bool
    optional: bool
    look_ahead: bool | None

    @classmethod
    def parse(cls, source: str) -> Self:
        choices = source.strip("?>!").split("|")
        return cls(
            words=frozenset(choice for choice in choices if not choice.isupper()),
            tags=tuple(choice.lstrip("_") for choice in choices if choice.isupper()),
            captures=source[0].isupper(),
            optional=source.endswith("?"),
            look_ahead={">": True, "!": False}.get(source[0]),
        )

    def accepts(self, token: Token) -> bool:
        return token.word in self.words or not token.tags.keys().isdisjoint(self.tags)

    def values(self, token: Token | None) -> tuple[Any, ...]:
        if not self.captures:
            return ()
        tags = token.tags if token else {}
        return (next((tags[tag] for tag in self.tags if tag in tags), None),)


class Pattern:
    def __init__(self, source: str) -> None:
        self._elements = [_Element.parse(element) for element in source.split()]
        required = next(
            i for i, e in enumerate(self._elements) if not e.optional and e.look_ahead is None
        )
        self._openers = frozenset(
            key for e in self._elements[: required + 1] for key in (*e.words, *e.tags)
        )

    def match(self, tokens: Sequence[Token], start: int) -> Match | None:
        """The index after the match, and the captured values."""
        token = tokens[start]
        if token.word not in self._openers and self._openers.isdisjoint(token.tags):
            return None
        return self._match(0, tokens, start)

    def _match(self, index: int, tokens: Sequence[Token], at: int) -> Match | None:
        if index == len(self._elements):
            return at, ()
        element = self._elements[index]
        fits = at < len(tokens) and element.accepts(tokens[at])
        if element.look_ahead is not None:
            return self._match(index + 1, tokens, at) if fits == element.look_ahead else None
        if fits and (rest := self._match(index + 1, tokens, at + 1)):
            return rest[0], element.values(tokens[at]) + rest[1]
        if element.optional and (rest := self._match(index + 1, tokens, at)):
            return rest[0], element.values(None) + rest[1]
        return None
