"""Requests without an imperative: headings, continuations, and news that changes an entry."""

from dataclasses import replace

from novaberg_contracts.auftraege import Agent
from novaberg_language.requests.entries import entered, entry, moved, removed
from novaberg_language.requests.lists import elements, find_container
from novaberg_language.requests.notes import created, is_pointer, note
from novaberg_language.requests.request import Request
from novaberg_language.requests.schedule import take_apart, time_alone
from novaberg_language.requests.words import (
    Words,
    find,
    has,
    keys_of,
    phrase_at,
    trimmed,
    verbatim,
    without_phrases,
)

_AROUND_THINGS = ("lacking", "spare", "inward", "outward", "subjects", "fillers")
_MOVED = ("verschoben", "verlegt", "vorgezogen", "vorverlegt", "verschiebt")
_LONGEST_THING = 4


def read_heading(words: Words) -> list[Request]:
    """ "Neue Notiz: …", "Termin morgen 9 Uhr …", "Senf auf die Einkaufsliste"."""
    need = phrase_at(words, "need")
    colon = find(words, ":")
    head, dictated = words[need:colon], words[colon + 1 :] if colon else ()
    if not head or has(head, "subjects", "questions", "negations"):
        return []
    if box := find_container(head):
        rest = [*head[: box.start], *head[box.end :]]
        if box.preposition is None and box.start == 0 and (dictated or box.is_new):
            is_order = dictated or need or has(head, "new")
            things = dictated or trimmed(rest, "prepositions")
            return [created(box, things)] if is_order and not has(rest, "finite") else []
        is_whole = not trimmed(head[box.end :], "inward", "outward", *("lacking",))
        things = dictated or [word for word in rest if not word.among(*_AROUND_THINGS)]
        if box.preposition and is_whole and trimmed(things) and not has(things, "finite"):
            is_said = has(head, "lacking") or not keys_of(head) & {"der", "meiner", "dem", "im"}
            if box.preposition.among("off"):
                return [note("remove_content", target=box.name, elemente=elements(things))]
            return (
                [note("add_content", target=box.name, elemente=elements(things))] if is_said else []
            )
        return []
    is_titled = has(trimmed(head, "new", "articles")[:1], "entries", "calendars")
    is_marked = (
        has(head[:1], "new") or (colon and not has(head, "finite")) or has(head[:1], "reminders")
    )
    is_filed = has(head, "calendars") and keys_of(head) & {"in"} and not has(head, "finite")
    if ((is_titled and is_marked) or is_filed) and not need and not has(head, "finite"):
        return entered(words, reminder=has(head[:2], "reminders"))
    if forget := phrase_at(words, "dont_forget"):
        found = entered(words[forget:], reminder=True)
        return [replace(request, yields=True) for request in found if request.zeitausdruck]
    return []


def read_continuation(words: Words, agent: Agent | None, previous: str | None) -> Request | None:
    """Goes on with what the previous exchange handled, by the action `previous`."""
    if agent == "notizen":
        return _more_of_the_list(words)
    time = time_alone(verbatim(words)) if agent == "timeline" else None
    if time is None or has(words, "subjects"):
        return None
    if previous == "read":
        return entry("read", zeitausdruck=time) if keys_of(words) & {"und", "?"} else None
    corrects = keys_of(words) & {"doch", "lieber", "nee", "nein", "besser", "sorry", "mach", "erst"}
    return entry("reschedule", zeitausdruck=time, continues=True) if corrects else None


def _more_of_the_list(words: Words) -> Request | None:
    keys = keys_of(words)
    things = trimmed([word for word in words if not word.among(*_AROUND_THINGS)], "openers")
    found = elements([word for word in things if word.key != "vergessen"])
    is_talk = has(things, "finite", "questions", "negations", "persons", "possessives")
    if not found or is_talk or is_pointer(things) or keys & {"du", "dir", "mir", "?"}:
        return None
    if any(len(element.split()) > _LONGEST_THING for element in found) or take_apart(things).times:
        return None
    if has(words, "outward"):
        is_order = not has(words, "subjects")
        return note("remove_content", elemente=found, continues=True) if is_order else None
    needs = keys & {"fehlt", "fehlen", "brauche", "brauchen", "brauch"} or has(words, "inward")
    is_bare = not has(words, "subjects", "finite") and (
        {"auch", "noch"} <= keys
        or keys_of(words[: words.index(things[0])]) & {"und", "noch", "ausserdem"}
    )
    is_goods = all(word.among("goods") or word.key in (",", "und") for word in things)
    if needs or is_bare or (is_goods and not has(words, "subjects")):
        return note("add_content", elemente=found, continues=True)
    return None


def read_news(words: Words) -> Request | None:
    """ "Yoga fällt morgen aus", "Der Zahnarzt wurde auf Freitag verlegt"."""
    keys = keys_of(words)
    if keys & {"?", "wenn", "falls", "ob", "vielleicht", "hoffentlich"} or has(words, "subjects"):
        return None
    words = words[: find(words, ",")]
    verbs = ("faellt", "aus", "findet", "sich", "worden", "leider", "doch", *_MOVED)
    plain = without_phrases(words, "off")
    said = [word for word in plain if word.key not in verbs and not word.among("finite")]
    if has(said, "negations"):
        return None
    if {"faellt", "aus"} <= keys or len(plain) < len(words):
        request = removed(said, (), abgesagt=True)
    elif keys & set(_MOVED):
        request = moved(said, (), vorziehen=bool(keys & {"vorgezogen", "vorverlegt"}))
    else:
        return None
    return replace(request, beilaeufig=True, yields=True) if request.target else None
