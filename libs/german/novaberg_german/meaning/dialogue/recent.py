"""Compares what is said now with the triples of the last turns."""

from novaberg_contracts.triples import Mention, Triple
from novaberg_german.text.names import fold, name_key


def recent_target(triple: Triple) -> str | None:
    return triple.objekt.name if triple.objekt else triple.wert


def same_subject(one: Mention, other: Mention) -> bool:
    if one.selbst or other.selbst:
        return one.selbst == other.selbst
    if one.name and other.name:
        return name_key(one.name) == name_key(other.name)
    return bool(one.link and other.link and one.link.wort == other.link.wort)


def is_named(stored: str | None, said: str) -> bool:
    """Whether the words said may mean this name or value: "Olive" means "grüne Oliven"."""
    stems = {word.rstrip("ens") for word in fold(stored or "").split()}
    return all(word.rstrip("ens") in stems for word in fold(said).split())
