"""Questions about what is stored."""

from dataclasses import replace
from itertools import pairwise

from novaberg_german.meaning.orders.entries import asked
from novaberg_german.meaning.orders.lists import find_container
from novaberg_german.meaning.orders.notes import note
from novaberg_german.meaning.orders.request import Request
from novaberg_german.meaning.orders.schedule import take_apart
from novaberg_german.meaning.orders.words import (
    Words,
    content,
    find,
    has,
    keys_of,
    phrase_at,
    trimmed,
)

_VERB_FIRST = (
    "habe",
    "haben",
    "hatte",
    "steht",
    "stehen",
    "ist",
    "sind",
    "gibt",
    "gibts",
    "liegt",
    "bin",
)
_SCHEDULED = {"ist", "sind", "habe", "haben", "muss", "findet", "steht", "beginnt", "faengt"}
_DEFINITE = ("der", "die", "das", "den", "dem", "des", "vom", "zum", "zur", "beim")
_WRITTEN = {"notiert", "aufgeschrieben"}
_STANDS = {"steht", "stehen", "stand", "ist", "sind", "habe", "haben", "gibt", "fehlt", "war"}


def read_question(words: Words) -> Request | None:
    if words[-1].key in ("?", "bitte") and (bare := _bare_container(trimmed(words, "possessives"))):
        return bare
    words = trimmed(words[phrase_at(words, "asking") :]) or words
    first, keys = words[0], keys_of(words)
    is_open = first.among("questions") and first.key not in ("warum", "wieso", "weshalb", "wozu")
    is_yes_no = first.key in _VERB_FIRST and (
        has(words[1:2], "subjects")
        or keys & {"was", "etwas", "irgendwas", "es"}
        or first.key == "steht"
        or (first.key == "gibts" and has(words, "entries"))
    )
    if when := phrase_at(words, "when"):
        return _when(words[when:])
    if not (is_open or is_yes_no) or (keys & {"du", "man"} and "hast" not in keys):
        return None
    if box := find_container(words):
        is_about_it = box.is_plural or (box.preposition and keys & _STANDS) or "aus" in keys
        if is_about_it and not box.is_new:
            return note("read", target=None if box.is_plural else box.name)
        return None
    if first.key == "was" and keys & _WRITTEN:
        topic = find(words, "zu", "zum", "zur", "ueber")
        about = words[topic + 1 : find(words, *_WRITTEN)] if topic else ()
        return note("read", target=content(trimmed(about, "articles")) or None)
    if (
        first.key == "was"
        and {"muss", "ich"} <= keys
        and keys & {"einkaufen", "kaufen", "besorgen"}
    ):
        return note("read", target="Einkaufsliste", beilaeufig=True)
    if first.key == "was" and {"muss", "ich", "erledigen"} <= keys and not take_apart(words).times:
        return note("read", target="To-do-Liste", beilaeufig=True)
    if first.key == "welche" and "geburtstage" in keys:
        return replace(asked(words), target="Geburtstag")
    return None if {"was", "fuer", "ein"} <= keys else _agenda(words)


def read_guess(words: Words) -> Request | None:
    """ "Wie ist der Code vom Keller?" asks about one thing, which a note may hold."""
    if not has(words[:1], "questions") or keys_of(words) & {"du", "man", "warum", "wieso"}:
        return None
    things = [word for before, word in pairwise(words) if before.key in _DEFINITE]
    target = " ".join(
        word.text for word in things if not (word.is_mark or word.timed or word.among("fillers"))
    )
    return note("read", target=target, beilaeufig=True, doubtful=True) if target else None


def _bare_container(words: Words) -> Request | None:
    """ "Einkaufsliste?", "Meine Termine morgen?"."""
    if len(words) == 1 and (box := find_container(words)):
        return note("read", target=None if box.is_plural else box.name)
    rest = trimmed(take_apart(words).rest) if has(words[:1], "entries") else ()
    return asked(words) if len(rest) == 1 else None


def _when(words: Words) -> Request | None:
    if not keys_of(words[:3]) & _SCHEDULED and not (
        has(words, "entries") or "nochmal" in keys_of(words)
    ):
        return None
    if keys_of(words) & {"du", "dein", "es", "geboren"}:
        return None
    request = asked(
        [word for word in words if word.key not in ("findet", "statt", "beginnt", "faengt")]
    )
    if not (request.target or has(words, "entries")):
        return None
    return replace(request, yields=not has(words, "entries", "calendars"), berichtet=False)


def _agenda(words: Words) -> Request | None:
    """ "Was steht morgen an?", "Habe ich Freitag Termine?"."""
    found, keys = take_apart(words), keys_of(words)
    is_named = (
        has(words, "calendars")
        or "eingetragen" in keys
        or (has(words, "entries") and words[0].key != "wie")
    )
    idle = ("fillers", "finite", "subjects", "plans", "questions", "everything", "prepositions")
    said = [word for word in found.rest if not (word.is_mark or word.among(*idle))]
    rest = keys_of(said) - {"etwas", "irgendwas", "es", "gibts", "zeit", "frei", "tun"}
    if keys & {"sieht", "schaut"} and "aus" in keys and has(words, "possessives"):
        is_free_of_topic = rest <= {
            "sieht",
            "schaut",
            "mein",
            "meine",
            "tag",
            "woche",
            "wochenende",
        }
        return replace(asked(words), target=None) if is_free_of_topic else None
    has_plans = has(found.rest, "plans") and keys & {"steht", "liegt", "habe", "haben", "ansteht"}
    has_time = found.times and (
        has(words, "subjects") or has(found.rest, "plans") or keys & {"ist"}
    )
    if not rest and (has_plans or has_time or is_named):
        return replace(asked(words), target=None)
    if is_named and words[0].key in ("was", "welche", "welchen", *_VERB_FIRST):
        is_statement = words[0].key in _VERB_FIRST and not (
            has(words[1:2], "subjects") or words[0].key.startswith("gibt")
        )
        return None if is_statement or keys & {"soll", "sollte", "kann"} else asked(words)
    return None
