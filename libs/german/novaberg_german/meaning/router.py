"""Adds the routes to an embedded derivation, and takes out what was only part of an order."""

from collections.abc import Sequence

from novaberg_contracts.auftraege import Route
from novaberg_contracts.conversation import Answer
from novaberg_contracts.derivation import Derivation, DerivationRequest, Question
from novaberg_contracts.triples import Candidate
from novaberg_german.meaning.answering import answer_to_agent
from novaberg_german.meaning.orders import Request, read_requests

_KEPT_ACTS = ("gruss", "dank", "abschied", "entschuldigung", "lob")


def route(request: DerivationRequest, derivation: Derivation) -> Derivation:
    text = request.text
    previous = next((e.text for e in reversed(request.exchanges) if e.text), "")
    found = read_requests(text, request.agent, previous)
    antwort = answer_to_agent(request, derivation, found)
    taken = [order for order in found if _is_routed(order, text, derivation, antwort)]
    if not taken:
        return derivation.model_copy(update={"antwort": antwort})
    passages = dict.fromkeys((order.agent, order.start, order.end) for order in taken)
    routes = tuple(Route(agent=agent, text=text[start:end]) for agent, start, end in passages)
    # If it turns out to be mere talk, its statements still count.
    firm = [order for order in taken if not order.beilaeufig]
    return derivation.model_copy(
        update={
            "routes": routes,
            "antwort": antwort,
            "kandidaten": tuple(c for c in derivation.kandidaten if _stays(c, text, firm)),
            "fragen": tuple(q for q in derivation.fragen if not _within(q.text, text, firm)),
            "akte": tuple(a for a in derivation.akte if a in _KEPT_ACTS or not firm),
            "termin": None if _covers_termin(derivation, text, taken) else derivation.termin,
            "vergiss_das": derivation.vergiss_das and not firm,
        }
    )


def _is_routed(order: Request, text: str, derivation: Derivation, antwort: Answer | None) -> bool:
    if antwort and (order.continues or antwort.art in ("wahl", "angabe")):
        return False
    if order.doubtful and order.action == "read":
        return "weltwissen" in derivation.akte
    is_loose = order.beilaeufig or order.continues or order.yields
    if derivation.rollenspiel and (is_loose or order.agent in ("direktiven", "charakter")):
        return False
    if derivation.vergiss_das and order.action == "delete" and order.yields and not order.target:
        return order.ausdruck == "löschen" and order.agent == "timeline"
    if order.continues and {"gruss", "abschied", "befinden"} & set(derivation.akte):
        return False
    if not (order.yields or order.continues):
        return True
    states = any(_is_fact(c) and _rests_on(c, text, [order]) for c in derivation.kandidaten)
    asks = any(_asks_fact(q) and _within(q.text, text, [order]) for q in derivation.fragen)
    return not (states or asks)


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


def _covers_termin(derivation: Derivation, text: str, orders: Sequence[Request]) -> bool:
    is_dated = any(order.agent == "timeline" and not order.beilaeufig for order in orders)
    termin = derivation.termin
    return termin is None or is_dated or _within(termin.zeitausdruck, text, orders)


def _within(passage: str, text: str, orders: Sequence[Request]) -> bool:
    """Whether most of the passage lies in an order."""
    start = text.find(passage)
    end = start + len(passage)
    overlaps = (min(end, order.end) - max(start, order.start) for order in orders)
    return start >= 0 and any(2 * overlap > len(passage) for overlap in overlaps)
