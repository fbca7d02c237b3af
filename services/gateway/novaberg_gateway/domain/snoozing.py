"""Puts a reminder off."""

from collections.abc import Iterable

from novaberg_contracts.auftraege import OrderForm
from novaberg_contracts.timeline import CalendarForm, Entry


def snoozing(entry: Entry, alike: Iterable[Entry], reminded: int, minutes: int) -> OrderForm:
    """A plain reminder moves. An appointment or a series stays, and gets one reminder beside it.

    `reminded` is the turn that reminded of the entry, and `alike` may hold what has put it off.
    """
    beside = (each for each in alike if each.titel == entry.titel and each.turn > reminded)
    if moved := next(filter(_is_plain, (entry, *beside)), None):
        form = CalendarForm(action="reschedule", target_id=moved.id, ab_heute=True)
    else:
        form = CalendarForm(action="create", titel=entry.titel, event_type="erinnerung")
    later = {"zeitausdruck": f"in {minutes} Minuten", "akzeptiert": ("konflikt", "duplikat")}
    return OrderForm(agent="timeline", action=form.action, kalender=form.model_copy(update=later))


def _is_plain(entry: Entry) -> bool:
    return entry.typ == "erinnerung" and not (entry.wiederholung or entry.vorlauf)
