"""The orders that a reply waits for."""

from collections.abc import Sequence
from typing import Literal

from novaberg_contracts.auftraege import OrderForm, OrdersIssued
from novaberg_contracts.derivation import Appointment
from novaberg_contracts.fakten import FactsOrdered
from novaberg_contracts.gateway import Edit
from novaberg_contracts.imports import TextsOrdered
from novaberg_contracts.segments import TELLING
from novaberg_contracts.timeline import CalendarForm, EventsOrdered, ImportOrdered
from novaberg_contracts.triples import Candidate, Mention
from novaberg_german.text.words import content_words, word_class, words
from novaberg_sachlage.domain.reference.binding import Resolution
from novaberg_sachlage.domain.reference.mentions import pinned
from novaberg_sachlage.domain.situation import Agenda
from novaberg_sachlage.domain.turn import Turn


def plan(turn: Turn, resolution: Resolution) -> Turn:
    """Put all that the message asks to have done on the agenda."""
    turn = _order_birthdays(turn, resolution)
    said = turn.derivation
    asked = [with_bindings(c, resolution) for c in said.kandidaten if c.bitte]
    turn = turn.with_derivation(kandidaten=tuple(c for c in said.kandidaten if not c.bitte))
    turn = order_candidates(turn, asked, "ausdruecklich")
    if not any(route.agent == "timeline" for route in said.routes):
        for termin in filter(None, map(own_event, asked)):
            turn = order_appointment(turn, termin)
    is_asked = turn.agenda.ergebnis.erbeten == "merken" or any(
        s.act == "keep" for s in said.segments
    )
    is_held_back = any(o.fall and o.fall.faellig and o.fall.kandidaten for o in turn.lage.objekte)
    if is_asked and not is_held_back:
        told = (s.words(turn.text or "") for s in said.segments if s.act in TELLING)
        turn = turn.with_results(gemerkt=" ".join(told) or None)
    if said.routes or turn.agenda.auftrag:
        turn = _with_order(turn, routes=said.routes, exchanges=turn.agenda.eingang.exchanges)
    return turn


def plan_edit(turn: Turn, edit: Edit) -> Turn:
    if edit.formulare:
        turn = _with_order(turn, formulare=edit.formulare)
    if edit.tripel or edit.zusammenlegen:
        turn = turn.with_fact_order(
            tripel=edit.tripel, zusammenlegen=edit.zusammenlegen, name=edit.name
        )
    return turn


def next_order(
    agenda: Agenda,
) -> OrdersIssued | TextsOrdered | ImportOrdered | EventsOrdered | FactsOrdered | None:
    """The calendar goes before the facts, which refer to its entries."""
    edit = agenda.eingang.input
    if isinstance(edit, Edit) and edit.einlesen and not agenda.texte_erledigt:
        return TextsOrdered(part=edit.einlesen)
    if isinstance(edit, Edit) and edit.kalender and not agenda.import_erledigt:
        return ImportOrdered(kalender=edit.kalender)
    if agenda.auftrag or agenda.fakten is None:
        return agenda.auftrag
    fakten = agenda.fakten
    if not agenda.ereignisse_erledigt and any(map(may_be_event, fakten.kandidaten)):
        zone = agenda.eingang.zone
        return EventsOrdered(anlass=fakten.anlass, zone=zone, kandidaten=fakten.kandidaten)
    return fakten


def order_candidates(
    turn: Turn, kandidaten: Sequence[Candidate], anlass: Literal["ausdruecklich", "zustimmung"]
) -> Turn:
    if not kandidaten:
        return turn
    earlier = turn.agenda.fakten.kandidaten if turn.agenda.fakten else ()
    erbeten = turn.agenda.ergebnis.erbeten or kandidaten[0].bitte or "merken"
    turn = turn.with_fact_order(anlass=anlass, kandidaten=(*earlier, *kandidaten))
    return turn.with_results(erbeten=erbeten)


def order_appointment(turn: Turn, termin: Appointment, detail: str = "") -> Turn:
    kalender = calendar_form(termin)
    if detail:
        kalender = kalender.model_copy(update={"zeitausdruck": f"{termin.zeitausdruck} {detail}"})
    form = OrderForm(agent="timeline", action="create", kalender=kalender)
    earlier = turn.agenda.auftrag.formulare if turn.agenda.auftrag else ()
    return _with_order(turn, formulare=(*earlier, form))


def chosen_offers(termine: Sequence[Appointment], answer: str) -> list[Appointment]:
    """A yes takes all, unless it goes on with "nur den Zahnarzt" or "ohne den Friseur"."""
    said = set(words(answer))
    named = [termin for termin in termine if not said.isdisjoint(content_words(termin.titel))]
    if named and not said.isdisjoint(word_class("excepting")):
        return [termin for termin in termine if termin not in named]
    return named if named and "nur" in said else list(termine)


def calendar_form(termin: Appointment) -> CalendarForm:
    return CalendarForm(
        action="create",
        titel=termin.titel,
        zeitausdruck=termin.zeitausdruck,
        zeitlage="angekuendigt",
        event_type="termin",
    )


def own_event(candidate: Candidate) -> Appointment | None:
    """A life event that the user announces for themselves, with its time."""
    event = candidate.ereignis
    if event is None or event.person.selbst != "user" or candidate.sprecher != "mensch":
        return None
    if event.abgesagt or event.zeitlage == "berichtet" or not event.zeitausdruck:
        return None
    return Appointment(titel=event.titel, zeitausdruck=event.zeitausdruck)


def may_be_event(candidate: Candidate) -> bool:
    if candidate.sprecher != "mensch":
        return False
    if candidate.geburtstag:
        return True
    if candidate.ereignis:
        return not candidate.ereignis.person.selbst
    is_marked = candidate.zeitausdruck or candidate.kuenftig or candidate.gewicht == "einschneidend"
    return bool(is_marked) and not candidate.subjekt.selbst


def with_bindings(candidate: Candidate, resolution: Resolution) -> Candidate:
    """The candidate with the ids of those whom it is about, where they are certain."""

    def bound(mention: Mention) -> Mention:
        match = resolution.only(mention)
        return pinned(mention, match.entity.id) if match and not mention.selbst else mention

    # "Meine Katze heißt Minka" may introduce a second cat, which the fact memory decides.
    if any(triple.beziehung == "heisst" for triple in candidate.tripel):
        return candidate
    event = candidate.ereignis
    return candidate.model_copy(
        update={
            "subjekt": bound(candidate.subjekt),
            "ereignis": event and event.model_copy(update={"person": bound(event.person)}),
        }
    )


def _order_birthdays(turn: Turn, resolution: Resolution) -> Turn:
    """They are entered unasked, but before the reply, so that she can say so."""
    kandidaten = turn.derivation.kandidaten
    told = [with_bindings(c, resolution) for c in kandidaten if c.geburtstag]
    if not told:
        return turn
    earlier = turn.agenda.fakten.kandidaten if turn.agenda.fakten else ()
    turn = turn.with_derivation(kandidaten=tuple(c for c in kandidaten if not c.geburtstag))
    return turn.with_fact_order(kandidaten=(*earlier, *told))


def _with_order(turn: Turn, **changes: object) -> Turn:
    new = OrdersIssued(text=turn.text or "", zone=turn.zone, sprache=turn.language)
    order = turn.agenda.auftrag or new
    return turn.with_agenda(auftrag=order.model_copy(update=changes))
