"""Turns what a search found into the memories of a turn."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from novaberg_contracts.emotions import sector_distance
from novaberg_contracts.gedaechtnis import Episode, Memory
from novaberg_gedaechtnis.domain.long_term import Node

SHELL_FACTORS = (1.0, 0.75, 0.5, 0.25)


@dataclass(frozen=True)
class Reached:
    node: Node
    pfad: tuple[UUID, ...] = ()
    """The nodes before it; its length is the shell."""


def memory_of(episode: Episode, gewicht: float, **found: Any) -> Memory:
    fields = episode.model_dump(
        include={"id", "inhalt", "beobachter", "gesagt", "turn", "themen", "entitaeten", "zeit"}
    )
    if episode.telling:
        fields |= episode.telling.model_dump(include={"art", "marks", "quelle"})
    return Memory(**fields, emotion=episode.labels.emotion, gewicht=round(gewicht, 4), **found)


def best_reached(
    reached: Iterable[Reached], nova_emotion: str, at: datetime, limit: int
) -> list[Memory]:
    """A memory comes more easily the nearer it lies, and the better it fits her mood."""

    def score(each: Reached) -> float:
        mood = 1 - 0.1 * (sector_distance(each.node.episode.labels.emotion, nova_emotion) or 0)
        return each.node.gewicht_decay(at) * SHELL_FACTORS[len(each.pfad)] * mood

    ranked = sorted(reached, key=lambda r: (-score(r), len(r.pfad), -r.node.episode.turn))
    return [
        memory_of(each.node.episode, score(each), pfad=each.pfad, naehe=round(each.node.cosine, 4))
        for each in ranked[:limit]
    ]


def with_anchored(
    recalled: list[Memory], tagged: Iterable[Node], at: datetime, limit: int
) -> list[Memory]:
    """Add the strongest memories of the acute entities that are not there yet, the user's first."""
    known = {memory.id for memory in recalled}
    unknown = (node for node in tagged if node.episode.id not in known)
    new = sorted(unknown, key=lambda node: node.episode.beobachter != "user")[:limit]
    added = [memory_of(node.episode, node.gewicht_decay(at), grund="entitaet") for node in new]
    return sorted([*recalled, *added], key=lambda memory: -memory.gewicht)
