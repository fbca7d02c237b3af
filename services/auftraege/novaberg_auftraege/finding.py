"""Finds the note that an order means, and loads what its checks need."""

from uuid import UUID

from novaberg_auftraege.domain import note_checks, notes
from novaberg_auftraege.domain.elements import as_elements, meant
from novaberg_auftraege.domain.keys import is_generic, is_list, text_key, with_translations
from novaberg_auftraege.domain.note_wording import label, overview
from novaberg_auftraege.domain.ranking import SAME_NAME, ranked
from novaberg_auftraege.domain.stale import rebased
from novaberg_auftraege.domain.state import Step
from novaberg_auftraege.domain.steps import Occasion, changed, done, refused
from novaberg_auftraege.domain.wording import say
from novaberg_auftraege.store.shelf import Shelf
from novaberg_contracts.auftraege import Item, Order, OrderForm

_NEAREST = 3
_ADDING = ("add_content", "append")


async def check_note_order(
    order: Order, shelf: Shelf, occasion: Occasion, focus: UUID | None, just_handled: bool
) -> Step:
    form = order.form
    if question := note_checks.lacking_content(order):
        return question
    if form.action == "create":
        return note_checks.create(order, await _twins(form, shelf), occasion)
    if form.action == "read" and not (form.target or form.target_id):
        newest = await shelf.newest(occasion.tuning.notes_shown)
        text = overview(newest, await shelf.count())
        return done(
            order, text, newest if len(newest) == 1 else (), notizen=tuple(n.note for n in newest)
        )
    if form.action == "read" and form.target and order.beilaeufig:
        found, is_sure = (
            (await shelf.containing(form.target) or await shelf.named(form.target))[:1],
            True,
        )
    else:
        found, is_sure = await find_notes(form, shelf, focus, occasion.tuning.choices)
    if not found:
        if form.action == "reactivate" and (active := await shelf.named(form.target or "")):
            text = say("notizen.nicht_geloescht", name=label(active[0]))
            return notes.unchanged(order, active[0], text)
        return note_checks.not_found(order, await shelf.newest(_NEAREST), occasion)
    if len(found) > 1:
        return note_checks.which_one(order, found, occasion)
    (note,) = found
    if form.version not in (None, note.version):
        return await _stale(order, note, shelf, occasion)
    namesakes = await shelf.named(form.name) if form.action == "rename" and form.name else []
    if other := next((other for other in namesakes if other.id != note.id), None):
        return refused(order, "duplikat", say("notizen.name_vergeben", name=label(other)))
    if form.action == "add_content" and just_handled and note.id == focus:
        order = changed(order, konfidenz="konflikt" if order.konfidenz == "konflikt" else "hoch")
    elif not is_sure and order.konfidenz == "hoch":
        order = changed(order, konfidenz="mittel")
    return notes.apply(order, note, occasion)


async def _stale(order: Order, note: Item, shelf: Shelf, occasion: Occasion) -> Step:
    base = await shelf.version(note.id, order.form.version)
    if base and (merged := rebased(order.form, base, note)):
        return notes.apply(changed(order, form=merged), note, occasion)
    text = say("notizen.veraltet", name=label(note))
    return refused(order, "veraltet", text, notizen=(note.note,))


async def _twins(form: OrderForm, shelf: Shelf) -> list[Item]:
    if form.name and not is_generic(form.name):
        return await shelf.named(form.name)
    return await shelf.with_text(" ".join((form.text or "", *form.elemente)))


async def find_notes(
    form: OrderForm, shelf: Shelf, focus: UUID | None, limit: int
) -> tuple[list[Item], bool]:
    """The notes that may be meant, and whether one of them can be written to unasked."""
    zustand = "archiviert" if form.action == "reactivate" else "aktiv"
    if form.target_id:
        return await _by_id(form.target_id, shelf, zustand), True
    if form.target is None or is_generic(form.target):
        return await _unnamed(form, shelf, focus, zustand, limit)
    for name in with_translations(form.target):
        if named := await shelf.named(name, zustand):
            return named[-1:] if zustand == "archiviert" else named, True
    hits = ranked(await shelf.similar(form.target, zustand), form.target_typ)
    if close := [hit.item for hit in hits if hit.name >= SAME_NAME]:
        return close, form.action == "read" or form.action in _ADDING
    overlapping = await shelf.name_overlaps(form.target, zustand)
    # A list that is merely similar is no place for new content: the user is offered a new one.
    if overlapping or (form.action in _ADDING and form.target_typ == "titel"):
        return overlapping, False
    return [hit.item for hit in hits] or await shelf.containing(form.target, zustand), False


async def _by_id(id_: UUID, shelf: Shelf, zustand: str) -> list[Item]:
    return [i for i in await shelf.by_ids([id_]) if (i.agent, i.zustand) == ("notizen", zustand)]


async def _unnamed(
    form: OrderForm, shelf: Shelf, focus: UUID | None, zustand: str, limit: int
) -> tuple[list[Item], bool]:
    """ "Die Liste" is the one that holds the element, the one just handled, or the only one."""
    is_there = form.action in ("remove_content", "clear_content") and form.elemente
    wanted = form.elemente[0] if is_there else form.statt
    handled = await _by_id(focus, shelf, zustand) if focus else []
    if wanted:
        if handled and meant(as_elements(handled[0]), wanted):
            return handled, True
        holding = [n for n in await shelf.containing(wanted) if n.elemente or form.statt]
        if holding := [note for note in holding if meant(as_elements(note), wanted)]:
            return holding, True
        return handled if form.target else [], True
    wants_list = "liste" in text_key(form.target or "")
    if handled and (is_list(handled[0]) or not wants_list):
        return handled, True
    lists = wants_list or form.action == "add_content"
    return await shelf.newest(limit, zustand, lists=lists), form.target is not None
