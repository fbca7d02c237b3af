"""What an answer does to the pending question."""

from datetime import datetime, timedelta

from novaberg_auftraege.domain.calendar import amended, kalender
from novaberg_auftraege.domain.elements import meant, replaced
from novaberg_auftraege.domain.keys import is_generic, stems, text_key
from novaberg_auftraege.domain.lexicon import WORDS
from novaberg_auftraege.domain.state import Step
from novaberg_auftraege.domain.steps import changed, refused, with_form
from novaberg_auftraege.domain.wording import say
from novaberg_contracts.auftraege import Option, Order, OrderForm, Rueckfrage
from novaberg_contracts.conversation import Answer
from novaberg_german.meaning.orders import (
    preferred_in,
    split_elements,
    swap_in,
    time_alone,
    with_capitals,
)
from novaberg_german.times import find_times
from novaberg_german.times.parser import parse


def is_expired(gefragt: datetime | None, now: datetime, seconds: int) -> bool:
    return gefragt is None or abs(now - gefragt) > timedelta(seconds=seconds)


def too_late(frage: Rueckfrage) -> Step:
    return refused(frage.order, "zu_spaet", say("allgemein.zu_spaet"))


def take(frage: Rueckfrage, answer: Answer, message: str) -> Order | Step:
    """The order to check again, or the step that ends it or asks once more."""
    order = changed(frage.order, beilaeufig=False)
    swap = swap_in(message) if answer.art == "angabe" else None
    if swap and (form := _with_swap(frage, *swap)):
        # It is asked about again, as the user has not yet said yes to it.
        return changed(order, form=form)
    if len(order.form.elemente) == 1 and not frage.optionen and (thing := preferred_in(message)):
        return with_form(order, elemente=(thing,))
    message = swap[1] if swap and time_alone(swap[1]) else message
    if answer.art != "wahl" and (form := _with_time(frage, message, answer)):
        return changed(order, form=form, bestaetigt=True)
    option = _chosen(frage, answer, message)
    if option and option.form:
        return changed(order, form=option.form, bestaetigt=True)
    if option or answer.art in ("nein", "keine"):
        # Only a no to the action itself says that its expression was misread.
        declined = changed(order, lernen=order.lernen and frage.grund == "bestaetigung")
        return refused(declined, "nutzer", say("allgemein.nutzer"))
    if answer.art == "ja" and frage.ja:
        return changed(order, form=frage.ja, bestaetigt=True)
    if answer.art == "angabe" and (form := _with_detail(frage, answer.text or message)):
        return changed(order, form=form, bestaetigt=form.agent in ("notizen", "timeline"))
    if frage.wiederholt:
        return refused(order, "unklar", say("allgemein.aufgegeben"))
    again = changed(frage, text=say("allgemein.unklar", frage=frage.text), wiederholt=True)
    return Step(order=order, frage=again)


def reinterpreted(frage: Rueckfrage, new: Order) -> Order | None:
    """ "Nein, verschieb das": another action for the same agent takes the place of the held one."""
    held = frage.order
    if new.form.agent != held.form.agent or frage.grund != "bestaetigung":
        return None
    if not held.lernen or new.form.action == held.form.action:
        return new
    return changed(with_form(new, ausdruck=held.form.ausdruck), lernen=True, umgedeutet=True)


def _chosen(frage: Rueckfrage, answer: Answer, message: str) -> Option | None:
    options, words = frage.optionen, set(text_key(message).split())
    if answer.art == "wahl" and answer.nummer:
        return options[answer.nummer - 1] if 0 < answer.nummer <= len(options) else None
    if frage.grund == "umfang_fehlt" and words & (WORDS["one_occurrence"] | WORDS["whole_series"]):
        return options[0] if words & WORDS["one_occurrence"] else options[1]
    if frage.grund == "mehrere_ziele" and frage.order.form.kalender and not find_times(message):
        # Entries are offered in the order of their dates.
        for place, names in ((0, "soonest"), (-1, "latest")):
            if words & WORDS[names] and not words & WORDS["negations"]:
                return options[place]
    if answer.art == "nein" and words & WORDS["negations"]:
        return None
    shared = [len(stems(option.label) & stems(message)) for option in options]
    best = max(shared, default=0)
    return options[shared.index(best)] if best and shared.count(best) == 1 else None


def _with_swap(frage: Rueckfrage, old: str, new: str) -> OrderForm | None:
    """ "Butter statt Eier" changes those words in the order that waits."""
    form, new = frage.order.form, with_capitals(new)
    if found := meant(form.elemente, old):
        return changed(form, elemente=tuple(new if e == found[0] else e for e in form.elemente))
    holder = form.kalender or form
    for field in ("titel", "text", "anweisung", "name", "target"):
        said = getattr(holder, field, None) or ""
        if (swapped := replaced(said, old, new)) != said:
            changes = {field: swapped, **({"target_id": None} if field == "target" else {})}
            return amended(frage.order, **changes) if form.kalender else changed(form, **changes)
    return None


def _with_time(frage: Rueckfrage, message: str, answer: Answer) -> OrderForm | None:
    """A new time. One that names only the day or only the hour keeps the other."""
    form = frage.order.form
    if form.action not in ("create", "reschedule") or form.kalender is None:
        return None
    if not (frage.zeit or frage.luecke in ("zeit", "tag")):
        return None
    time = time_alone(message)
    if time is None and answer.art == "angabe":
        time = " ".join(message[start:end] for start, end in find_times(message))
    if not time:
        return None
    old = form.kalender.zeitausdruck or ""
    new = next(iter(parse(time) or ()), None)
    has_date, has_time = (new.first.has_date, new.first.has_time) if new else (True, True)
    if frage.luecke == "tag" and len(parse(f"{old} {time}") or ()) == 1:
        time = f"{old} {time}"
    elif frage.zeit and has_time and not has_date:
        is_series = any(found.first.recurs for found in parse(old) or ())
        day = old.partition(" um ")[0] if is_series else f"{frage.zeit.local_start:%d.%m.%Y}"
        time = f"{day} {time}"
    elif frage.zeit and has_date and not has_time and frage.zeit.praezision == "minute":
        time = f"{time} um {frage.zeit.local_start:%H:%M} Uhr"
    return amended(frage.order, zeitausdruck=time, gesprochen=None, akzeptiert=())


def _with_detail(frage: Rueckfrage, text: str) -> OrderForm | None:
    form, short = frage.order.form, text.strip().rstrip(".!")
    match frage.luecke:
        case "titel":
            return amended(frage.order, titel=short[:1].upper() + short[1:])
        case "zeit" if kalender(frage.order).zeitausdruck is None and any(map(str.isdigit, short)):
            # The calendar then says why it cannot read this.
            return amended(frage.order, zeitausdruck=short, gesprochen=None)
        case "name":
            return changed(form, name=short) if not is_generic(short) else None
        case "anweisung":
            return changed(form, anweisung=short)
        case "inhalt" if form.action in ("add_content", "remove_content"):
            return changed(form, elemente=split_elements(text))
        case "inhalt":
            return changed(form, text=text.strip())
    return None
