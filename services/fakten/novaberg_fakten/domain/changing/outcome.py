"""Which candidates of an order count, and the one outcome that the order ends in."""

from collections.abc import Sequence

from novaberg_contracts.fakten import FactsOrdered, OrderAusgang, TripleResult
from novaberg_contracts.triples import Triple
from novaberg_fakten.domain.checking.provenance import may_speak
from novaberg_fakten.domain.claims import is_well_formed


def usable(order: FactsOrdered) -> list[int]:
    """The places of the candidates that are well-formed and come from a fitting source."""
    return [i for i, k in enumerate(order.kandidaten) if is_well_formed(k) and may_speak(k)]


def has_work(order: FactsOrdered) -> bool:
    asked = order.tripel or order.zusammenlegen
    return bool(asked or order.entries or order.ereignisse or usable(order))


def outcome(order: FactsOrdered, triples: int) -> OrderAusgang:
    if triples:
        return "klassifiziert"
    if order.ausgefallen:
        return "ausgefallen"
    if not order.kandidaten:
        return "leer"
    if not any(map(is_well_formed, order.kandidaten)):
        return "verworfen"
    if not usable(order):
        return "nur_andere_sprecher"
    return "kein_tripel"


def unwritten(order: FactsOrdered, results: Sequence[TripleResult]) -> FactsOrdered | None:
    """The order, cut down to the triples whose write failed."""
    failed: dict[int | None, list[Triple]] = {}
    for result in (result for result in results if result.ausgang == "fehler"):
        failed.setdefault(result.kandidat, []).append(result.tripel)
    if not failed:
        return None
    places = [place for place in failed if place is not None]
    return FactsOrdered(
        anlass=order.anlass,
        tripel=tuple(failed.get(None, ())),
        kandidaten=tuple(
            order.kandidaten[place].model_copy(update={"tripel": tuple(failed[place])})
            for place in places
        ),
        ereignisse=tuple(
            event.model_copy(update={"kandidat": places.index(event.kandidat)})
            for event in order.ereignisse
            if event.kandidat in places
        ),
    )
