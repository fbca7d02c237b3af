"""Requests without an imperative: headings and continuations."""

from dataclasses import replace

from novaberg_contracts.auftraege import Agent
from novaberg_german.meaning.orders.entries import entered, entry, removed
from novaberg_german.meaning.orders.lists import Container, elements, find_container
from novaberg_german.meaning.orders.notes import created, is_pointer, note
from novaberg_german.meaning.orders.reminders import timed
from novaberg_german.meaning.orders.request import Request
from novaberg_german.meaning.orders.schedule import take_apart, time_alone
from novaberg_german.meaning.orders.words import (
    Words,
    find,
    has,
    keys_of,
    phrase_at,
    trimmed,
    verbatim,
)

_AROUND_THINGS = ("lacking", "spare", "inward", "outward", "subjects", "fillers")
_MORE = {"und", "noch", "ausserdem"}
_LONGEST_THING = 4


def read_heading(words: Words) -> list[Request]:
    """ "Neue Notiz: …", "Termin: morgen 9 Uhr …", "Senf auf die Einkaufsliste"."""
    need = phrase_at(words, "need")
    colon = find(words, ":")
    head, dictated = words[need:colon], words[colon + 1 :] if colon else ()
    if unneeded := _unneeded(words):
        return [unneeded]
    if not head or has(head, "subjects", "questions") or words[-1].key == "?":
        return []
    if forget := phrase_at(words, "dont_forget"):
        found = entered(words[forget:], reminder=True)
        return [replace(request, yields=True) for request in found if request.zeitausdruck]
    if has(head, "negations"):
        return []
    if need and (has(head[:3], "reminders") or {"erinnert", "werden"} <= keys_of(head)):
        wished = [word for word in words[need:] if word.key not in ("erinnert", "werden")]
        return entered(wished, reminder=True)
    if box := find_container(head):
        request = _note_heading(box, head, dictated, is_needed=bool(need))
        return [request] if request else []
    is_titled = has(trimmed(head, "new", "articles", "possessives")[:1], "entries", "calendars")
    if is_titled and _can_go(head):
        return [replace(removed(trimmed(head)[:-2], ()), ausdruck="kann weg")]
    is_marked = colon or has(head[:1], "new", "reminders")
    is_filed = any(
        w.key == "in" and has(head[n + 1 : n + 3], "calendars") for n, w in enumerate(head)
    )
    if ((is_titled and is_marked) or is_filed) and not need and not has(head, "finite"):
        return timed(words, ()) if has(head[:2], "reminders") else entered(words)
    return []


def _unneeded(words: Words) -> Request | None:
    """ "Die Erinnerung für morgen brauche ich nicht mehr"."""
    said = trimmed(words)
    named = said[:-4]
    if not named or not phrase_at(said, "unneeded", len(named)) or find(named, ",") is not None:
        return None
    return replace(removed(named, ()), ausdruck="brauchen") if has(named[:2], "entries") else None


def _can_go(words: Words) -> bool:
    last = trimmed(words)[-2:]
    return len(last) == 2 and last[0].among("spare") and last[1].among("outward")


def _note_heading(box: Container, head: Words, dictated: Words, is_needed: bool) -> Request | None:
    rest = [*head[: box.start], *head[box.end :]]
    if box.preposition is None:
        if box.start == 0 and _can_go(head):
            return note("delete", target=box.name, ausdruck="kann weg")
        if box.start == 0 and keys_of(rest[:1]) == {"soll"} and trimmed(rest)[-1].key == "heissen":
            name = verbatim(trimmed(trimmed(rest)[1:-1]))
            return note("rename", target=box.name, name=name or None)
        is_order = dictated or (box.is_new and (is_needed or has(head, "new")))
        if box.start == 0 and is_order and not has(rest, "finite"):
            return created(box, dictated or trimmed(rest, "prepositions"))
        return None
    is_on_one_side = box.start == 0 or not trimmed(head[box.end :], *_AROUND_THINGS)
    things = dictated or [word for word in rest if not word.among(*_AROUND_THINGS)]
    if box.start and keys_of(trimmed(head[: box.start])[-1:]) & {"alle", "leer", "aus"}:
        # "Der Senf ist alle, bitte auf die Liste"
        things = things[: find(things, "ist", "sind")]
    if not is_on_one_side or not trimmed(things) or has(things, "finite") or is_pointer(things):
        return None
    if box.preposition.among("off"):
        request = note("remove_content", target=box.name, elemente=elements(things))
        return replace(request, doubtful=True, beilaeufig=True)
    # "Auf die Liste" is where something should go, "auf der Liste" where it is.
    is_there = keys_of(head[box.start : box.head]) & {"der", "meiner", "dem", "meinem", "im"}
    if is_there and not has(head, "lacking"):
        return None
    return note("add_content", target=box.name, elemente=elements(things))


