"""Which long-term nodes are linked, and how strongly."""

from collections.abc import Iterable
from datetime import timedelta

from novaberg_contracts.gedaechtnis import Edge, Episode
from novaberg_gedaechtnis.domain.long_term import Node
from novaberg_gedaechtnis.domain.short_term import topic_keys
from novaberg_gedaechtnis.domain.tuning import Tuning

TOLERANCE = {"minute": timedelta(days=7), "day": timedelta(days=21), "month": timedelta(days=183)}
_FROM_WEAKER, _FROM_STRONGER = 0.444, 0.703
_DIGITS = 3
"""Edges stay in the log for good, and more digits would be a third of their size."""


def link(new: Node, candidates: Iterable[Node], tuning: Tuning) -> tuple[Edge, ...]:
    """The heaviest links of a new node, each in both directions."""
    links = []
    for other in candidates:
        if layers := _layers(new.episode, other.episode, other.cosine, tuning):
            faktor, tiefe = max(layers)
            edge = Edge(
                von=new.episode.id,
                nach=other.episode.id,
                gewicht=0,
                faktor=faktor,
                tiefe=round(tiefe, _DIGITS),
                schichten=len(layers),
            )
            links.append(both_ways(edge, new.gewicht_absolut, other.gewicht_absolut))
    links.sort(key=lambda edges: -edges[0].gewicht)
    return tuple(edge for edges in links[: tuning.edges_per_node] for edge in edges)


def both_ways(edge: Edge, von: float, nach: float) -> tuple[Edge, Edge]:
    """The edge and its reverse, weighed from the absolute weights of its two ends."""
    lo, hi = (edge.faktor * end + 0.1 * (edge.schichten - 1) for end in sorted((von, nach)))
    weak, strong = (lo + share * edge.tiefe * (hi - lo) for share in (_FROM_WEAKER, _FROM_STRONGER))
    out, back = (weak, strong) if von <= nach else (strong, weak)
    return (
        edge.model_copy(update={"gewicht": round(out, _DIGITS)}),
        edge.model_copy(
            update={"gewicht": round(back, _DIGITS), "von": edge.nach, "nach": edge.von}
        ),
    )


def _layers(
    one: Episode, other: Episode, cosine: float, tuning: Tuning
) -> list[tuple[float, float]]:
    """Factor and depth of each layer that the two share."""
    layers = []
    if not set(one.entitaeten).isdisjoint(other.entitaeten):
        layers.append((1.0, 1.0))
    if cosine > tuning.edge_cosine:
        layers.append((0.8, (cosine - tuning.edge_cosine) / (1 - tuning.edge_cosine)))
    topics, other_topics = topic_keys(one.themen), topic_keys(other.themen)
    if shared := topics & other_topics:
        layers.append((0.5, len(shared) / max(len(topics), len(other_topics))))
    if one.zeit and other.zeit and one.zeit.praezision == other.zeit.praezision:
        distance = abs(one.zeit.start - other.zeit.start) / TOLERANCE[one.zeit.praezision]
        if distance <= 1:
            layers.append((0.4, 1 - distance))
    return layers
