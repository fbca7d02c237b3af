"""Orders that name what is to stay: "streich alles außer Brot"."""

from dataclasses import replace
from itertools import takewhile

from novaberg_german.meaning.orders.changes import cancelled
from novaberg_german.meaning.orders.containers import elements, find_container
from novaberg_german.meaning.orders.notes import note
from novaberg_german.meaning.orders.parts import Part
from novaberg_german.meaning.orders.request import Request
from novaberg_german.meaning.orders.titles import title
from novaberg_german.meaning.orders.verbs import IMPERATIVES, INFINITIVES
from novaberg_german.meaning.orders.words import (
    Word,
    Words,
    after_exception,
    has,
    keys_of,
    spanned,
    trimmed,
    verbatim,
)

_NO_THING = ("finite", "subjects", "polite", "outward", "obtained", "everything", "off")


def cancelled_but(part: Part) -> Request | None:
    """She calls off one entry at a time, so she asks, and never aims at the one that is spared."""
    place = after_exception(part.words)
    if place is None or not spanned(part.words[place:], "title", "item", "time"):
        return None
    before = replace(part, words=part.words[:place], command=None)
    titles = spanned(before.words, "title")
    request = replace(cancelled(before)[0], target=title(titles[0]) if titles else None)
    return replace(request, beilaeufig=part.command is None, doubtful=True)


def all_but(part: Part) -> Request | None:
    """Empties a list except for the things named. Without any, she asks what goes."""
    words, place = part.words, after_exception(part.words)
    if place is None or part.act not in ("add", "strike", "note", "cancel"):
        return None
    box, empties = find_container(words), bool(keys_of(words) & {"leer", "leere", "leeren"})
    goes = part.act == "strike" or part.sense == "remove" or has(words, "outward")
    is_of_list = box or part.act == "strike"
    if not (is_of_list and (empties or (goes and has(words, "everything")))):
        return None
    target = box.name if box else next(map(verbatim, spanned(words, "list")), None)
    things = elements(_things(words[place : box.start if box and box.start >= place else None]))
    return note("clear_content" if things else "remove_content", target=target, elemente=things)


def _things(words: Words) -> Words:
    def is_thing(word: Word) -> bool:
        is_verb = word.key in IMPERATIVES or word.key in INFINITIVES
        return not (is_verb or word.among(*_NO_THING) or word.key in (".", "!", "?"))

    return trimmed(list(takewhile(is_thing, words)))
