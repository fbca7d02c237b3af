"""What an order does to the note that it has found."""

from collections.abc import Callable, Sequence
from typing import Any

from novaberg_auftraege.domain.elements import (
    as_elements,
    meant,
    new_ones,
    passage_meant,
    substituted,
)
from novaberg_auftraege.domain.keys import text_key
from novaberg_auftraege.domain.note_wording import (
    action_phrase,
    content_of,
    label,
    reading_out,
    things,
)
from novaberg_auftraege.domain.state import Step
from novaberg_auftraege.domain.steps import (
    Occasion,
    asking,
    changed,
    done,
    needs_confirmation,
    next_version,
    refused,
    with_form,
)
from novaberg_auftraege.domain.tuning import Tuning
from novaberg_auftraege.domain.wording import quoted, say, sentences
from novaberg_contracts.auftraege import Item, Option, Order

_NEAREST = 10


def apply(order: Order, note: Item, occasion: Occasion) -> Step:
    return _ACTIONS[order.form.action](with_form(order, target_id=note.id), note, occasion)


def write(
    order: Order,
    before: Item | None,
    after: Item,
    text: str,
    tuning: Tuning,
    elemente: Sequence[str] = (),
) -> Step:
    """The last checks of every write: the limits, and the user's consent."""
    limits = (
        ("name_zu_lang", len(after.name), tuning.name_length),
        ("zu_viele", len(after.elemente), tuning.note_elements),
        ("zu_lang", len(after.note.inhalt), tuning.note_length),
    )
    for wording, size, limit in limits:
        if size > limit:
            return refused(order, "zu_lang", say(f"notizen.{wording}", grenze=limit))
    if needs_confirmation(order):
        form = changed(order.form, elemente=tuple(elemente) or order.form.elemente)
        tun = action_phrase(form, label(before or after))
        return asking(order, "bestaetigung", say("notizen.frage", tun=tun), ja=order.form)
    vorher = [before] if before else []
    return done(order, text, vorher, [after], notizen=(after.note,), elemente=tuple(elemente))


def unchanged(order: Order, note: Item, text: str) -> Step:
    return done(order, text, [note], notizen=(note.note,))


def _revise(
    order: Order, note: Item, occasion: Occasion, wording: str, changes: dict[str, Any]
) -> Step:
    if changed(note, **changes) == note:
        return unchanged(order, note, say("notizen.unveraendert", name=label(note)))
    after = next_version(note, **changes)
    text = say(
        f"notizen.{wording}",
        name=label(note),
        neu=quoted(after.name),
        alt=label(note),
        text=quoted(order.form.text or ""),
        inhalt=quoted(content_of(after)),
    )
    return write(order, note, after, text, occasion.tuning)


def _read(order: Order, note: Item, _: Occasion) -> Step:
    return unchanged(order, note, reading_out(note))


def _add(order: Order, note: Item, occasion: Occasion) -> Step:
    present, name = as_elements(note), label(note)
    fresh = new_ones(present, order.form.elemente)
    known = [element for element in order.form.elemente if element not in fresh]
    aside = known and say("notizen.schon_drauf", name=name, elemente=things(known))
    if not fresh:
        return unchanged(order, note, sentences(aside))
    text = say("notizen.hinzugefuegt", occasion.turn, name=name, elemente=things(fresh))
    after = next_version(note, text="", elemente=(*present, *fresh))
    return write(order, note, after, sentences(text, aside), occasion.tuning, fresh)


def _remove(order: Order, note: Item, occasion: Occasion) -> Step:
    present, name = as_elements(note), label(note)
    found = {wanted: meant(present, wanted) for wanted in order.form.elemente}
    for wanted, several in found.items():
        if len(several) > 1:
            others = [element for element in found if element != wanted]
            options = [
                Option(label=one, form=changed(order.form, elemente=(*others, one)))
                for one in several[: occasion.tuning.choices]
            ]
            return asking(
                order, "mehrere_ziele", say("notizen.welches_element", name=name), options
            )
    gone = [element for hits in found.values() for element in hits]
    absent = [wanted for wanted, hits in found.items() if not hits]
    aside = absent and say("notizen.nicht_drauf", name=name, elemente=things(absent))
    if not gone:
        there = present and say("notizen.dort_steht", elemente=things(present[:_NEAREST]))
        return refused(order, "kein_ziel", sentences(aside, there), notizen=(note.note,))
    text = say("notizen.entfernt", occasion.turn, name=name, elemente=things(gone))
    after = next_version(note, text="", elemente=tuple(e for e in present if e not in gone))
    return write(order, note, after, sentences(text, aside), occasion.tuning, gone)


