"""Enumerations, and the phrase that names a note."""

from collections.abc import Sequence
from dataclasses import dataclass

from novaberg_german.meaning.orders.lexicon import WORDS
from novaberg_german.meaning.orders.words import (
    QUOTED,
    Word,
    Words,
    content,
    find,
    has,
    split_at,
    trimmed,
    verbatim,
    words_of,
)

_SEPARATORS = (",", ";", "\n", "und", "sowie", "plus", "•")
_ENDS_NAME = (
    "prepositions",
    "fillers",
    "finite",
    "subjects",
    "inward",
    "outward",
    "negations",
    "polite",
    "written",
)
_LONGEST_NAME = 4
_LONGEST_ELEMENT = 5


@dataclass(frozen=True)
class Container:
    """ "auf meine Packliste für Rom": where it stands, and the name in it."""

    start: int
    head: int
    end: int
    preposition: Word | None
    name: str
    is_list: bool
    is_new: bool
    is_plural: bool


def is_note_head(word: Word) -> bool:
    return word.key.endswith(tuple(WORDS["note_heads"])) and not word.among("other_lists")


def find_container(words: Words) -> Container | None:
    """The note that a preposition points at, or else the first one named."""
    heads = (n for n, word in enumerate(words) if is_note_head(word))
    found = [_container(words, head) for head in heads]
    return next((c for c in found if c.preposition), found[0]) if found else None


def _container(words: Words, head: int) -> Container:
    first = head
    stops = ("articles", "possessives", "everything", *_ENDS_NAME)
    while first and head - first < 3 and not words[first - 1].among(*stops):
        before_it = words[first - 1]
        if before_it.is_mark or before_it.among("questions", "openers") or before_it.is_in("item"):
            break
        first -= 1
    start = first - has(words[max(first - 1, 0) : first], "articles", "possessives")
    preposition = words[start - 1] if start and words[start - 1].among("onto", "off") else None
    before = [word for word in words[first : head + 1] if not word.among("new", "whole")]
    end, after = _name_after(words, head)
    if after and after[0].key != "fuer" and len(before) == 1 and before[0].among("note_heads"):
        name = content(trimmed(after, "naming", "articles", "prepositions"))
    else:
        name = verbatim([*before, *after])
    key = words[head].key
    return Container(
        start - bool(preposition),
        head,
        end,
        preposition,
        name,
        is_list=key.endswith(tuple(WORDS["list_heads"])),
        is_new=has(words[start:head], "new") or words[start].key in ("ein", "eine", "einen"),
        is_plural=key.endswith(("listen", "notizen", "entwuerfe")),
    )


def _name_after(words: Words, head: int) -> tuple[int, Words]:
    place = head + 1
    named = next(
        (n for n in range(place, min(place + 3, len(words))) if words[n].among("naming")), 0
    )
    if named:
        place = named + 1
    elif words[place:] and words[place].key in ("fuer", "fuers", "zum", "zur", "ueber"):
        place += 1 + has(words[place + 1 : place + 2], "articles", "possessives")
    elif not words[head].among("note_heads") and find(words[place : place + 1], QUOTED) is None:
        return place, ()
    end = place
    while end < min(len(words), place + _LONGEST_NAME):
        word = words[end]
        is_content = word.is_in("item", "old", "new") and end > place
        if word.is_mark or word.key == "und" or word.among(*_ENDS_NAME) or is_content:
            break
        end += 1
    return (end, words[head + 1 : end]) if end > place else (head + 1, ())


def elements(words: Words) -> tuple[str, ...]:
    # "Nimm Senf mit auf die Liste"
    words = words[:-1] if words and words[-1].key == "mit" else words
    parts = (trimmed(part, "articles", "whole") for part in split_at(words, *_SEPARATORS))
    found: list[str] = []
    for part in filter(None, parts):
        if all(word.among("goods") for word in part):
            found += [word.text for word in part]
        else:
            found.append(content(part))
    return with_their_times(found)


def with_their_times(things: Sequence[str]) -> tuple[str, ...]:
    """ "Morgens" and "abends" are no things, but say when to take the one before."""
    joined: list[str] = []
    for thing in things:
        if joined and thing.lower() in WORDS["times_of_day"]:
            is_second = has(words_of(joined[-1])[-1:], "times_of_day")
            joined[-1] += f" und {thing}" if is_second else f" {thing}"
        else:
            joined.append(thing)
    return tuple(joined)


def split_elements(text: str) -> tuple[str, ...]:
    return elements(words_of(text))


def enumeration(text: str) -> tuple[str, ...]:
    """The things that a message lists, if that is all it does: "Ich brauche A, B und C"."""
    words = trimmed(words_of(text), "openers")
    if words and words[-1].among("lead_ins"):
        words = trimmed(words[:-1], "subjects", "finite")
    lead_ins = [n for n, word in enumerate(words) if word.key == ":" or word.among("lead_ins")]
    if lead_ins and find(words[: lead_ins[-1]], ",") is None:
        words = trimmed(words[lead_ins[-1] + 1 :], "subjects")
    found = elements(words)
    is_prose = has(words, "finite", "subjects") or find(words, ".", "!", "?") is not None
    if len(found) < 2 or is_prose or any(len(e.split()) > _LONGEST_ELEMENT for e in found):
        return ()
    return found
