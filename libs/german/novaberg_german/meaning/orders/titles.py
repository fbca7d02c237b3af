"""Titles as a person would write them."""

import re
from dataclasses import replace

from novaberg_contracts.timeline import EntryType
from novaberg_german.meaning.orders.lexicon import WORDS
from novaberg_german.meaning.orders.nouns import with_capitals
from novaberg_german.meaning.orders.verbs import INFINITIVES
from novaberg_german.meaning.orders.words import (
    Words,
    capitalised,
    content,
    find,
    has,
    is_pointer,
    keys_of,
    spanned,
    split_at,
    trimmed,
    verbatim,
)

_NO_TITLE = (
    *("articles", "possessives", "new", "subjects", "finite", "persons", "whole", "openers"),
    *("naming", "calendars", "time_rests", "scope", "shifts", "places"),
)
_IDLE = ("polite", "fillers", "regional_particles")
_LONGEST_GUESS = 6
_LONGEST_CLAUSE = 10
_WITH_ZU = re.compile(rf"\b({'|'.join(WORDS['particles'])}|zurück)zu(?=\w{{2,}}n\b)")
_ZU = re.compile(r"\bzu (?=[a-zäöüß]+n(?:$| und\b))")
_WEAK_NOUN = re.compile(r"^(\w+(?:olog|päd)e)n$")


def title(words: Words, before: Words = ()) -> str | None:
    """`before` holds the words that lead up to it, which show whether it ends in a finite verb."""
    if (calendar := next((n for n, w in enumerate(words) if w.among("calendars")), 0)) > 1:
        words = (
            _without_lead_in(words[:calendar]) if has(words[:calendar], "prepositions") else words
        )
    if _opens_clause([*before[-1:], *words[:1]]):
        words, before = words[1:], [*before, words[0]]
    reason = find(words, "wegen")
    if reason and _opens_clause(before) and words[reason - 1].text.islower():
        # "… dass ich die Bank anrufe wegen dem Kredit"
        task = title(words[:reason], before)
        return task and f"{task} {verbatim(words[reason:])}"
    kept = trimmed(words, *_NO_TITLE, "governing")
    if (
        kept
        and kept[0].among("entries")
        and find(kept[1:2], "mit") is None
        and kept[-1].key not in INFINITIVES
        and not _opens_clause(before)
    ):
        kept = trimmed(kept[1:], *_NO_TITLE, "governing")
    if keys_of(before[-1:]) == {"mit"} and has(kept[1:], "prepositions"):
        kept = [before[-1], *words]  # "Mit Papa zum Arzt"
    is_finite = bool(kept) and not kept[-1].among("finite") and _opens_clause(before)
    if has(kept[1:2], "subjects"):  # "Helf ich Ida beim Umzug"
        kept, is_finite = [*kept[2:], replace(kept[0], gap=" ", text=kept[0].text.lower())], True
    while kept and kept[-1].among("finite", "prepositions", "articles", "subjects", "entries"):
        kept = trimmed(kept[:-1])
    if is_pointer(kept):
        return None
    said = _WEAK_NOUN.sub(r"\1", _ZU.sub("", _WITH_ZU.sub(r"\1", content(kept))))
    if is_finite and kept[-1].text.islower() and not said.endswith("n"):
        said = said.removesuffix("e") + ("n" if re.search(r"[^ie]e[lr]e?$", said) else "en")
    return capitalised(with_capitals(said))


def _opens_clause(before: Words) -> bool:
    place = find(before, "dass", "das", "damit")
    return place is not None and find(before[place : place + 2], "ich", "i") is not None


def guessed_title(rest: Words) -> str | None:
    """Where the tagger marks none: what is left of an order without its verb and its times."""
    left = [w for w in rest if not w.is_in("time", "old") and not w.among(*_IDLE)]
    if (
        calendar := next((n for n, w in enumerate(left) if w.among("calendars")), None)
    ) is not None:
        left = [*_without_lead_in(left[:calendar]), *left[calendar + 1 :]]
    if (clause := find(left, "dass")) is not None and _opens_clause(left[clause:]):
        said = left[clause + 2 :]
        said = said[: find(said, ",", ".", "weil", "sonst", "bevor", "damit")]
        if len(said) <= _LONGEST_CLAUSE and not has(said, "negations"):
            return title(said, left[clause : clause + 2])
    start = find(left, "dass", "daran", ":")
    before, left = ((), left) if start is None else (left[start:], left[start + 1 :] or left)
    left = trimmed(left, *_NO_TITLE, "pointers", "entries", "alarms", "governing")
    is_prose = len(left) > _LONGEST_GUESS or has(left[:-1], "finite", "subjects", "negations")
    return None if is_prose else title(left[: find(left, ",")], before)


def _without_lead_in(words: Words) -> Words:
    while words and words[-1].among("articles", "possessives", "prepositions"):
        words = words[:-1]
    return words


def with_people(name: str | None, words: Words) -> tuple[str | None, tuple[str, ...]]:
    """The title with whoever takes part, "Kino mit Ada", and their names."""
    people: list[str] = []
    for person in spanned(words, "person"):
        who, lead = name_of(person), words[: words.index(person[0])][-1:]
        if lead and (lead[0].key in ("mit", "bei") or (people and lead[0].key == "und")):
            said = with_capitals(verbatim(person))
            name = f"{name or 'Termin'} {lead[0].key} {said}"
        elif _is_apart(person, words) and not has(lead, "purposes"):
            continue
        elif name and (not lead or lead[0].key == "fuer" or not lead[0].among("prepositions")):
            name = f"{name} ({who})"
        people.append(who)
    if not people and (companion := re.search(r" mit ([A-ZÄÖÜ]\w+)$", name or "")):
        people.append(companion[1])
    return name, tuple(people)


def _is_apart(person: Words, words: Words) -> bool:
    """Whoever is named in an aside takes no part."""
    clause = next(clause for clause in split_at(words, ",") if person[0] in clause)
    is_other = bool(spanned(words, "title")) and not spanned(clause, "title", "time")
    return is_other and len(clause) > len(person) + 1


def name_of(person: Words) -> str:
    said = trimmed(person, "articles", "possessives") or person
    return " ".join(capitalised(word.text) for word in said)


def birthday_title(words: Words, name: str | None) -> tuple[str, tuple[str, ...]]:
    """One wording, however it was ordered, and the person."""
    named = next(iter(spanned(words, "person")), None) or [
        word for word in words if word.is_in("title") and not word.among("birthdays")
    ]
    who = name_of(trimmed(named, "prepositions", "pointers", "subjects", "finite"))
    if not who or has(named[-1:], "possessives"):
        is_own = find(words, "mein", "meinen", "ich") is not None
        return "Mein Geburtstag" if is_own else name or "Geburtstag", ()
    if has(words[words.index(named[-1]) + 1 :][:1], "birthdays") and who.endswith(("s", "'", "’")):
        return f"{who} Geburtstag", ()
    return f"Geburtstag {who}" if has(named, "possessives") else f"Geburtstag von {who}", (who,)


def type_of(words: Words) -> EntryType | None:
    if has(words, "birthdays"):
        return "geburtstag"
    if has(words, "anniversaries"):
        return "jahrestag"
    is_due = has(words, "deadlines") or any(w.key.endswith(("frist", "abgabe")) for w in words)
    return "deadline" if is_due else None
