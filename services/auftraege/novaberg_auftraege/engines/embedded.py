"""Classifies without a language model, by the construction of the request."""

from collections.abc import Sequence
from dataclasses import replace

from novaberg_auftraege.domain.readings import (
    Classification,
    Classified,
    ClassifyRequest,
    RewriteRequest,
    Rewritten,
)
from novaberg_auftraege.domain.steps import changed
from novaberg_auftraege.engines.traits import with_trait_changed
from novaberg_contracts.auftraege import OrderForm, VerbMapping
from novaberg_contracts.timeline import CalendarForm, Person
from novaberg_german.meaning.orders import (
    Request,
    read_requests,
    with_capitals,
    with_earlier_content,
)
from novaberg_german.text.names import fold

_SAME_SHAPE = {"notizen": {"delete", "clear_content"}, "timeline": {"delete", "reschedule"}}


def classify(asked: ClassifyRequest) -> Classified:
    earlier = [exchange.text for exchange in reversed(asked.exchanges) if exchange.text]
    route = asked.route
    found = read_requests(route.text, route.agent, earlier[0] if earlier else "")
    own = [request for request in found if request.agent == route.agent]
    return Classified(orders=tuple(_classified(request, earlier, asked) for request in own))


def rewrite(_: RewriteRequest) -> Rewritten:
    """Free rewriting needs a language model. With no text, the user is asked for it."""
    return Rewritten(text="")


def _classified(request: Request, earlier: Sequence[str], asked: ClassifyRequest) -> Classification:
    if request.points_back:
        request = with_earlier_content(request, earlier)
    request = _spelt(_as_taught(request, asked.hints))
    form = _form(request)
    if (request.agent, request.action) == ("charakter", "update"):
        form = with_trait_changed(form, request.text, request.statt, asked.items)
    what = (request.target, request.name, *request.elemente, request.text, request.zeitausdruck)
    summary = ", ".join(filter(None, what)) or request.agent
    others = (_form(replace(other, ausdruck=request.ausdruck)) for other in request.alternatives)
    return Classification(
        form=changed(form, normalisiert=f"{form.action}: {summary}"),
        ohne_verb=request.ausdruck is None and not request.continues and not request.beilaeufig,
        konfidenz="niedrig" if request.doubtful else "hoch",
        beilaeufig=request.beilaeufig,
        alternativen=tuple(changed(o, normalisiert=f"{o.action}: {summary}") for o in others),
    )


def _as_taught(request: Request, hints: Sequence[VerbMapping]) -> Request:
    """Where the construction allows two actions, the user's own use of the verb decides."""
    taught = {hint.action for hint in hints if hint.ausdruck == fold(request.ausdruck or "")}
    if len(taught) != 1 or request.zeitausdruck:
        return request
    (action,) = taught
    is_open = {action, request.action} <= _SAME_SHAPE.get(request.agent, set())
    return replace(request, action=action) if is_open else request


def _spelt(request: Request) -> Request:
    """Dictated text stays as it was written."""
    name = request.name and with_capitals(request.name)
    return replace(request, name=name, elemente=tuple(map(with_capitals, request.elemente)))


def _form(request: Request) -> OrderForm:
    form = OrderForm(agent=request.agent, action=request.action, ausdruck=request.ausdruck)
    if request.agent == "timeline":
        return changed(form, kalender=_calendar_form(request))
    if request.agent != "notizen":
        return changed(form, target=request.target, anweisung=request.text, alle=request.alle)
    return changed(
        form,
        target=request.target,
        name=request.name,
        elemente=request.elemente,
        text=request.text,
        statt=request.statt,
    )


def _calendar_form(request: Request) -> CalendarForm:
    return CalendarForm.model_validate(
        {
            "action": request.action,
            "titel": request.name,
            "target": request.target,
            "target_zeit": request.target_zeit,
            "zeitausdruck": request.zeitausdruck,
            "zeitlage": "berichtet" if request.berichtet else "angekuendigt",
            "event_type": request.event_type,
            "details": request.text,
            "personen": [Person(name=name) for name in request.personen],
            "vorlauf": request.vorlauf,
            "abgesagt": request.abgesagt,
            "vorziehen": request.vorziehen,
            "umfang": request.umfang,
        }
    )
