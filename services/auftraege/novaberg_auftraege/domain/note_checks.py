"""Orders that have not found exactly one note: new ones, and those with none or several."""

import re
from collections.abc import Sequence

from novaberg_auftraege.domain.elements import as_elements, new_ones
from novaberg_auftraege.domain.keys import is_generic, text_key
from novaberg_auftraege.domain.lexicon import NOTE_TYPES
from novaberg_auftraege.domain.note_wording import (
    action_phrase,
    called,
    label,
    opening,
    ordered_content,
    things,
)
from novaberg_auftraege.domain.notes import unchanged, write
from novaberg_auftraege.domain.state import Step
from novaberg_auftraege.domain.steps import Occasion, asking, changed, refused, with_form
from novaberg_auftraege.domain.wording import listed, quoted, say, sentences
from novaberg_contracts.auftraege import Item, Option, Order, OrderForm

_NAME_WORDS, _NAME_LENGTH = 5, 60
_NAMELESS = "Liste"
_FIRST_CLAUSE = re.compile(r"[,:;!?\n]|(?<!\d)\.(?:\s|$)")


def lacking_content(order: Order) -> Step | None:
    form = order.form
    if form.elemente or form.text:
        return None
    if form.action == "create" and is_generic(form.name) and "liste" in text_key(form.name or ""):
        return asking(order, "name_fehlt", say("notizen.frage_name"), luecke="name")
    if form.action == "append" or (form.action == "create" and is_generic(form.name)):
        return asking(order, "inhalt_fehlt", say("notizen.frage_inhalt"), luecke="inhalt")
    if form.action in ("add_content", "remove_content"):
        name = called(form.target, a_list=True) if form.target else say("notizen.welche_notiz")
        tun = say(f"notizen.tun.{form.action}", name=name, inhalt="").strip()
        return asking(
            order, "inhalt_fehlt", say("notizen.frage_elemente", tun=tun), luecke="inhalt"
        )
    return None


def create(order: Order, twins: Sequence[Item], occasion: Occasion) -> Step:
    """`twins` are the active notes of that name or, if it has none, with that content."""
    form = order.form
    if twins and not form.daneben:
        return _beside(order, twins[0])
    is_named = not is_generic(form.name)
    name = form.name if form.name and is_named else _name_from_content(form)
    note = Item(
        id=occasion.new_id,
        agent="notizen",
        name=name[:1].upper() + name[1:],
        typ=form.typ or _type_of(form),
        text=form.text or "",
        elemente=tuple(new_ones((), form.elemente)),
        themen=form.themen,
    )
    wording = "angelegt_mit" if note.elemente else "angelegt"
    if note.text:
        wording = "notiert_als" if is_named else "notiert"
    elif not is_named:
        wording = "notiert_liste"
    text = say(
        f"notizen.{wording}",
        occasion.turn,
        name=label(note),
        elemente=things(note.elemente),
        text=quoted(note.text),
    )
    return write(order, None, note, text, occasion.tuning, note.elemente)


def _beside(order: Order, twin: Item) -> Step:
    form, name = order.form, label(twin)
    if not (form.elemente or form.text):
        return unchanged(order, twin, say("notizen.gibt_es", name=name))
    has_text = text_key(form.text or "") in text_key(twin.note.inhalt)
    if has_text and not new_ones(as_elements(twin), form.elemente):
        return unchanged(order, twin, say("notizen.vorhanden", name=name))
    adding = changed(form, action="add_content" if form.elemente else "append", target_id=twin.id)
    options = (
        Option(label=say("notizen.ergaenzen"), form=adding),
        Option(label=say("notizen.zweite"), form=changed(form, daneben=True)),
    )
    text = say("notizen.doppelt", name=name, inhalt=ordered_content(form))
    return asking(order, "duplikat", text, options, ja=adding)


def _name_from_content(form: OrderForm) -> str:
    if form.elemente:
        return ", ".join(form.elemente[:3])[:_NAME_LENGTH]
    text = form.text or ""
    clause = _FIRST_CLAUSE.split(text)[0].strip() or text
    return " ".join(clause.split()[:_NAME_WORDS])[:_NAME_LENGTH]


def _type_of(form: OrderForm) -> str:
    name = text_key(form.name or "").replace(" ", "")
    return next((typ for typ, cues in NOTE_TYPES.items() if any(c in name for c in cues)), "notiz")


def not_found(order: Order, nearest: Sequence[Item], occasion: Occasion) -> Step:
    form = order.form
    is_for_shopping = _type_of(changed(form, name=form.target)) == "einkauf"
    if form.action == "add_content" and (is_for_shopping or not is_generic(form.name)):
        return create(with_form(order, action="create", name=form.target), (), occasion)
    is_named = not is_generic(form.target)
    if form.action in ("add_content", "append"):
        name = form.target if form.target and is_named else _NAMELESS
        text = say(
            "notizen.fehlt",
            name=called(name, a_list=bool(form.elemente)),
            inhalt=ordered_content(form),
        )
        return asking(order, "kein_ziel", text, ja=changed(form, action="create", name=name))
    if is_named:
        text = say("notizen.kein_ziel", name=called(form.target or ""))
    elif form.action == "remove_content":
        text = say("notizen.nirgends", elemente=things(form.elemente))
    else:
        text = say("notizen.keine_passende")
    others = nearest and say("notizen.naechste", namen=listed(quoted(n.name) for n in nearest))
    return refused(order, "kein_ziel", sentences(text, others))


def which_one(order: Order, notes: Sequence[Item], occasion: Occasion) -> Step:
    shown = notes[: occasion.tuning.choices]
    are_distinct = len({note.name for note in shown}) == len(shown)
    options = [
        Option(
            label=note.name if are_distinct else f"{note.name}: {opening(note)}",
            form=changed(order.form, target_id=note.id),
        )
        for note in shown
    ]
    tun = action_phrase(order.form, say("notizen.welche_notiz"))
    return asking(order, "mehrere_ziele", say("notizen.welche", tun=tun), options)
