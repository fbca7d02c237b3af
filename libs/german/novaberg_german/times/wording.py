"""Times as German text, exactly as precise as they are known."""

from datetime import datetime

from novaberg_german.times.phrase import Amount
from novaberg_german.times.reading import Precision, Recurrence

WEEKDAYS = ("Montag", "Dienstag", "Mittwoch", "Donnerstag", "Freitag", "Samstag", "Sonntag")
MONTHS = (
    *("Januar", "Februar", "März", "April", "Mai", "Juni"),
    *("Juli", "August", "September", "Oktober", "November", "Dezember"),
)
_EVERY = {
    "daily": ("täglich", "Tage"),
    "weekly": ("wöchentlich", "Wochen"),
    "monthly": ("monatlich", "Monate"),
    "yearly": ("jährlich", "Jahre"),
}
_NTH = {1: "ersten", 2: "zweiten", 3: "dritten", 4: "vierten", 5: "fünften", -1: "letzten"}


def render_short(start: datetime, precision: Precision, end: datetime | None = None) -> str:
    """ "Do 25.03.2027, 09:30", "Do 25.03.2027" or "Juni 2027". Pass local times."""
    if end is not None and end != start:
        if precision == "minute" and end.date() == start.date():
            return f"{render_short(start, precision)}–{end:%H:%M}"
        return f"{render_short(start, precision)} – {render_short(end, precision)}"
    if precision == "month":
        return f"{MONTHS[start.month - 1]} {start.year}"
    day = f"{WEEKDAYS[start.weekday()][:2]} {start:%d.%m.%Y}"
    return f"{day}, {start:%H:%M}" if precision == "minute" else day


def render_spoken(
    start: datetime,
    precision: Precision,
    end: datetime | None = None,
    *,
    now: datetime | None = None,
) -> str:
    """ "Donnerstag, 25. März um 9:30 Uhr". Given `now`, a day of another year names its year."""
    if precision == "month":
        return render_short(start, precision, end).replace("–", "bis")
    day = f"{WEEKDAYS[start.weekday()]}, {start.day}. {MONTHS[start.month - 1]}"
    if now is not None and now.year != start.year:
        day += f" {start.year}"
    if end is not None and end != start:
        if precision == "minute" and end.date() == start.date():
            return f"{day} von {render_clock(start)} bis {render_clock(end)} Uhr"
        first, last = (render_spoken(moment, precision, now=now) for moment in (start, end))
        return f"{first} bis {last}"
    return f"{day} um {render_clock(start)} Uhr" if precision == "minute" else day


def render_clock(moment: datetime) -> str:
    return f"{moment.hour}:{moment:%M}"


def render_recurrence(rule: Recurrence) -> str:
    """ "jeden Dienstag", "alle 2 Wochen am Dienstag bis 31.05.2027"."""
    adverb, units = _EVERY[rule.frequency]
    text = adverb if rule.interval == 1 else f"alle {rule.interval} {units}"
    *others, last = [WEEKDAYS[day] for day in rule.weekdays] or [""]
    days = f"{', '.join(others)} und {last}" if others else last
    if rule.rfc:
        text = "nach der Regel aus deinem Kalender"
    elif rule.nth:
        text += f" am {_NTH[rule.nth]} {days}"
    elif days:
        text = f"jeden {days}" if rule.interval == 1 else f"{text} am {days}"
    return f"{text} bis {rule.until:%d.%m.%Y}" if rule.until else text


def render_amount(amount: Amount) -> str:
    """ "1 Stunde 30 Minuten"."""
    hours, minutes = divmod(amount.minutes, 60)
    counts = (
        (amount.months, "Monat", "Monate"),
        (amount.days, "Tag", "Tage"),
        (hours, "Stunde", "Stunden"),
        (minutes, "Minute", "Minuten"),
    )
    words = [f"{count} {one if count == 1 else many}" for count, one, many in counts if count]
    return " ".join(words) or "0 Minuten"
