"""What an order takes from the segments beside it, and from earlier messages."""

from collections.abc import Sequence
from dataclasses import replace

from novaberg_contracts.auftraege import Agent
from novaberg_contracts.segments import TELLING
from novaberg_german.meaning.orders.containers import elements, enumeration, find_container
from novaberg_german.meaning.orders.entries import appointments, entry
from novaberg_german.meaning.orders.lists import things_told
from novaberg_german.meaning.orders.moments import on_day_of, one_time, phrase_of, time_alone
from novaberg_german.meaning.orders.notes import note
from novaberg_german.meaning.orders.nouns import with_capitals
from novaberg_german.meaning.orders.parts import Part, parts_of
from novaberg_german.meaning.orders.request import Request
from novaberg_german.meaning.orders.titles import guessed_title, title
from novaberg_german.meaning.orders.words import (
    Words,
    dictation,
    find,
    has,
    keys_of,
    spanned,
    trimmed,
    verbatim,
    words_of,
)
from novaberg_german.text.words import content_words

_LONGEST_FRAGMENT = 8
_REACH = 2


def with_plans_entered(parts: Sequence[Part]) -> list[Part]:
    """Order words hold for the dates beside them, and without any, a date is only a plan."""
    has_order = any(_has_order_words(part) for part in parts)
    is_general = any(_has_order_words(part) and not spanned(part.words, "title") for part in parts)
    result = list(parts)
    for number, part in enumerate(parts):
        beside = parts[max(number - 1, 0) : number + 2]
        is_dated = part.act == "plan" or (part.act == "tell" and "birthday" in part.segment.marks)
        if is_dated and (is_general or (part.act == "plan" and any(map(_has_order_words, beside)))):
            result[number] = replace(part, act="enter", command=None)
        elif _jots(part) and any(_is_date_for(part, each) for each in parts):
            result[number] = replace(part, act="enter", words=part.words[:1])
        elif part.act == "enter" and not has_order and part.is_unsure:
            result[number] = replace(part, act="plan")
    return result


def _is_date_for(order: Part, part: Part) -> bool:
    is_entered = part.act == "enter" and one_time(part.words) and not one_time(order.words)
    return part.act == "plan" or bool(is_entered)


def _jots(part: Part) -> bool:
    """ "Schreib das auf" and "bitte festhalten:" take a date to the calendar."""
    is_bare = not find_container(part.words) and not spanned(part.words, "item", "title")
    return (
        part.sense == "jot"
        and is_bare
        and not dictation(part.command.dictated if part.command else ())
    )


def _has_order_words(part: Part) -> bool:
    is_worded = part.command or has(part.words, "calendars", "entries", "polite")
    return _jots(part) or part.act == "keep" or (part.act == "enter" and bool(is_worded))


def filled_from(request: Request, parts: Sequence[Part], earlier: Sequence[str]) -> Request:
    """ "Trag das ein" and "schreib das auf" point at what was told, here or just before."""
    is_dated = request.agent == "timeline"
    if is_dated and request.action in ("delete", "reschedule"):
        return _aimed_back(request, parts)
    lacks = not request.name if is_dated else not (request.elemente or request.text)
    if not lacks or request.offered or request.action not in ("create", "add_content"):
        return request
    own = [part for part in parts if request.start <= part.words[0].start < request.end]
    later = [part for part in parts if part.words[0].start >= request.end and part.act in TELLING]
    is_list = any(part.act == "add" for part in own)
    if is_list and later and (things := things_told(later[0])):
        return replace(request, elemente=things, end=later[0].words[-1].end)
    if is_dated and (name := _named_beside(request, parts)):
        return replace(request, name=name)
    if is_dated and (name := _hinted_before(request, parts)):
        return replace(request, name=name, doubtful=True)
    points = any(has(p.words[1:], "pointers") and not has(p.words, "calling") for p in own)
    if not is_dated and not points:
        return request
    told = [part for part in parts if part.act in TELLING and part.words[0].start < request.start]
    for message in () if told else earlier[:_REACH]:
        told = told or [p for p in parts_of(message) if p.act in TELLING or _only_names(p)]
        request = replace(request, points_back=bool(told))
    if not told:
        return request
    if is_dated:
        return _dated_from(request, told)
    text = verbatim(word for part in told for word in part.words)
    things = enumeration(text)
    is_text = not (things or request.target or is_list)
    return replace(request, elemente=things, text=text if is_text else None)


def _named_beside(request: Request, parts: Sequence[Part]) -> str | None:
    """The title in a remark of the same message, or in a "dass ich …" far from its reminder."""
    for part in parts if request.zeitausdruck else ():
        is_clause = [word.key for word in part.words[:2]] == ["dass", "ich"]
        if is_clause and request.event_type == "erinnerung" and part.act in TELLING:
            return guessed_title(part.words)
        if part.act == "chat" and (titles := spanned(part.words, "title")):
            return title(titles[0])
    return None


def _hinted_before(request: Request, parts: Sequence[Part]) -> str | None:
    """The one word that a remark before the order holds: "na schön, dann Kino"."""
    before = [part for part in parts if part.words[0].start < request.start][-1:]
    said = [word for part in before if part.act == "chat" for word in part.words]
    left = [w for w in said if not (w.is_mark or w.among("fillers", "openers", "small_talk"))]
    has_time = bool(request.zeitausdruck)
    is_hint = has_time and len(left) == 1 < len(said) and said[0].key in ("dann", "also", "na")
    return guessed_title(left) if is_hint else None


