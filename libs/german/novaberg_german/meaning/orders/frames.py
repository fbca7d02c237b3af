"""Word orders and turns of phrase that say what a plain imperative says."""

from dataclasses import replace

from novaberg_german.meaning.orders.forms import IMPERATIVES, WITH_DU, Verb
from novaberg_german.meaning.orders.words import Word, Words, find, has, keys_of, phrase_at

_LONGEST_FOREFIELD = 8


def polite_frame(words: Words) -> int:
    """The length of "kannst du", "denk dran," or "es wäre nett, wenn du", or 0."""
    length = phrase_at(words, "polite")
    condition = find(words[:6], "wenn")
    if condition and keys_of(words[:2]) & {"waere", "waer"}:
        length = (condition + 2) * bool(keys_of(words[condition + 1 :][:1]) & {"du", "sie"})
    return length + (length > 0 and find(words[length : length + 1], ",") is not None)


def is_imperative(words: Words) -> bool:
    """ "Pfeffer" and "Block" are verbs only before what could not follow a noun."""
    is_verb = has(words[1:2], "articles", "possessives", "fillers") or any(
        word.timed for word in words[1:2]
    )
    return words[0].key in IMPERATIVES and (is_verb or not words[0].among("noun_like"))


def is_time_only(words: Words) -> bool:
    return bool(words) and all(word.timed or word.among("fillers") for word in words)


def fronted(words: Words) -> tuple[str, list[Word], Word] | None:
    """ "Am Freitag erinnerst du mich …": the verb, all that it governs, and the verb's word."""
    for place, word in enumerate(words[1:_LONGEST_FOREFIELD], start=1):
        front, rest = words[:place], words[place + 1 :]
        if word.key in WITH_DU and keys_of(rest[:1]) == {"du"}:
            base, rest = WITH_DU[word.key], rest[1:]
            is_reminder = is_time_only(front) and Verb("", base).sense in ("remind", "alert")
            if has(front, "questions") or not (is_reminder or "bitte" in keys_of(rest)):
                return None
        elif word.key in IMPERATIVES and is_time_only(front):
            base = IMPERATIVES[word.key]
            if not keys_of(rest[:1]) & {"mich", "mir", "bitte", "mal"} or has(rest[:1], "subjects"):
                return None
        else:
            continue
        pronouns = next((n for n, w in enumerate(rest) if not w.among("persons", "fillers")), 0)
        moved = [replace(front[0], gap=" "), *front[1:]]
        return base, [*rest[:pronouns], *moved, *rest[pronouns:]], words[-1]
    return None
