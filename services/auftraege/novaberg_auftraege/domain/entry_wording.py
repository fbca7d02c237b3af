"""Calendar entries in words. Weekday, date and time are spelt out, so that a misreading shows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime

from novaberg_auftraege.domain.wording import lines, listed, quoted, say, sentences, speaks_english
from novaberg_contracts.timeline import CalendarCheck, CalendarForm, Entry, When
from novaberg_german.times import (
    Amount,
    Recurrence,
    english_wording,
    render_amount,
    render_recurrence,
    render_spoken,
)

_MOST_OCCURRENCES = 5


def spoken(zeit: When, now: datetime) -> str:
    if speaks_english():
        return when(zeit, now).removeprefix("on ")
    return render_spoken(zeit.local_start, zeit.praezision, zeit.local_ende, now=now)


def when(zeit: When, now: datetime) -> str:
    """With its preposition: "am Montag, …", "im Juni 2027", "von … bis …"."""
    last = zeit.local_ende
    if speaks_english():
        return english_wording.render_when(zeit.local_start, zeit.praezision, last, now)
    preposition = "im" if zeit.praezision == "month" else "am"
    if last and last.date() != zeit.local_start.date():
        preposition = "von"
    return say(f"timeline.{preposition}", zeit=spoken(zeit, now))


def schedule(entry: Entry, now: datetime) -> str:
    rule, zeit = entry.wiederholung, when(entry.zeit, now)
    if rule is None:
        return zeit
    recurrence = Recurrence(
        rule.takt, rule.intervall, rule.wochentage, rule.nter, rule.tag, rule.bis, rule.regel
    )
    render = english_wording.render_recurrence if speaks_english() else render_recurrence
    regel = render(recurrence)
    # A whole series is given by its first occurrence, which may be over.
    return say("timeline.serie", regel=regel, zeit=zeit) if entry.zeit.upcoming(now) else regel


def reason(check: CalendarCheck) -> str:
    """Why the calendar objects. It says so itself only in German."""
    if check.grund and speaks_english():
        return say("timeline.zu_lang" if check.befund == "zu_lang" else "timeline.unlesbar")
    return check.grund


def named(entry: Entry, now: datetime, *, series: bool = False) -> str:
    zeit = f"({schedule(entry, now)})" if series and entry.wiederholung else when(entry.zeit, now)
    return say("timeline.eintrag", titel=quoted(entry.titel), zeit=zeit)


def all_named(entries: Sequence[Entry], now: datetime) -> str:
    return listed(named(entry, now) for entry in entries)


def action_phrase(form: CalendarForm, check: CalendarCheck, now: datetime) -> str:
    """As it ends "Soll ich …"."""
    entry = check.entry or check.vorher
    assert entry is not None
    return say(
        f"timeline.tun.{form.action}",
        titel=quoted(entry.titel),
        zeit=when(entry.zeit, now),
        eintrag=named(entry, now, series=True),
        vorher=quoted((check.vorher or entry).titel),
    )


def written(form: CalendarForm, check: CalendarCheck, now: datetime, turn: int) -> str:
    entry, before = check.entry or check.vorher, check.vorher
    assert entry is not None
    if form.action == "delete":
        wording = "abgesagt" if form.abgesagt else "geloescht"
    elif before:
        wording = (
            "geaendert" if before.zeit == entry.zeit or form.action == "update" else "verschoben"
        )
    else:
        wording = "erinnerung" if entry.typ == "erinnerung" else "angelegt"
    text = say(
        f"timeline.{wording}",
        turn,
        titel=quoted(entry.titel),
        zeit=schedule(entry, now),
        eintrag=named(entry, now, series=True),
    )
    lead = entry.vorlauf if entry.vorlauf != (before and before.vorlauf) else None
    amount = lead and Amount(months=lead.monate, days=lead.tage, minutes=lead.minuten)
    render = english_wording.render_amount if speaks_english() else render_amount
    return sentences(
        text,
        before and before.wiederholung and entry.serie_id and say("timeline.serie_bleibt"),
        amount and say("timeline.vorlauf", dauer=render(amount)),
        form.details and say("timeline.details", details=quoted(form.details)),
        check.nebenbei
        and say("timeline.nebenbei", andere=listed(quoted(e.titel) for e in check.nebenbei)),
    )


def found(form: CalendarForm, check: CalendarCheck, now: datetime) -> str:
    if not check.andere:
        if check.zeitraum and not form.target:
            return say("timeline.nichts", zeit=when(check.zeitraum, now))
        return say("timeline.nichts_zu", titel=quoted(form.target or ""))
    if len(check.andere) == 1:
        (entry,) = check.andere
        details = entry.details and say("timeline.details", details=quoted(entry.details))
        return sentences(say("timeline.einer", eintrag=named(entry, now)), details)
    return lines(say("timeline.mehrere"), _rows(check.andere, now), check.ausgelassen)


def _rows(entries: Sequence[Entry], now: datetime) -> Iterator[str]:
    """A daily series would bury the other entries, so it gets one row."""
    coming = Counter(entry.id for entry in entries if entry.zeit.upcoming(now))
    listed_once = set()
    for entry in entries:
        if coming[entry.id] <= _MOST_OCCURRENCES:
            yield _row(entry, now)
        elif entry.id not in listed_once and entry.zeit.upcoming(now):
            listed_once.add(entry.id)
            yield say("timeline.zeile", zeit=schedule(entry, now), titel=entry.titel)


def _row(entry: Entry, now: datetime) -> str:
    row = say("timeline.zeile", zeit=spoken(entry.zeit, now), titel=entry.titel)
    return row if entry.zeit.upcoming(now) else say("timeline.vergangen_zeile", zeile=row)