def _dated_from(request: Request, told: Sequence[Part]) -> Request:
    dated = [part for part in told if one_time(part.words)] or told[-1:]
    said = appointments([replace(part, command=None) for part in dated])[-1]
    time = request.zeitausdruck and on_day_of(request.zeitausdruck, said.zeitausdruck)
    typ = request.event_type if request.event_type != "termin" else said.event_type
    # An order with a time of its own need not be about what was told.
    is_titled = any(spanned(part.words, "title") for part in dated)
    has_own_day = request.points_back and phrase_of(request.zeitausdruck).has_date
    is_guess = bool(time) and (has_own_day or not is_titled)
    filled = replace(request, name=said.name, personen=said.personen, event_type=typ)
    doubtful = request.doubtful or (is_guess and bool(said.name))
    return replace(filled, zeitausdruck=time or said.zeitausdruck, doubtful=doubtful)


def _only_names(part: Part) -> bool:
    return part.act == "add" and not part.command and not find_container(part.words)


def _aimed_back(request: Request, parts: Sequence[Part]) -> Request:
    """ "Das Turnier morgen ist geplatzt. Kannst du löschen." If that finds none, "das" is meant."""
    told = [part for part in parts if part.act in TELLING and part.words[0].start < request.start]
    if request.target or request.target_zeit or not told:
        return request
    named = (w.text for w in told[-1].words if not w.is_in("time") and content_words(w.text))
    guess = replace(request, target=next(named, None), target_zeit=one_time(told[-1].words))
    return replace(guess, alternatives=(request,), doubtful=True)


def preferred_in(text: str) -> str | None:
    """The thing in "nee, lieber Quark"."""
    words = trimmed(words_of(text))
    place = find(words[:4], "lieber", "besser")
    new = trimmed(words[place + 1 :], "articles") if place is not None else ()
    is_talk = has(new, "subjects", "finite", "negations", "prepositions", "pointers")
    thing = with_capitals(verbatim(new))
    return None if is_talk or thing == thing.lower() or time_alone(thing) else thing


def swap_in(text: str) -> tuple[str, str] | None:
    """The old and the new of "B statt A", "statt A lieber B" and "nicht A, sondern B"."""
    words = trimmed(words_of(text), "openers")
    statt, middle = find(words, "statt", "anstatt"), find(words, "sondern", "lieber", "besser")
    if statt:
        old, new = words[statt + 1 :], words[:statt]
    elif middle and (statt == 0 or has(words[:1], "negations")):
        old, new = words[1:middle], words[middle + 1 :]
    else:
        return None
    old, new = (trimmed(side, "articles", "beside_time") for side in (old, new))
    is_talk = len(words) > _LONGEST_FRAGMENT or has(words, "subjects", "finite")
    return (verbatim(old), verbatim(new)) if old and new and not is_talk else None


def follow_up(text: str, last: Agent | None, earlier: Sequence[str]) -> Request | None:
    """A fragment that goes on with the previous exchange, which the tagger does not see."""
    words, swap = words_of(text), swap_in(text)
    if not words or len(text.split()) > _LONGEST_FRAGMENT:
        return None
    if last == "notizen" and not any(part.command for part in parts_of(text)):
        if swap and any(map(_names_its_note, parts_of(text))):
            return None
        if swap:
            return note("update", statt=swap[0], text=swap[1], beilaeufig=True, continues=True)
        return _more_things(words, parts_of(text))
    text = _with_period(text, earlier[0]) if earlier else text
    time = time_alone(swap[1] if swap and time_alone(swap[0]) else text)
    if last != "timeline" or not time:
        return None
    corrects = swap or has(words, "correcting")
    if any(part.act == "agenda" for message in earlier[:_REACH] for part in parts_of(message)):
        asks_on = corrects or keys_of(words) & {"und", "?"}
        return entry("read", zeitausdruck=time) if asks_on else None
    return entry("reschedule", zeitausdruck=time, continues=True) if corrects else None


def _with_period(text: str, before: str) -> str:
    """After a question about a week, "und die nächste?" is a week too."""
    said = [word for word in words_of(text) if not word.is_mark]
    period = next((word.text for word in words_of(before) if word.among("periods")), None)
    return f"{verbatim(said)} {period}" if period and has(said[-1:], "next") else text


def _names_its_note(part: Part) -> bool:
    is_whole = spanned(part.words, "old") and spanned(part.words, "new")
    return bool(is_whole and spanned(part.words, "title", "list"))


def _more_things(words: Words, parts: Sequence[Part]) -> Request | None:
    """ "Und Eier", "Reis fehlt auch noch"."""
    idle = ("fillers", "lacking", "inward", "subjects")
    things = trimmed([word for word in words if not word.among(*idle)], "openers")
    is_more = keys_of(words) & {"und", "noch", "ausserdem"} or has(things, "goods")
    is_talk = (
        has(things, "finite", "questions", "negations", "persons", "small_talk", "polite")
        or has(things[:1], "prepositions", "possessives", "pointers")
        or has(words, "subjects") > has(words, "lacking")
        or any(part.act == "strike" or one_time(part.words) for part in parts)
    )
    if not things or not is_more or is_talk or find(words, "?") or find_container(words):
        return None
    return note("add_content", elemente=elements(things), continues=True)