def _clear(order: Order, note: Item, occasion: Occasion) -> Step:
    """The form's elements stay. If one of them is not there, it may have been misread."""
    if not order.form.elemente:
        return _revise(order, note, occasion, "geleert", {"text": "", "elemente": ()})
    present, name = as_elements(note), label(note)
    found = {wanted: meant(present, wanted) for wanted in order.form.elemente}
    if absent := [wanted for wanted, hits in found.items() if not hits]:
        text = say("notizen.bleibt_fehlt", name=name, elemente=things(absent))
        return refused(order, "kein_ziel", text, notizen=(note.note,))
    kept = tuple(element for element in present if any(element in hits for hits in found.values()))
    gone = [element for element in present if element not in kept]
    if not gone:
        return unchanged(order, note, say("notizen.unveraendert", name=name))
    struck = say("notizen.entfernt", occasion.turn, name=name, elemente=things(gone))
    text = sentences(struck, say("notizen.bleibt", elemente=things(kept)))
    return write(order, note, next_version(note, text="", elemente=kept), text, occasion.tuning)


def _append(order: Order, note: Item, occasion: Occasion) -> Step:
    text = order.form.text or ""
    if note.elemente:
        return _revise(order, note, occasion, "angehaengt", {"elemente": (*note.elemente, text)})
    joined = f"{note.text}\n{text}" if note.text else text
    return _revise(order, note, occasion, "angehaengt", {"text": joined})


def _update(order: Order, note: Item, occasion: Occasion) -> Step:
    form, name = order.form, label(note)
    changes: dict[str, Any] | None = {}
    if form.statt and form.text:
        statt = passage_meant(note, form.target or "", form.statt)
        order, changes = with_form(order, statt=statt), substituted(note, statt, form.text)
    elif form.text or form.elemente:
        new = text_key(" ".join((form.text or "", *form.elemente)))
        lost = [line for line in as_elements(note) if text_key(line) not in new]
        if lost and not form.verwirft:
            alt, tun = quoted(", ".join(lost)), action_phrase(form, name)
            text = say("notizen.frage_ersetzen", tun=tun, alt=alt)
            return asking(order, "bestaetigung", text, ja=changed(form, verwirft=True))
        changes = {"text": form.text or "", "elemente": form.elemente}
    elif not form.typ:
        return asking(order, "inhalt_fehlt", say("notizen.frage_text", name=name), luecke="inhalt")
    if changes is None:
        text = say("notizen.nicht_drauf", name=name, elemente=quoted(form.statt or ""))
        return refused(order, "kein_ziel", text, notizen=(note.note,))
    return _revise(order, note, occasion, "geaendert", {**changes, "typ": form.typ or note.typ})


def _setting(wording: str, **changes: Any) -> Callable[[Order, Item, Occasion], Step]:
    return lambda order, note, occasion: _revise(order, note, occasion, wording, changes)


def _rename(order: Order, note: Item, occasion: Occasion) -> Step:
    if not order.form.name:
        return asking(order, "name_fehlt", say("notizen.frage_name"), luecke="name")
    return _revise(order, note, occasion, "umbenannt", {"name": order.form.name})


_ACTIONS = {
    "read": _read,
    "add_content": _add,
    "remove_content": _remove,
    "append": _append,
    "update": _update,
    "clear_content": _clear,
    "rename": _rename,
    "delete": _setting("geloescht", zustand="archiviert"),
    "reactivate": _setting("zurueck", zustand="aktiv"),
}
