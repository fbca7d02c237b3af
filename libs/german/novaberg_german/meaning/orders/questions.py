"""Questions about what stands in the calendar or in a note."""

from novaberg_german.meaning.orders.containers import find_container
from novaberg_german.meaning.orders.entries import entry
from novaberg_german.meaning.orders.moments import one_time
from novaberg_german.meaning.orders.notes import note
from novaberg_german.meaning.orders.parts import Part
from novaberg_german.meaning.orders.request import Request
from novaberg_german.meaning.orders.titles import title
from novaberg_german.meaning.orders.words import (
    content,
    find,
    has,
    keys_of,
    phrase_at,
    spanned,
    trimmed,
)

_IDLE = ("fillers", "openers", "finite", "subjects", "scheduled", "questions", "entries")


def shown(part: Part, *, goes_on: bool) -> Request:
    """`goes_on`: a note was handled just now, so an unnamed one is that one."""
    words = part.rest
    box, names = find_container(words), spanned(words, "list", "title")
    topic = find(words, "zu", "zum", "zur", "ueber", "unter", "mit")
    if names and not (box and content(names[0]) in box.name):
        return note("read", target=content(names[0]))
    if topic is not None and (box is None or (box.end <= topic and not box.is_list)):
        about = [word for word in words[topic + 1 :] if not word.among("written", "finite")]
        return note("read", target=content(trimmed(about, "articles")) or None)
    if box:
        return note("read", target=None if box.is_plural else box.name)
    if has(words, "shopping"):
        return note("read", target="Einkaufsliste", beilaeufig=True)
    return note("read", target=None if has(words, "written") else "Liste", beilaeufig=not goes_on)


def agenda(part: Part) -> Request | None:
    if {"was", "fuer", "ein"} <= keys_of(part.words):
        return None
    return entry("read", zeitausdruck=one_time(part.words), berichtet=has(part.words, "past"))


def when(part: Part) -> Request | None:
    """ "Wann hab ich Physio?" asks the calendar. When something happened, the passages say."""
    words = trimmed(part.words, "openers")
    words = trimmed(words[phrase_at(words, "asking") :])
    asked = words[phrase_at(words, "when") :]
    is_named = has(words, "entries", "calendars")
    if len(asked) == len(words) or not (is_named or has(asked[:3], "scheduled")):
        return None
    if keys_of(asked) & {"du", "dein", "es", "geboren"}:
        return None
    said = [word for word in asked if not (word.among(*_IDLE) or word.is_in("time"))]
    target = title(trimmed(said, "prepositions"))
    request = entry("read", target=target, zeitausdruck=one_time(words), yields=not is_named)
    return request if target or is_named else None
