"""What she learns unasked, what she offers to remember, and what she lets pass."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

from novaberg_contracts.auftraege import MOST_ORDERS
from novaberg_contracts.briefing import Clarification
from novaberg_contracts.derivation import Appointment
from novaberg_contracts.timeline import CheckCalendarOrder
from novaberg_contracts.triples import Candidate, Mention
from novaberg_german.text.words import words
from novaberg_sachlage.domain.answering.knowledge import Knowledge
from novaberg_sachlage.domain.clarifying.cases import open_case
from novaberg_sachlage.domain.clarifying.scoring import score
from novaberg_sachlage.domain.reference.binding import Resolution
from novaberg_sachlage.domain.reference.mentions import USER
from novaberg_sachlage.domain.situation import Case
from novaberg_sachlage.domain.turn import Turn
from novaberg_sachlage.domain.writing.orders import calendar_form, own_event, with_bindings


@dataclass(frozen=True)
class Sorted:
    ordered: tuple[Candidate, ...]
    offered: tuple[Candidate, ...]
    dropped: int


def sort_candidates(turn: Turn, resolution: Resolution, knowledge: Knowledge) -> Sorted:
    events = knowledge.termine.ereignisse if knowledge.termine else ()
    expected = {p.entity_id for entry in events for p in entry.personen if p.entity_id}
    kandidaten = [with_bindings(c, resolution) for c in turn.derivation.kandidaten]
    ordered, offered = [], []
    for candidate in kandidaten:
        salience = score(candidate, turn, resolution, expected)
        if candidate.sprecher == "recherche" or salience >= turn.tuning.threshold:
            ordered.append(candidate)
        elif salience >= turn.tuning.offer_from and _is_worth_offering(candidate):
            offered.append(candidate)
    return Sorted(tuple(ordered), tuple(offered), len(kandidaten) - len(ordered) - len(offered))


def appointment_checks(turn: Turn) -> list[CheckCalendarOrder]:
    return [_check(termin, turn) for termin, _ in _appointments(turn)]


def make_offers(turn: Turn, offered: tuple[Candidate, ...], knowledge: Knowledge) -> Turn:
    new = {
        termin: kandidaten
        for termin, kandidaten in _appointments(turn)
        if (check := knowledge.get(_check(termin, turn))) and check.befund in ("ok", "konflikt")
    }
    if new:
        first, *others = new
        frage = Clarification(art="merkangebot", termin=first, weitere_termine=tuple(others))
        kandidaten = tuple(chain.from_iterable(new.values()))
        turn = _offer(turn, USER, Case(frage=frage, kandidaten=kandidaten, noetig=True))
    for candidate in offered:
        frage = Clarification(art="merkangebot", kandidat=candidate, mention=candidate.subjekt)
        waiting = candidate.model_copy(update={"turn": turn.number})
        turn = _offer(turn, candidate.subjekt, Case(frage=frage, kandidaten=(waiting,)))
    return turn


def offer_key(frage: Clarification) -> str:
    """Tells whether an offer has been made before."""
    if frage.termin:
        return " ".join(w for t in frage.termine for w in words(f"{t.titel} {t.zeitausdruck}"))
    return " ".join(words(frage.kandidat.aussage)) if frage.kandidat else ""


def _offer(turn: Turn, about: Mention, case: Case) -> Turn:
    if offer_key(case.frage) in turn.lage.angeboten:
        return turn
    return replace(turn, lage=open_case(turn.lage, about, case))


def _appointments(turn: Turn) -> Iterator[tuple[Appointment, tuple[Candidate, ...]]]:
    """The user's own dates, as far as no order has dealt with them."""
    outcomes = turn.agenda.ergebnis.auftraege
    said = turn.derivation
    if any(o.agent == "timeline" and o.grund != "kein_auftrag" for o in outcomes):
        # A life event beside an order is most likely what the order was about.
        said = said.model_copy(update={"kandidaten": ()})
    events = [(termin, c) for c in said.kandidaten if (termin := own_event(c))]
    for termin, candidate in events:
        yield termin, (candidate.model_copy(update={"turn": turn.number}),)
    for plan in (said.termin, *said.weitere_termine[: MOST_ORDERS - 1]) if said.termin else ():
        if not any(_is_same_time(plan, termin) for termin, _ in events):
            yield plan, ()


def _is_same_time(one: Appointment, other: Appointment) -> bool:
    shorter, longer = sorted((set(words(t.zeitausdruck)) for t in (one, other)), key=len)
    return shorter <= longer


def _check(termin: Appointment, turn: Turn) -> CheckCalendarOrder:
    return CheckCalendarOrder(form=calendar_form(termin), zone=turn.zone)


def _is_worth_offering(candidate: Candidate) -> bool:
    lasting = any(triple.dauerhaft for triple in candidate.tripel)
    unread = not candidate.tripel and candidate.gewicht != "beilaeufig"
    return candidate.sprecher == "mensch" and (lasting or unread or bool(candidate.ereignis))
