"""Code's checks of a classification, whichever reader made it."""

from collections.abc import Callable
from datetime import datetime
from typing import get_args

from novaberg_auftraege.domain.confidence import Verben, confidence, hints, is_learnable, signal
from novaberg_auftraege.domain.keys import text_key
from novaberg_auftraege.domain.lexicon import NOTE_TYPES, VOCABULARIES
from novaberg_auftraege.domain.readings import ClassifyRequest
from novaberg_auftraege.domain.steps import changed
from novaberg_contracts.auftraege import Classification, Konfidenz, Order, OrderForm
from novaberg_contracts.timeline import CalendarForm

Loud = Callable[[str], None]
_CALENDAR_ACTIONS = get_args(CalendarForm.model_fields["action"].annotation)
_LONGEST_YES = 6
# A reader may add these to a quoted time, to say what kind of time it is.
_GLUE = frozenset({"um", "in", "vorher", "danach", "morgens"})


def vet(
    read: Classification, request: ClassifyRequest, verben: Verben, trusted: int, loud: Loud
) -> Order:
    form, agrees = _with_action(read.form, request.text, loud)
    literal = _literal(form, request, read.zeit_wortlaut)
    if _content(literal) != _content(form):
        loud("content that the user never said was dropped from an order")
    said = signal(form, request.route.text)
    konfidenz: Konfidenz = confidence(
        form.action, hints(form.agent, said, verben, trusted), trusted
    )
    if read.ohne_verb:
        konfidenz = "hoch"
    if konfidenz == "hoch" and read.konfidenz == "niedrig":
        konfidenz = "mittel"
    is_sound = agrees and _content(literal) == _content(form)
    bestaetigt = is_sound and read.zugestimmt and _was_proposed(literal, request)
    return Order(
        form=_with_known_ids(literal, request),
        konfidenz="hoch" if bestaetigt else konfidenz if is_sound else "konflikt",
        bestaetigt=bestaetigt,
        lernen=is_learnable(form, said),
        gelesen=form.action,
        beilaeufig=read.beilaeufig,
    )


def _with_action(form: OrderForm, message: str, loud: Loud) -> tuple[OrderForm, bool]:
    """The form, and whether its action agrees with the prefix of `normalisiert`."""
    prefix, _, what = (part.strip() for part in form.normalisiert.partition(":"))
    if not what or prefix not in VOCABULARIES[form.agent]:
        loud("an order lacks its normal form, so the message stands in")
        return changed(form, normalisiert=message, rueckfall=True), True
    if form.action == "update" and prefix not in ("create", "read", "delete"):
        is_dated = form.kalender and prefix in _CALENDAR_ACTIONS
        kalender = changed(form.kalender, action=prefix) if form.kalender and is_dated else None
        return changed(form, action=prefix, kalender=kalender), True
    return form, prefix == form.action


def _content(form: OrderForm) -> tuple[str, ...]:
    dated = form.kalender
    times = (dated.zeitausdruck, dated.target_zeit, dated.vorlauf) if dated else ()
    return tuple(filter(None, (*form.elemente, form.text, *times)))


def _literal(form: OrderForm, request: ClassifyRequest, zeit_wortlaut: str | None) -> OrderForm:
    """Without dictated content and times that occur nowhere in the conversation."""
    sources: list[tuple[str, datetime | None]] = [(text_key(request.text), None)]
    sources += [
        (text_key(f"{exchange.text or ''} {exchange.reply}"), exchange.at)
        for exchange in reversed(request.exchanges)
    ]
    quoted = set(text_key(zeit_wortlaut or "").split())
    if quoted and form.kalender:
        # A normal form counts as said wherever its quotation was.
        normal = text_key(form.kalender.zeitausdruck or "")
        sources = [(f"{k} {normal}" if quoted <= set(k.split()) else k, at) for k, at in sources]
    everything = " ".join(key for key, _ in sources)

    def was_said(text: str | None) -> bool:
        return text_key(text or "") in everything

    def is_within(time: str | None, source: str) -> bool:
        return set(text_key(time or "").split()) - _GLUE <= set(source.split())

    if (dated := form.kalender) is None:
        elemente = tuple(filter(was_said, form.elemente))
        typ = form.typ if form.typ in (*NOTE_TYPES, "notiz") else None
        text = form.text if was_said(form.text) else None
        return changed(form, elemente=elemente, text=text, typ=typ)
    times = {
        field: getattr(dated, field) if is_within(getattr(dated, field), everything) else None
        for field in ("zeitausdruck", "target_zeit", "vorlauf")
    }
    # "Morgen", said yesterday and pointed at today, counts from yesterday.
    gesprochen = next((at for key, at in sources if is_within(dated.zeitausdruck, key)), None)
    return changed(form, kalender=changed(dated, **times, gesprochen=gesprochen))


def _with_known_ids(form: OrderForm, request: ClassifyRequest) -> OrderForm:
    shown = {item.id for item in request.items}
    unknown = {f: None for f in ("target_id", "widerspricht") if getattr(form, f) not in shown}
    return changed(form, **unknown)


def _was_proposed(form: OrderForm, request: ClassifyRequest) -> bool:
    """Her last reply asked a question that holds all that would be written."""
    reply = request.exchanges[-1].reply if request.exchanges else ""
    titel = (form.kalender.titel or form.kalender.target) if form.kalender else None
    stated = [*_content(form), *filter(None, (form.anweisung, form.target, form.name, titel))]
    is_stated = bool(stated) and all(text_key(part) in text_key(reply) for part in stated)
    return "?" in reply and is_stated and len(request.text.split()) <= _LONGEST_YES
