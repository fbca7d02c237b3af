"""Commands about calendar entries."""

from dataclasses import replace
from functools import partial
from typing import Literal

from novaberg_german.meaning.orders.commands import Command
from novaberg_german.meaning.orders.moments import length_of, names_an_hour, on_day_of
from novaberg_german.meaning.orders.notes import dictation, is_pointer
from novaberg_german.meaning.orders.nouns import with_capitals
from novaberg_german.meaning.orders.request import Request
from novaberg_german.meaning.orders.schedule import (
    Schedule,
    celebrant,
    companions,
    core,
    take_apart,
    title,
    type_of,
    with_length,
)
from novaberg_german.meaning.orders.words import (
    Words,
    capitalised,
    content,
    find,
    has,
    keys_of,
    split_at,
    tokenize,
    trimmed,
    verbatim,
    without_phrases,
)

entry = partial(Request, "timeline")
_SCOPE = ("series", "once", "whole", "everything")


def entered(words: Words, before: Words = (), *, reminder: bool = False) -> list[Request]:
    """One new entry, or several if each part of "A und B" has a time and a title of its own."""
    for separators in (("und", ",", "\n"), ("und",)):
        parts = [_new_entry(p, reminder) for p in split_at(words, *separators) if trimmed(p)]
        if len(parts) > 1 and all(part.name and part.zeitausdruck for part in parts):
            return parts
    if reminder and len(parts) == 2 and (both := _twice(*parts)):
        return both
    request = _new_entry(words, reminder)
    said = trimmed(before, "openers")
    if request.name is None and said and take_apart([*said, *words]).times:
        earlier = _new_entry(said, reminder)
        typ = type_of(words) or earlier.event_type
        request = replace(earlier, zeitausdruck=_own_or_both(request, earlier), event_type=typ)
    points_back = request.name is None and (has(words, "pointers") or bool(request.zeitausdruck))
    return [replace(request, points_back=points_back)]


def _twice(first: Request, second: Request) -> list[Request]:
    """ "Morgen um acht und um zwanzig Uhr an die Tropfen"."""
    if first.name or not (first.zeitausdruck and second.name and second.zeitausdruck):
        return []
    if not all(names_an_hour(time) for time in (first.zeitausdruck, second.zeitausdruck)):
        return []
    later = on_day_of(second.zeitausdruck, first.zeitausdruck)
    return [replace(second, zeitausdruck=first.zeitausdruck), replace(second, zeitausdruck=later)]


def _own_or_both(own: Request, earlier: Request) -> str | None:
    if own.zeitausdruck and earlier.zeitausdruck and is_lead(own.zeitausdruck):
        return f"{earlier.zeitausdruck} {own.zeitausdruck}"
    if own.zeitausdruck and earlier.zeitausdruck:
        return on_day_of(own.zeitausdruck, earlier.zeitausdruck)
    return own.zeitausdruck or earlier.zeitausdruck


def is_lead(expression: str) -> bool:
    return bool(keys_of(tokenize(expression)) & {"vorher", "davor", "zuvor"})


def _without_lead(words: Words) -> tuple[Words, str | None]:
    """Splits off "…, mit Erinnerung zwei Tage vorher"."""
    head = next((n for n, word in enumerate(words) if n and word.among("reminders")), len(words))
    lead = verbatim(trimmed(words[head + 1 :], "prepositions"))
    if not (is_lead(lead) and take_apart(words[:head]).times):
        return words, None
    return trimmed(words[: head - (words[head - 1].key == "mit")]), lead


def _new_entry(words: Words, reminder: bool) -> Request:
    words, vorlauf = _without_lead(words)
    reminder = reminder and vorlauf is None
    found = take_apart(words, one_time=reminder)
    typ, name = type_of(found.rest), title(found.rest)
    personen = companions(found.rest)
    if typ == "geburtstag" and ("uhr" in keys_of(words) or "um" in keys_of(words)):
        typ = None  # a party
    if typ == "geburtstag" and (who := celebrant(found.rest)):
        if has(found.rest, "subjects") or who.lower() in ("mein", "meinen"):
            name = "Mein Geburtstag"
        elif " " not in who and who.endswith("s") and not keys_of(found.rest) & {"von", "hat"}:
            name = f"{capitalised(who)} Geburtstag"
        elif " " not in who:
            name, personen = f"Geburtstag von {capitalised(who)}", (capitalised(who),)
        elif "hat" in keys_of(found.rest):
            name = f"Geburtstag {with_capitals(verbatim(trimmed(tokenize(who), 'possessives')))}"
    if reminder and not (typ in ("geburtstag", "jahrestag") and len(core(found.rest)) <= 3):
        typ = "erinnerung"
    return entry(
        "create",
        name=name,
        zeitausdruck=found.time,
        event_type=typ or "termin",
        personen=personen,
        vorlauf=vorlauf,
        berichtet=has(words, "past"),
    )


