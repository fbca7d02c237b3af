"""A request as the form that its agent takes."""

from dataclasses import replace

from novaberg_contracts.auftraege import Classification, OrderForm
from novaberg_contracts.timeline import CalendarForm, Person
from novaberg_german.meaning.orders.nouns import with_capitals
from novaberg_german.meaning.orders.request import Request


def classified(request: Request) -> Classification:
    others = (replace(other, ausdruck=request.ausdruck) for other in request.alternatives)
    return Classification(
        form=_form(request),
        ohne_verb=request.ausdruck is None and not request.continues and not request.beilaeufig,
        konfidenz="niedrig" if request.doubtful else "hoch",
        beilaeufig=request.beilaeufig,
        alternativen=tuple(map(_form, others)),
    )


def _form(request: Request) -> OrderForm:
    """Dictated text stays as it was written. Names and elements get their capitals."""
    is_note = request.agent == "notizen"
    name = with_capitals(request.name) if request.name and is_note else request.name
    elemente = tuple(map(with_capitals, request.elemente))
    what = (request.target, name, *elemente, request.text, request.zeitausdruck)
    summary = ", ".join(filter(None, what)) or request.agent
    fields = {field: getattr(request, field) for field in Request.__slots__}
    fields["normalisiert"] = f"{request.action}: {summary}"
    if is_note:
        return OrderForm.model_validate(fields | {"name": name, "elemente": elemente})
    if request.agent != "timeline":
        return OrderForm.model_validate(fields | {"anweisung": request.text, "text": None})
    dated = {
        "titel": name,
        "details": request.text,
        "zeitlage": "berichtet" if request.berichtet else "angekuendigt",
        "personen": [Person(name=person) for person in request.personen],
    }
    shared = {field: fields[field] for field in ("agent", "action", "ausdruck", "normalisiert")}
    return OrderForm(**shared, kalender=CalendarForm.model_validate(fields | dated))
