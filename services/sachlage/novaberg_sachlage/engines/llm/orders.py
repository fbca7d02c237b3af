"""The model's orders as forms. `auftraege` checks their content against what was said."""

from typing import get_args

from novaberg_contracts.auftraege import Classification, OrderForm, Route
from novaberg_contracts.derivation import DerivationRequest
from novaberg_contracts.timeline import CalendarForm, EntryType
from novaberg_sachlage.domain.words import quotes
from novaberg_sachlage.engines.llm.schema import Auftrag

_STANDING = ("create", "read", "update", "delete")
_ON_CONTENT = ("add_content", "remove_content", "append", "clear_content")
_ACTIONS = {
    "notizen": (*_STANDING, *_ON_CONTENT, "rename", "reactivate"),
    "timeline": (*_STANDING, "reschedule"),
    "direktiven": _STANDING,
    "charakter": _STANDING,
}


def route(auftrag: Auftrag, request: DerivationRequest) -> Route | None:
    """None for an order that the message does not hold, or that its agent does not know."""
    if auftrag.action not in _ACTIONS[auftrag.agent] or not quotes(request.text, auftrag.beleg):
        return None
    read = Classification(
        form=_form(auftrag),
        zugestimmt=auftrag.zugestimmt,
        zeit_wortlaut=auftrag.zeit if auftrag.zeit_normal else None,
    )
    return Route(agent=auftrag.agent, text=auftrag.beleg, orders=(read,))


def _form(auftrag: Auftrag) -> OrderForm:
    form = OrderForm(
        agent=auftrag.agent,
        action=auftrag.action,
        normalisiert=f"{auftrag.action}: {auftrag.beleg}",
        ausdruck=auftrag.verb or None,
    )
    if auftrag.agent == "timeline":
        return form.model_copy(update={"kalender": _calendar_form(auftrag)})
    fields: dict[str, object] = {"target": auftrag.ziel, "statt": auftrag.statt}
    if auftrag.agent == "notizen":
        fields |= {"name": auftrag.titel, "typ": auftrag.typ, "text": auftrag.text}
        fields |= {"elemente": tuple(auftrag.elemente)}
    else:
        fields |= {"anweisung": auftrag.text, "unzulaessig": auftrag.unzulaessig}
    return form.model_copy(update={name: value for name, value in fields.items() if value})


def _calendar_form(auftrag: Auftrag) -> CalendarForm:
    fields = {
        "action": auftrag.action,
        "titel": auftrag.titel,
        "target": auftrag.ziel,
        "target_zeit": auftrag.ziel_zeit,
        "zeitausdruck": auftrag.zeit_normal or auftrag.zeit,
        "zeitlage": "angekuendigt",
        "event_type": auftrag.typ in get_args(EntryType) and auftrag.typ,
        "details": auftrag.text,
        "vorlauf": auftrag.vorlauf,
        "bezug": auftrag.bezug,
    }
    return CalendarForm.model_validate({name: value for name, value in fields.items() if value})
