"""Orders for directives and descriptions. Every write is shown first, in its exact words."""

from collections.abc import Sequence

from novaberg_auftraege.domain.meanings import (
    best_matches,
    contradicts,
    is_forbidden,
    is_same,
    is_similar,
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
from novaberg_auftraege.domain.wording import in_full, lines, listed, say, sentences
from novaberg_contracts.auftraege import Item, Option, Order

_WORDED = ("create", "update", "replace")


def decide(order: Order, items: Sequence[Item], occasion: Occasion) -> Step:
    """`items` are the agent's active and archived ones, the last changed last."""
    form = order.form
    active = [item for item in items if item.zustand == "aktiv"]
    archived = [item for item in items if item.zustand == "archiviert"]
    if objection := _objection(order, occasion):
        return objection
    if form.action == "create" or (form.action in ("update", "replace") and not active):
        return _create(with_form(order, action="create"), active, archived, occasion)
    if form.action == "reactivate":
        return _with_target(order, archived, active, occasion)
    if form.action == "read" or not active:
        return _read(order, active)
    if form.action == "delete_alle" or form.alle:
        return _write(order, "delete_alle", None, active, occasion)
    if form.action in ("replace", "konsolidieren"):
        text = form.anweisung or "; ".join(item.text for item in active)
        return _write(order, form.action, _new(order, text, occasion), active, occasion)
    return _with_target(order, active, active, occasion)


def _objection(order: Order, occasion: Occasion) -> Step | None:
    form, limit = order.form, occasion.tuning.anweisung_length
    if form.action not in _WORDED:
        return None
    if not form.anweisung:
        return asking(order, "anweisung_fehlt", _say(order, "anweisung_fehlt"), luecke="anweisung")
    if form.unzulaessig or is_forbidden(form.anweisung):
        return refused(order, "unzulaessig", _say(order, "unzulaessig"))
    if len(form.anweisung) > limit:
        return refused(order, "zu_lang", say(f"{form.agent}.zu_lang", grenze=limit))
    return None


def _say(
    order: Order, wording: str, text: str = "", old: Sequence[Item] = (), turn: int = 0
) -> str:
    alt = listed(in_full(item.text) for item in old)
    return say(f"{order.form.agent}.{wording}", turn, text=in_full(text), alt=alt)


def _read(order: Order, active: Sequence[Item]) -> Step:
    if not active and order.form.action != "read":
        return refused(order, "kein_ziel", _say(order, "keine"))
    text = lines(_say(order, "alle"), (f"- {item.text}" for item in active))
    shown = tuple(item.anweisung for item in active)
    return done(order, text if active else _say(order, "keine"), anweisungen=shown)


def _new(order: Order, text: str, occasion: Occasion) -> Item:
    return Item(id=occasion.new_id, agent=order.form.agent, text=text, kontext=order.form.kontext)


def _create(
    order: Order, active: Sequence[Item], archived: Sequence[Item], occasion: Occasion
) -> Step:
    text = order.form.anweisung or ""
    if same := next((item for item in active if is_same(item.text, text)), None):
        return done(order, _say(order, "vorhanden", same.text), anweisungen=(same.anweisung,))
    if earlier := next((item for item in archived if is_same(item.text, text)), None):
        order = with_form(order, action="reactivate", target_id=earlier.id)
        return _add(order, next_version(earlier, zustand="aktiv"), active, occasion)
    return _add(order, _new(order, text, occasion), active, occasion)


def _with_target(
    order: Order, among: Sequence[Item], active: Sequence[Item], occasion: Occasion
) -> Step:
    form = order.form
    if form.target_id:
        found = [item for item in among if item.id == form.target_id]
    else:
        found = best_matches(among, form.target) if form.target else list(among)
    if not found:
        standing = active and _say(order, "aktiv", old=active[-occasion.tuning.choices :])
        return refused(order, "kein_ziel", sentences(_say(order, "kein_ziel"), standing))
    if len(found) > 1:
        shown = found[-occasion.tuning.choices :]
        options = [Option(label=i.text, form=changed(form, target_id=i.id)) for i in shown]
        text = _say(order, f"welche_{form.action}", form.anweisung or "")
        return asking(order, "mehrere_ziele", text, options)
    (item,) = found
    order = with_form(order, target_id=item.id)
    if form.action == "reactivate":
        return _add(order, next_version(item, zustand="aktiv"), active, occasion)
    if form.action == "delete":
        return _write(order, "delete", None, [item], occasion)
    if form.anweisung == item.text:
        return done(order, _say(order, "vorhanden", item.text), anweisungen=(item.anweisung,))
    return _write(order, "update", next_version(item, text=form.anweisung), [item], occasion)


def _add(order: Order, item: Item, active: Sequence[Item], occasion: Occasion) -> Step:
    """One more active item, unless it clashes with another or there is no room for it."""
    form = order.form
    staying = [other for other in active if other.id not in form.ersetzt]
    against = [o for o in staying if o.id == form.widerspricht or contradicts(o.text, item.text)]
    rivals = against or [other for other in staying if is_similar(other.text, item.text)]
    if rivals and not form.daneben:
        replacing = changed(form, ersetzt=(*form.ersetzt, *(rival.id for rival in rivals)))
        options = (
            Option(label=_say(order, "ersetzen"), form=replacing),
            Option(label=_say(order, "beide"), form=changed(form, daneben=True)),
            Option(label=say("allgemein.abbrechen"), form=None),
        )
        grund = "widerspruch" if against else "aehnlich"
        return asking(order, grund, _say(order, grund, item.text, rivals), options, ja=replacing)
    if form.agent == "charakter" and len(staying) >= occasion.tuning.descriptions:
        return _make_room(order, item, staying)
    leaving = [other for other in active if other.id in form.ersetzt]
    return _write(order, form.action, item, leaving, occasion)


def _make_room(order: Order, item: Item, active: Sequence[Item]) -> Step:
    form = order.form
    options = [
        Option(
            label=_say(order, "ablegen", old=[other]),
            form=changed(form, ersetzt=(*form.ersetzt, other.id)),
        )
        for other in active
    ]
    joined = "; ".join(other.text for other in (*active, item))
    together = changed(form, action="konsolidieren", anweisung=joined)
    options.append(Option(label=_say(order, "zusammenfassen"), form=together))
    text = say("charakter.voll", grenze=len(active), text=in_full(item.text))
    return asking(order, "voll", text, options)


def _write(
    order: Order, wording: str, new: Item | None, old: Sequence[Item], occasion: Occasion
) -> Step:
    text = new.text if new else ""
    if needs_confirmation(order):
        question = _say(order, f"frage_{wording}", text, old)
        return asking(order, "bestaetigung", question, ja=order.form)
    retired = [next_version(i, zustand="archiviert") for i in old if not new or i.id != new.id]
    aside = old and wording in ("create", "reactivate") and _say(order, "ersetzt", old=old)
    told = sentences(_say(order, wording, text, old, occasion.turn), aside)
    shown = tuple(item.anweisung for item in ([new] if new else old))
    return done(order, told, old, [*retired, *filter(None, [new])], anweisungen=shown)
