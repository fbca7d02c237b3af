"""The weight of a long-term node: how it starts, grows and fades."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from math import exp

from novaberg_contracts.gedaechtnis import Episode, NodeWeight
from novaberg_gedaechtnis.domain.salience import curve
from novaberg_gedaechtnis.domain.tuning import Tuning

DECAY_PER_DAY = 0.0015
ACTIVE_FROM = 0.1


@dataclass(frozen=True)
class Node:
    episode: Episode
    weight: NodeWeight
    cosine: float = 0.0
    """To whatever it was searched by."""

    @property
    def gewicht_absolut(self) -> float:
        return absolute(self.weight.gewicht_roh)

    def gewicht_decay(self, at: datetime) -> float:
        days = max(0.0, (at - self.weight.verstaerkt_am) / timedelta(days=1))
        return self.weight.basis * exp(-DECAY_PER_DAY * days)

    def is_active(self, at: datetime) -> bool:
        return self.gewicht_decay(at) >= ACTIVE_FROM


def absolute(gewicht_roh: float) -> float:
    return 10 * curve(gewicht_roh / 10)


def first_weight(raw_salience: float, at: datetime) -> NodeWeight:
    roh = curve(raw_salience)
    return NodeWeight(gewicht_roh=roh, basis=absolute(roh), verstaerkt_am=at)


def strengthened(node: Node, at: datetime) -> NodeWeight:
    """The node's weight once the same thing was said again. A faded one comes back by half."""
    if not node.is_active(at):
        basis = (node.gewicht_absolut + ACTIVE_FROM) / 2
        return node.weight.model_copy(update={"basis": basis, "verstaerkt_am": at})
    roh = node.weight.gewicht_roh + 0.1
    return NodeWeight(
        gewicht_roh=roh,
        basis=absolute(roh),
        haeufigkeit=node.weight.haeufigkeit + 1,
        verstaerkt_am=at,
    )


def is_same(episode: Episode, node: Node, tuning: Tuning) -> bool:
    """Whether the episode says again what the node holds.

    The encoder hardly tells names apart, and her reply often repeats the user, so the speaker
    and the people must agree too.
    """
    return (
        node.cosine >= tuning.same_cosine
        and node.episode.beobachter == episode.beobachter
        and set(episode.entitaeten) <= set(node.episode.entitaeten)
    )
