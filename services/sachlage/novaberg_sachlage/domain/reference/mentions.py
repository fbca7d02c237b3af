"""Finding, comparing and rewriting the references within a reading."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar, cast
from uuid import UUID

from novaberg_contracts import Value
from novaberg_contracts.triples import Link, Mention
from novaberg_german.text.names import fold, name_key

T = TypeVar("T")
USER = Mention(selbst="user")


def mentions_in(value: object) -> Iterator[Mention]:
    """Every mention anywhere in `value`, the anchors of links included."""
    if isinstance(value, Mention):
        yield value
    if isinstance(value, Value):
        value = tuple(vars(value).values())
    if isinstance(value, tuple):
        for part in value:
            yield from mentions_in(part)


def rewrite(value: T, change: Callable[[Mention], Mention]) -> T:
    """`value` with `change` applied to every mention in it, anchors first."""
    result: Any = value
    if isinstance(value, tuple):
        result = tuple(rewrite(part, change) for part in value)
    elif isinstance(value, Value):
        parts = {
            k: rewrite(v, change) for k, v in vars(value).items() if isinstance(v, Value | tuple)
        }
        result = value.model_copy(update=parts) if parts else value
    return cast(T, change(result) if isinstance(result, Mention) else result)


def pinned(mention: Mention, entity_id: UUID) -> Mention:
    return mention.model_copy(update={"entity_id": entity_id, "andere": False})


def same_link(one: Link, other: Link) -> bool:
    roles_differ = one.rolle and other.rolle and fold(one.rolle) != fold(other.rolle)
    return (
        one.beziehung == other.beziehung
        and not roles_differ
        and same_reference(one.anker, other.anker)
    )


def same_reference(one: Mention, other: Mention) -> bool:
    """Whether two mentions mean one thing, as far as their own words can tell."""
    if one.entity_id and other.entity_id:
        return one.entity_id == other.entity_id
    if one.selbst or other.selbst:
        return one.selbst == other.selbst
    linked = same_link(one.link, other.link) if one.link and other.link else None
    if one.name and other.name:
        return name_key(one.name) == name_key(other.name) and linked is not False
    return bool(linked)


def label(mention: Mention) -> str:
    if mention.selbst:
        return "ich" if mention.selbst == "user" else "du"
    if mention.name or not mention.link:
        return mention.name or ""
    link = mention.link
    word = link.wort or link.rolle or link.beziehung
    return word if link.anker.selbst == "user" else f"{word} von {label(link.anker)}"
