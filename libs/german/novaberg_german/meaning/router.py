"""Adds the orders and plans to a derivation, and takes out what was only part of an order."""

from collections.abc import Sequence
from itertools import groupby

from novaberg_contracts.auftraege import Route
from novaberg_contracts.conversation import Answer
from novaberg_contracts.derivation import Appointment, Derivation, DerivationRequest, Question
from novaberg_contracts.triples import Candidate
from novaberg_german.meaning.dialogue.answering import answer_beside
from novaberg_german.meaning.orders import Request, classified, read_requests

_KEPT_ACTS = ("gruss", "dank", "abschied", "entschuldigung", "lob")


def route(request: DerivationRequest, derivation: Derivation) -> Derivation:
    text = request.text
    found = read_requests(text, request.agent, _earlier(request))
    orders = [order for order in found if not order.offered]
    antwort = answer_beside(request, derivation, orders)
    taken = [order for order in orders if _is_routed(order, request, derivation, antwort)]
    plans = _plans(found, taken, text, derivation, antwort)
    passages = groupby(taken, lambda order: (order.agent, text[order.start : order.end]))
    # If it turns out to be mere talk, its statements still count.
    firm = [order for order in taken if not order.beilaeufig]
    return derivation.model_copy(
        update={
            "routes": tuple(
                Route(agent=agent, text=said, orders=tuple(map(classified, each)))
                for (agent, said), each in passages
            ),
            "antwort": antwort,
            "kandidaten": tuple(c for c in derivation.kandidaten if _stays(c, text, firm)),
            "fragen": tuple(q for q in derivation.fragen if not _within(q.text, text, firm)),
            "akte": tuple(a for a in derivation.akte if a in _KEPT_ACTS or not firm),
            "termin": next(iter(plans), None),
            "weitere_termine": tuple(plans[1:]),
            "vergiss_das": derivation.vergiss_das and not firm,
        }
    )


def _earlier(request: DerivationRequest) -> list[str]:
    return [exchange.text for exchange in reversed(request.exchanges) if exchange.text]


def _is_routed(
    order: Request, request: DerivationRequest, derivation: Derivation, antwort: Answer | None
) -> bool:
    text = request.text
    adds_to_a_yes = order.elemente and " und " in text and antwort and antwort.art == "ja"
    if antwort and (antwort.art in ("wahl", "angabe") or (order.continues and not adds_to_a_yes)):
        return False
    if antwort and antwort.art == "ja" and order.action == "create" and not order.stands_alone:
        return False  # "Ja, trag das ein" only agrees.
    is_loose = order.beilaeufig or order.continues or order.yields
    if derivation.rollenspiel and (is_loose or order.agent in ("direktiven", "charakter")):
        return False
    if derivation.vergiss_das and order.action == "delete" and not order.stands_alone:
        return order.ausdruck == "löschen" and order.agent == request.agent
    if order.continues and {"gruss", "abschied", "befinden"} & set(derivation.akte):
        return False
    if not (order.yields or order.continues):
        return True
    states = any(_is_fact(c) and _rests_on(c, text, [order]) for c in derivation.kandidaten)
    asks = any(_asks_fact(q) and _within(q.text, text, [order]) for q in derivation.fragen)
    return not (states or asks)


def _plans(
    found: Sequence[Request],
    taken: Sequence[Request],
    text: str,
    derivation: Derivation,
    antwort: Answer | None,
) -> list[Appointment]:
    """The dates to offer. A life event is no such date, as it has its own way into the calendar."""
    events = [candidate for candidate in derivation.kandidaten if candidate.ereignis]
    is_free = not (derivation.rollenspiel or (antwort and antwort.art == "angabe"))
    plans = [
        Appointment(titel=plan.name, zeitausdruck=plan.zeitausdruck)
        for plan in found
        if plan.offered and plan.name and plan.zeitausdruck and is_free
        if not any(_rests_on(event, text, [plan]) for event in events)
    ]
    termin = derivation.termin
    is_dated = any(order.agent == "timeline" and not order.beilaeufig for order in taken)
    if plans or termin is None or is_dated or _within(termin.zeitausdruck, text, taken):
        return plans
    return [termin]


def _is_fact(candidate: Candidate) -> bool:
    return bool(candidate.tripel or candidate.ereignis)


def _asks_fact(question: Question) -> bool:
    return bool(question.beziehung or question.ereignis)


def _stays(candidate: Candidate, text: str, orders: Sequence[Request]) -> bool:
    """ "Merk dir, dass Ada am 3. Mai Geburtstag hat" orders both an entry and a fact."""
    dated = [order for order in orders if order.agent == "timeline"]
    is_also_a_fact = candidate.bitte == "merken" and _is_fact(candidate) and not candidate.ereignis
    if is_also_a_fact and _rests_on(candidate, text, dated):
        return True
    return not _rests_on(candidate, text, orders)


def _rests_on(candidate: Candidate, text: str, orders: Sequence[Request]) -> bool:
    return any(_within(beleg, text, orders) for beleg in candidate.belege[-1:])


def _within(passage: str, text: str, orders: Sequence[Request]) -> bool:
    """Whether most of the passage lies in an order."""
    start = text.find(passage)
    end = start + len(passage)
    overlaps = (min(end, order.end) - max(start, order.start) for order in orders)
    return start >= 0 and any(2 * overlap > len(passage) for overlap in overlaps)
