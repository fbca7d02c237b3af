"""What still counts of an order that arrives after later turns have run."""

from collections.abc import Iterator

from novaberg_contracts import Envelope, Value
from novaberg_contracts.fakten import FactsOrdered, FactsWrittenOnRequest, GraphChanged
from novaberg_contracts.forgetting import FactsForgotten
from novaberg_contracts.relations import RELATIONS
from novaberg_contracts.triples import Triple
from novaberg_fakten.domain.graph import Graph


class Progress(Value):
    changed: int = 0
    """The newest turn that changed the facts or ordered a change, such as a forgetting."""


def evolve(progress: Progress, envelope: Envelope) -> Progress:
    is_change = isinstance(envelope.data, GraphChanged | FactsWrittenOnRequest | FactsForgotten)
    is_newer = envelope.turn > progress.changed
    return Progress(changed=envelope.turn) if is_change and is_newer else progress


def remainder(order: FactsOrdered, turn: int, progress: Progress) -> FactsOrdered | None:
    """A statement counts if it cannot undo a newer one.

    An explicit order was reported as unconfirmed, and the user may have given another.
    """
    return order if order.anlass == "passiv" and progress.changed <= turn else None


def may_clash(order: FactsOrdered, turn: int, graph: Graph) -> bool:
    """Whether later turns may have outdated any of the order. In doubt they have.

    A plain statement stands while no fact of its relations has been written since, about anyone.
    """
    triples = [*order.tripel, *(triple for each in order.kandidaten for triple in each.tripel)]
    is_timed = order.entries or any(event.entry for event in order.ereignisse)
    if is_timed or any(triple.modus != "aussage" for triple in triples):
        return True
    touched = {
        fact.beziehung
        for fact in graph.facts.values()
        if max(*fact.turns, fact.geschlossen_turn or 0, 0) > turn
    }
    return not touched.isdisjoint({"gestorben", *(r for t in triples for r in _relations(t))})


def _relations(triple: Triple) -> Iterator[str | None]:
    yield triple.beziehung
    if relation := RELATIONS.get(triple.beziehung):
        yield from (relation.gegenteil, *relation.ersatz)
    for mention in (triple.subjekt, triple.objekt):
        while mention and mention.link:
            yield mention.link.beziehung
            mention = mention.link.anker
