"""Orders and news about a calendar entry that exists."""

from dataclasses import replace
from itertools import takewhile
from typing import Literal

from novaberg_german.meaning.orders.commands import Command
from novaberg_german.meaning.orders.entries import entry
from novaberg_german.meaning.orders.moments import completes, one_time, phrase_of
from novaberg_german.meaning.orders.parts import Part
from novaberg_german.meaning.orders.request import Request
from novaberg_german.meaning.orders.titles import guessed_title, name_of, title
from novaberg_german.meaning.orders.words import (
    Words,
    dictation,
    find,
    has,
    keys_of,
    spanned,
    split_at,
    trimmed,
    untagged,
    verbatim,
    without_phrases,
)


def _aimed(action: str, part: Part, words: Words, old: str | None) -> Request:
    """The entry is named by its title, its person, its date or a pointer."""
    said = untagged(part.words)
    is_from_now = len(without_phrases(part.words, "from_now")) < len(part.words)
    is_for_all = is_from_now or has(said, "series") or "immer" in keys_of(part.words)
    umfang: Literal["einzeln", "serie"] | None = None
    if has(said, "once"):
        umfang = "einzeln"
    elif phrase_of(old).recurs or (is_for_all and not phrase_of(old).has_date):
        umfang = "serie"
    is_news = not (part.command and part.command.is_plain) and "bitte" not in keys_of(said)
    # "Streich heute den Flur" may be a report with "ich" left out.
    is_news = is_news or (part.sense == "remove" and bool(spanned(words[:1], "time")))
    titles, people = spanned(words, "title"), spanned(words, "person")
    # What leads up to the order may name something else: "Die Praxis rief an, verschieb …".
    objects = _object_of(part.command) if part.command else ()
    if any(each[0] in objects for each in (*titles, *people)):
        titles, people = ([s for s in spans if s[0] in objects] for spans in (titles, people))
    dated = [w for clause in split_at(words, ",") if spanned(clause, "time", "old") for w in clause]
    titles = [each for each in titles if each[0] in dated] or titles
    if titles or people:
        target = title(titles[0]) if titles else name_of(people[0])
    else:
        target = None if is_news else guessed_title(words)
    return entry(action, target=target, target_zeit=old, umfang=umfang, beilaeufig=is_news)


def _object_of(command: Command) -> Words:
    """What follows the verb at once, with its article."""
    after = [word for word in command.body if word.start > command.start]
    lead = list(takewhile(lambda word: word.among("fillers", "articles", "possessives"), after))
    return after[: len(lead) + 1]


def cancelled(part: Part) -> list[Request]:
    is_deleted = part.sense in ("remove", "put", "forget", "enter", "clear")
    abgesagt = not is_deleted or has(part.words, "called_off")
    titles = spanned(part.rest, "title")
    each = titles if len(titles) > 1 else [part.rest]
    time = one_time(part.words)
    return [replace(_aimed("delete", part, words, time), abgesagt=abgesagt) for words in each]


def unreminded(part: Part) -> list[Request]:
    """ "Lösch die Erinnerung an …" means an entry if there is one, and otherwise her memory."""
    said = untagged(part.words)
    is_hers = any(word.key.startswith("dein") or word.key == "aus" for word in said)
    is_reminder = any(word.key.endswith("erinnerung") for word in part.words)
    is_named = is_reminder and spanned(part.words, "title")
    if part.sense != "remove" or is_hers or not is_named:
        return []
    # The entry is not called "Sonntagserinnerung".
    rest = [w for w in part.words if not w.key.endswith("erinnerung")]
    command = part.command and replace(
        part.command, body=[w for w in part.command.body if w in rest]
    )
    return [
        replace(r, beilaeufig=True) for r in cancelled(replace(part, words=rest, command=command))
    ]


def moved(part: Part) -> Request | None:
    # "Ab jetzt immer" says how many occurrences move, and not to which day.
    words = without_phrases(without_phrases(_without_reason(part), "same_time"), "from_now")
    old, new = one_time([word for word in words if word.is_in("old")]), ""
    for time in map(verbatim, spanned([word for word in words if word.key != "immer"], "time")):
        if new and (time.lower().startswith("auf") or not completes(new, time)):
            old, new = old or new, ""
        new = f"{new} {time}".strip()
    if phrase_of(new).duration and not (phrase_of(new).has_date or phrase_of(new).has_time):
        new = f"um {new}"
    request = _aimed("reschedule", part, part.rest, old)
    earlier = part.sense == "advance" or has(untagged(part.words), "brought_forward")
    is_open = not new or phrase_of(new).vague
    if is_open and find(part.words, "ich") is not None and request.beilaeufig:
        return None  # The user's own task: "Ich muss noch den Termin verschieben."
    return replace(request, zeitausdruck=new or None, vorziehen=earlier)


def _without_reason(part: Part) -> Words:
    """In "schieb das auf Montag, am 11. hab ich Dienst", the second day is not the entry's."""
    if part.command is None or not part.command.is_plain:
        return part.words
    clauses = list(split_at(part.words, ","))
    for number, clause in enumerate(clauses[1:], 1):
        has_goal = any(find(c, "auf") is not None and spanned(c, "time") for c in clauses[:number])
        is_remark = has(clause, "subjects") and not has(clause, "second_thoughts", "correcting")
        if has_goal and is_remark:
            return part.words[: part.words.index(clause[0]) - 1]
    return part.words


def edited(part: Part) -> Request | None:
    """A new title or further details, which the tagger has no act for."""
    if part.command is None:
        return None
    body, details = part.command.body, dictation(part.command.dictated)
    if part.sense in ("add", "append") or part.command.verb.particle == "dazu":
        is_about = keys_of(trimmed(body)[:1]) & {"bei", "beim", "zum", "zu"} or not trimmed(body)
        target = guessed_title(body)
        return entry("update", target=target, text=details) if details and is_about else None
    middle = find(body, "in", "zu", "auf", "lieber")
    if part.sense not in ("rename", "call", "change") or not middle or one_time(body[middle:]):
        return None
    name = title(body[middle + 1 :])
    request = entry("update", target=guessed_title(body[:middle]), target_zeit=one_time(body))
    return replace(request, name=name) if name else None


def joined(earlier: Request, later: Request) -> Request | None:
    """One change that was told in two segments."""
    name = later.target or later.name
    if earlier.action not in ("delete", "reschedule") or later.event_type == "erinnerung":
        return None
    if name and earlier.target and name != earlier.target:
        return None
    is_firm = not (earlier.beilaeufig and (later.beilaeufig or later.offered))
    both = replace(earlier, end=later.end, target=earlier.target or name, beilaeufig=not is_firm)
    both = replace(both, ausdruck=later.ausdruck or earlier.ausdruck)
    if later.zeitausdruck and not earlier.zeitausdruck and not (name and not earlier.target):
        old = earlier.target_zeit or later.target_zeit
        new = replace(both, action="reschedule", zeitausdruck=later.zeitausdruck, target_zeit=old)
        return replace(new, abgesagt=False)
    is_bare = not (later.zeitausdruck or later.target_zeit or later.action in ("create", "read"))
    return both if is_bare and not (name and earlier.action != later.action) else None