def _aimed(action: str, found: Schedule, before: Words) -> Request:
    """An order about an entry that exists, named by its words, its date or a pointer."""
    umfang: Literal["einzeln", "serie"] | None = None
    if has(found.rest, "once"):
        umfang = "einzeln"
    elif has(found.rest, "series"):
        umfang = "serie"
    rest = [word for word in found.rest if not word.among(*_SCOPE, "shifts")]
    if title(rest) is None and not found.times and (said := trimmed(before, "openers")):
        # "Yoga fällt aus, lösch das": the subject of the clause before.
        verb = next((n for n, w in enumerate(said) if w.among("finite") or w.key == "faellt"), None)
        if not has(said[:verb], "subjects"):
            found = take_apart(said[:verb])
            rest = list(found.rest)
    rest = trimmed([word for word in rest if word.key != "nicht"], "articles", "off")
    target = title(rest[:-1] if has(rest[-1:], "entries") else rest)
    return entry(action, target=target, target_zeit=found.time, umfang=umfang)


def removed(words: Words, before: Words, *, abgesagt: bool = False) -> Request:
    abgesagt = abgesagt or bool(keys_of(before) & {"faellt", "abgesagt", "entfaellt"})
    request = _aimed("delete", take_apart(words), before)
    return replace(request, abgesagt=abgesagt, alle=has(words, "everything"))


def moved(words: Words, before: Words, *, vorziehen: bool = False) -> Request:
    found = with_length(take_apart(without_phrases(words, "same_time"), loose=True))
    times = [part for time in found.times for part in _old_and_new(time)]
    opens = [time.split()[0].lower() for time in times]
    new = opens.index("auf") if "auf" in opens else max(len(times) - 1, 0)
    if opens in (["am"], ["vom"], ["von"]):
        new = 1
    request = _aimed("reschedule", Schedule(tuple(times[:new]), found.rest), before)
    return replace(request, zeitausdruck=" ".join(times[new:]) or None, vorziehen=vorziehen)


def _old_and_new(time: str) -> list[str]:
    old, auf, new = time.partition(" auf ")
    return [old, f"auf {new}"] if auf else [time]


def is_move(words: Words) -> bool:
    """Whether a verb that only says "put" is given a new time."""
    times = take_apart(words, loose=True).times
    by_length = "um" in keys_of(words[-3:]) and length_of(trimmed(words)) is not None
    return (
        by_length or has(words, "shifts") or any("auf" in keys_of(tokenize(time)) for time in times)
    )


def changed(command: Command, before: Words) -> Request:
    """A new time, a new title or further details."""
    words, details = command.body, dictation(command.dictated) or None
    if command.sense == "change" and is_move(words):
        return moved([w for w in words if w.key not in ("uhrzeit", "zeit", "datum")], before)
    middle = (
        find(words, "um", "mit")
        if command.sense == "add"
        else find(words, "in", "zu", "auf", "lieber")
    )
    old, new = (words, None) if not middle else (words[:middle], words[middle + 1 :])
    given = details or (content(trimmed(new)) if new else None)
    old = trimmed(old, "articles", "naming", "off", "onto")
    request = _aimed("update", take_apart(old), before)
    if command.sense in ("add", "append") or (command.sense == "change" and details):
        return replace(request, text=given)
    return replace(request, name=given and capitalised(given))


def asked(words: Words) -> Request:
    found = take_apart(words)
    idle = (
        "fillers",
        "openers",
        "finite",
        "subjects",
        "plans",
        "questions",
        "everything",
        "entries",
    )
    rest = [w for w in found.rest if not w.among(*idle) and w.key not in ("naechster", "naechste")]
    target = None if is_pointer(rest) else title(trimmed(rest, "prepositions"))
    return entry("read", target=target, zeitausdruck=found.time, berichtet=has(words, "past"))
