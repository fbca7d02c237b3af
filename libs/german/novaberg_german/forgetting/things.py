"""Entries and notes as lines, so that a request to forget treats them alike."""

from collections.abc import Sequence
from uuid import UUID

from novaberg_contracts.forgetting import Kept, Sieve
from novaberg_german.forgetting.clues import holds_any


def as_kept(
    id_: UUID, version: int, lines: Sequence[str], history: Sequence[tuple[int, Sequence[str]]]
) -> Kept:
    """`history` has the turn and the lines of each version, oldest first."""
    origins = {line: turn for turn, said in reversed(history) for line in said}
    return Kept(
        id=id_,
        version=version,
        art="notiz",
        lines=tuple(lines),
        origins=tuple(origins.get(line, history[0][0]) for line in lines),
        turns=tuple(turn for turn, _ in history),
        earlier=tuple(line for line in origins if line not in lines),
    )


def is_caught(thing: Kept, sieve: Sieve) -> bool:
    text = "\n".join((*thing.lines, *thing.earlier))
    if not text.strip():
        return False
    if any(each in sieve.ids for each in (thing.id, *thing.people)):
        return True
    return any(turn in sieve.turns for turn in thing.turns) or holds_any(text, sieve.clues)