def read_continuation(words: Words, agent: Agent | None, previous: str | None) -> Request | None:
    """Goes on with what the previous exchange handled, by the action `previous`."""
    if agent == "notizen":
        return _more_of_the_list(words)
    if agent == "timeline" and _can_go(words) and is_pointer(trimmed(words, "openers")[:-2]):
        return entry("delete", ausdruck="kann weg")
    if agent == "timeline" and (meant := _meant_time(words)):
        return entry("reschedule", zeitausdruck=meant, continues=True)
    time = time_alone(verbatim(words)) if agent == "timeline" else None
    if time is None and previous == "create" and agent == "timeline" and words[0].key == "und":
        (more, *_) = entered(words[1:])
        is_entry = (
            more.name and more.zeitausdruck and not has(words, "subjects", "finite", "questions")
        )
        return replace(more, continues=True) if is_entry and words[-1].key != "?" else None
    if time is None or has(words, "subjects"):
        return None
    if previous == "read":
        return entry("read", zeitausdruck=time) if keys_of(words) & {"und", "?"} else None
    corrects = keys_of(words) & {"doch", "lieber", "nee", "nein", "besser", "sorry", "mach", "erst"}
    return entry("reschedule", zeitausdruck=time, continues=True) if corrects else None


def _meant_time(words: Words) -> str | None:
    """ "Nicht um neun, sondern um zehn", "ich meinte Freitag"."""
    if (sondern := find(words, "sondern")) and time_alone(
        verbatim(trimmed(words[:sondern], "openers", "negations"))
    ):
        return time_alone(verbatim(words[sondern + 1 :]))
    rest = [word for word in words if word.key not in ("meinte", "meine", "gemeint")]
    return time_alone(verbatim(rest)) if len(rest) < len(words) else None


def _more_of_the_list(words: Words) -> Request | None:
    keys = keys_of(words)
    if "was" in keys and keys & {"steht", "ist"} and keys & {"drauf", "drin"}:
        return note("read", target="Liste")
    if swap := _swapped(trimmed(words, "openers")):
        return swap
    is_needed = bool(keys & {"brauche", "brauchen", "brauch"})
    is_unneeded = (is_needed and "nicht" in keys and not has(words[:1], "subjects")) or {
        "doch",
        "keine",
    } <= keys
    idle = {"nicht", "mehr", "keine"} if is_unneeded else {"vergessen"}
    if [word.key for word in trimmed(words)[-2:]] == ["nicht", "vergessen"]:
        idle = {"nicht", "vergessen"}
    things = [word for word in words if not word.among(*_AROUND_THINGS) and word.key not in idle]
    things = trimmed(things, "openers")
    found = elements(things)
    is_talk = has(things, "finite", "questions", "negations", "persons", "small_talk")
    if (
        not found
        or is_talk
        or things[0].among("prepositions")
        or is_pointer(things)
        or keys & {"du", "dir", "mir", "?"}
    ):
        return None
    if any(len(one.split()) > _LONGEST_THING for one in found) or take_apart(things).times:
        return None
    if is_unneeded or (has(words, "outward") and not has(words, "subjects")):
        return note("remove_content", elemente=found, continues=True, beilaeufig=True)
    is_more = keys_of(words[: words.index(things[0])]) & _MORE or {"auch", "noch"} <= keys
    is_goods = all(word.among("goods") or word.key in (",", "und") for word in things)
    is_lacking = keys & {"fehlt", "fehlen"} or has(words, "inward")
    is_bare = not has(words, "subjects", "finite") and not has(things, "possessives")
    if (
        is_lacking
        or (is_needed and (is_more or keys & {"auch", "noch"}))
        or (is_bare and (is_more or is_goods))
    ):
        return note("add_content", elemente=found, continues=True)
    return None


def _swapped(words: Words) -> Request | None:
    """ "Statt Butter lieber Margarine"."""
    middle = find(words, "lieber", "bitte", "besser")
    if not middle or words[0].key not in ("statt", "anstatt") or has(words, "subjects", "finite"):
        return None
    old, new = (verbatim(trimmed(part, "articles")) for part in (words[1:middle], words[middle:]))
    return note("update", statt=old, text=new, beilaeufig=True) if old and new else None
