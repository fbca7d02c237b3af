"""News that changes an entry, if there is one of that name."""

from dataclasses import replace

from novaberg_german.meaning.orders.entries import entry, moved, removed
from novaberg_german.meaning.orders.request import Request
from novaberg_german.meaning.orders.schedule import take_apart, time_alone, title
from novaberg_german.meaning.orders.words import (
    Words,
    find,
    has,
    keys_of,
    verbatim,
    without_phrases,
)

_MOVED = ("verschoben", "verlegt", "vorgezogen", "vorverlegt", "verschiebt")


def read_news(words: Words) -> Request | None:
    """ "Yoga fällt morgen aus", "Der Zahnarzt wurde auf Freitag verlegt"."""
    keys = keys_of(words)
    if keys & {"?", "wenn", "falls", "ob", "vielleicht", "hoffentlich"} or has(words, "subjects"):
        return None
    words = words if "sondern" in keys else words[: find(words, ",")]
    if (sondern := find(words, "sondern")) and (wrong := find(words[:sondern], "nicht")):
        time = time_alone(verbatim(words[sondern + 1 :]))
        request = entry(
            "reschedule", target=title(take_apart(words[:wrong]).rest), zeitausdruck=time
        )
        return replace(request, beilaeufig=True, yields=True) if time and request.target else None
    verbs = ("faellt", "aus", "findet", "sich", "worden", "leider", "doch", *_MOVED)
    plain = without_phrases(words, "off")
    said = [word for word in plain if word.key not in verbs and not word.among("finite")]
    if has(said, "negations"):
        return None
    if {"faellt", "aus"} <= keys or len(plain) < len(words):
        request = removed(said, (), abgesagt=True)
    elif keys & set(_MOVED):
        request = moved(said, (), vorziehen=bool(keys & {"vorgezogen", "vorverlegt"}))
    elif keys & {"ist", "findet"} and keys & {"jetzt", "doch", "nun"} and take_apart(words).times:
        said = [w for w in said[: find(said, "statt")] if w.key not in ("jetzt", "nun", "erst")]
        found = take_apart(said)
        request = entry("reschedule", target=title(found.rest), zeitausdruck=found.time)
    else:
        return None
    return replace(request, beilaeufig=True, yields=True) if request.target else None
