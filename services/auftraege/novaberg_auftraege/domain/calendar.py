"""What becomes of a calendar order, given what `timeline` finds."""

from datetime import datetime
from typing import Any

from novaberg_auftraege.domain import entry_wording as words
from novaberg_auftraege.domain.state import Step
from novaberg_auftraege.domain.steps import (
    asking,
    changed,
    done,
    failed,
    needs_confirmation,
    refused,
)
from novaberg_auftraege.domain.wording import quoted, say, sentences
from novaberg_contracts.auftraege import Option, Order, OrderForm
from novaberg_contracts.timeline import CalendarCheck, CalendarForm, CalendarResult


def kalender(order: Order) -> CalendarForm:
    assert order.form.kalender is not None
    return order.form.kalender


def amended(order: Order, **changes: Any) -> OrderForm:
    return changed(order.form, kalender=changed(kalender(order), **changes))


def is_clean(order: Order) -> bool:
    """It needs no check beforehand: the calendar checks what it writes, and reports objections."""
    return kalender(order).action != "read" and not needs_confirmation(order)


def aimed_at_similar(order: Order, check: CalendarCheck) -> Order:
    """The entry only resembles the one that was named, so the user must confirm it."""
    form = amended(order, target_id=check.andere[0].id)
    return changed(order, form=form, konfidenz="niedrig", bestaetigt=False)


def checked(order: Order, check: CalendarCheck, now: datetime) -> Step:
    """A step with neither outcome nor question may be sent to the calendar."""
    form = kalender(order)
    if check.befund == "ok" and form.action == "read":
        is_silent = not check.andere and order.beilaeufig
        text = words.found(form, check, now)
        return refused(order, "kein_ziel", "") if is_silent else done(order, text, kalender=check)
    if check.befund == "ok" and not needs_confirmation(order):
        return Step(order=order)
    if check.befund == "vorhanden" and check.entry:
        text = say("timeline.vorhanden", eintrag=words.named(check.entry, now))
        return done(order, text, kalender=check)
    # An answer must mean the entry and the day that the question named.
    target_id = check.vorher.id if check.vorher and form.action != "create" else form.target_id
    held = amended(order, target_id=target_id, gesprochen=form.gesprochen or now)
    return _objection(changed(order, form=held), check, now)


def reported(order: Order, result: CalendarResult | None, now: datetime, turn: int) -> Step:
    if result is None:
        return failed(order, "timeout", "unbestaetigt")
    if result.ausgang == "fehler" or result.check is None:
        return failed(order, "verifikation")
    if result.check.befund != "ok":
        return checked(order, result.check, now)
    text = words.written(kalender(order), result.check, now, turn)
    return done(order, text, geaendert=result.geaendert, kalender=result.check)


def _objection(order: Order, check: CalendarCheck, now: datetime) -> Step:
    form, befund = kalender(order), check.befund
    match befund:
        case "ok" | "vergangen" | "konflikt" | "duplikat":
            return _consent(order, check, now)
        case "mehrere_ziele" | "umfang_fehlt":
            return _choice(order, check, now)
        case "titel_fehlt":
            return asking(order, befund, say("timeline.titel_fehlt"), luecke="titel")
        case "kein_ziel" if form.vorlauf:
            return _date_wanted(order)
        case "kein_ziel":
            wording = "kein_ziel" if form.target else "kein_eintrag"
            text = say(f"timeline.{wording}", titel=quoted(form.target or ""))
            near = check.andere and say(
                "timeline.naechste", andere=words.all_named(check.andere, now)
            )
            return refused(order, befund, sentences(text, near), kalender=check)
        case "aenderung_fehlt":
            text = say("timeline.aenderung_fehlt", titel=_title(form, check))
            return refused(order, befund, text, kalender=check)
    if befund == "zu_lang" or form.action not in ("create", "reschedule"):
        return refused(order, befund, words.reason(check), kalender=check)
    return _time_wanted(order, check)


def _date_wanted(order: Order) -> Step:
    """A reminder ahead of an entry that is missing needs that entry first."""
    titel = kalender(order).target
    if not titel:
        return refused(order, "kein_ziel", say("timeline.kein_eintrag"))
    new = amended(order, action="create", titel=titel, target=None, event_type="termin")
    held = changed(order, form=changed(new, action="create"))
    text = say("timeline.wann_ist", titel=quoted(titel))
    return asking(held, "zeit_fehlt", text, luecke="zeit")


def _title(form: CalendarForm, check: CalendarCheck) -> str:
    titel = check.vorher.titel if check.vorher else form.titel or form.target
    return quoted(titel) if titel else say("timeline.der_eintrag")


def _time_wanted(order: Order, check: CalendarCheck) -> Step:
    form = kalender(order)
    titel = _title(form, check)
    if check.befund == "tag_fehlt":
        return asking(order, "tag_fehlt", say("timeline.tag_fehlt", titel=titel), luecke="tag")
    wording = "zeit_fehlt_erinnerung" if form.event_type == "erinnerung" else "zeit_fehlt"
    if form.action == "reschedule":
        wording = "zeit_fehlt_verschieben"
    frage = say(f"timeline.{wording}", titel=titel)
    text = (
        say("timeline.vage", frage=frage)
        if check.befund == "vage"
        else sentences(words.reason(check), frage)
    )
    return asking(order, check.befund, text, luecke="zeit")


def _consent(order: Order, check: CalendarCheck, now: datetime) -> Step:
    form, befund = kalender(order), check.befund
    tun, andere = words.action_phrase(form, check, now), words.all_named(check.andere, now)
    zeit = check.entry.zeit if check.entry else None
    if befund == "ok":
        return asking(
            order, "bestaetigung", say("timeline.frage", tun=tun), ja=order.form, zeit=zeit
        )
    accepted = amended(order, akzeptiert=(*form.akzeptiert, befund))
    if befund != "duplikat" or form.action != "create" or zeit is None:
        wording = "duplikat_verschieben" if befund == "duplikat" else befund
        text = say(f"timeline.{wording}", tun=tun, andere=andere)
        return asking(order, befund, text, ja=accepted, zeit=zeit)
    twin = check.andere[0]
    day = f"{twin.zeit.local_start:%d.%m.%Y}" if twin.wiederholung else None
    move = amended(order, action="reschedule", target_id=twin.id, target_zeit=day, ab_heute=True)
    move = changed(move, action="reschedule")
    options = (
        Option(label=say("timeline.verschieben"), form=move),
        Option(label=say("timeline.zweiter"), form=accepted),
    )
    text = say("timeline.duplikat", andere=words.named(twin, now), zeit=words.when(zeit, now))
    return asking(order, befund, text, options, ja=move, zeit=zeit)


def _choice(order: Order, check: CalendarCheck, now: datetime) -> Step:
    form = kalender(order)
    options = [
        Option(label=words.named(entry, now), form=amended(order, target_id=entry.id))
        for entry in check.andere
    ]
    if check.befund == "umfang_fehlt" and check.vorher:
        einzeln = say("timeline.einzeln", zeit=words.when(check.vorher.zeit, now))
        options = [
            Option(label=einzeln, form=amended(order, umfang="einzeln")),
            Option(label=say("timeline.alle"), form=amended(order, umfang="serie")),
        ]
    verb = say(f"timeline.verb.{form.action}")
    text = say(f"timeline.{check.befund}", verb=verb, titel=_title(form, check))
    return asking(order, check.befund, text, options)
