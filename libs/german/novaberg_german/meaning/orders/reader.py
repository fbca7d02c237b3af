"""Walks through the segments of a message, and builds a request from each that orders."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from novaberg_contracts.auftraege import Agent
from novaberg_contracts.segments import ASKING, ORDERING, TELLING
from novaberg_german.meaning.orders import changes, entries, exceptions, lists, notes, questions
from novaberg_german.meaning.orders.commands import without_openers
from novaberg_german.meaning.orders.containers import find_container
from novaberg_german.meaning.orders.context import filled_from, follow_up, with_plans_entered
from novaberg_german.meaning.orders.moments import phrase_of
from novaberg_german.meaning.orders.parts import Part, parts_of
from novaberg_german.meaning.orders.persona import read_persona, read_persona_command
from novaberg_german.meaning.orders.request import Request
from novaberg_german.meaning.orders.rules import read_rule, read_rule_command, rule_on_questions
from novaberg_german.meaning.orders.verbs import INFINITIVES
from novaberg_german.meaning.orders.words import (
    Words,
    find,
    has,
    is_pointer,
    keys_of,
    spanned,
    trimmed,
    verbatim,
    words_of,
)
from novaberg_german.text.set_phrases import wish_in


def read_requests(
    text: str, last: Agent | None = None, earlier: Sequence[str] = ()
) -> list[Request]:
    """The requests in `text`, as spoken. Blocking.

    `earlier` holds the user's messages, the latest first, and `last` the agent that took that one.
    """
    if more := follow_up(text, last, earlier):
        return [replace(more, end=len(text))]
    parts, dictated = _up_to_dictation(parts_of(text), words_of(text))
    parts = (
        [replace(p, act=None) if p.act in ("enter", "plan") else p for p in parts]
        if _declines(parts)
        else parts
    )
    found: list[Request] = []
    for act, group in groupby(with_plans_entered(parts), lambda part: part.act):
        run = list(group)
        if act in ("enter", "plan", "remind") and not any(map(_by_rule, run)):
            _add_dated(run, found)
            continue
        for part in run:
            handled = found[-1].agent if found else last
            for request in _read(part, dictated if part.words is parts[-1].words else (), handled):
                _add(request, found)
    found = [request for request in found if not request.offered or _is_worth_offering(request)]
    found = [lists.without_retracted(r, words_of(text)) for r in _without_bare_orders(found, parts)]
    return [filled_from(request, parts, earlier) for request in _with_lists_named(found)]


def _declines(parts: Sequence[Part]) -> bool:
    """ "…, aber nicht eintragen" takes back the only date before it."""
    words = [word for part in parts for word in part.words]
    places = (n for n, word in enumerate(words) if word.among("negations"))
    return any(_declines_at(words, n) for n in places) and len(spanned(words, "title")) <= 1


def _declines_at(words: Words, place: int) -> bool:
    """But "vergiss nicht" orders, and "steht noch nicht im Kalender" gives the reason."""
    before = words[max(place - 3, 0) : place]
    after = trimmed(words[place + 1 : place + 5], "prepositions", "articles")[:1]
    if not after or words[place + 1].is_mark or keys_of(before) & {"vergiss", "steht", "noch"}:
        return False
    verb = INFINITIVES.get(after[0].key)
    is_entry = words[place].key.startswith("kein") and after[0].key.endswith("eintrag")
    is_calendar = has(after, "calendars") and not has(before, "finite")
    return is_entry or is_calendar or (verb is not None and verb.sense in ("enter", "jot"))


def _without_bare_orders(found: list[Request], parts: Sequence[Part]) -> list[Request]:
    """Order words that stand apart from their date ask for no second entry."""
    if not any(_is_appointment(request) and not request.offered for request in found):
        return found
    titles = [word.start for part in parts for word in part.words if word.is_in("title")]
    return [
        request
        for request in found
        if (request.action, request.event_type) != ("create", "termin")
        or request.zeitausdruck
        or any(request.start <= start < request.end for start in titles)
    ]


def _up_to_dictation(parts: list[Part], words: Words) -> tuple[list[Part], Words]:
    """After "Notiere:" all is text, whatever it looks like."""
    for number, part in enumerate(parts):
        colon = find(part.words, ":")
        if colon is None or part.act is None or notes.listed_under(part):
            continue
        box, jots = find_container(part.words[:colon]), part.sense == "jot"
        is_dated = any(each.act in ("plan", "enter") for each in parts[number : number + 2])
        is_change = spanned(part.words, "old") and spanned(part.words, "new") and not jots
        is_note = part.act == "note" or (
            jots and not is_dated and part.act not in ("add", "remind")
        )
        is_note = is_note and (box is not None or find(part.words[:colon], "beim") is None)
        if is_note and not is_change and not (box and box.is_list):
            rest = [word for word in words if word.start >= part.words[colon].start]
            return [*parts[:number], replace(part, act="note")], rest
    return parts, ()


def _add_dated(run: list[Part], found: list[Request]) -> None:
    for request in entries.appointments(run):
        if request.doubtful and not (request.name or request.zeitausdruck or _names_calendar(run)):
            continue  # "Hau rein" is a goodbye.
        about = next((r for r in reversed(found) if _is_appointment(r)), None)
        if run[0].act == "remind":
            request = entries.reminder(request, run, about)
        if about and (request.vorlauf or request.bezug_zeit) and run[0].act == "remind":
            found[found.index(about)] = replace(
                about, offered=False, doubtful=False, vorlauf=request.vorlauf or about.vorlauf
            )
            if request.vorlauf:
                continue
        elif about and about.offered and request.name == about.name:
            found.remove(about)
        _add(replace(request, offered=run[0].act == "plan"), found)


def _names_calendar(run: Sequence[Part]) -> bool:
    return any(has(part.words, "calendars", "entries", "pointers", "reminders") for part in run)


def _is_worth_offering(plan: Request) -> bool:
    """Not "heute Abend Pizza", and no birthday, which she enters unasked."""
    time = phrase_of(plan.zeitausdruck)
    is_ahead = time.clock or time.recurs or (time.has_date and time.relative_day != 0)
    # A bare "3." is a grade or a floor as often as a day.
    is_bare = (plan.zeitausdruck or "").rstrip(".").isdigit()
    is_over = plan.berichtet and not (time.has_date or time.recurs)
    return bool(is_ahead) and not (is_bare or is_over) and plan.event_type != "geburtstag"


def _is_appointment(request: Request) -> bool:
    is_new = request.action == "create" and request.event_type != "erinnerung"
    return is_new and bool(request.zeitausdruck)


def _add(request: Request, found: list[Request]) -> None:
    """Two segments may be one order: "Yoga fällt aus, neuer Termin ist Freitag"."""
    last = found[-1] if found and found[-1].agent == request.agent else None
    both = None
    if last and request.agent == "notizen" and request.action.endswith("_content"):
        both = lists.joined(last, request)
    elif last and request.agent == "timeline":
        both = changes.joined(last, request)
    found[len(found) - bool(both) :] = [both or request]


def _read(part: Part, dictated: Words, last: Agent | None) -> Iterator[Request]:
    by_rule = None if dictated else _by_rule(part)
    for request in filter(None, [by_rule] if by_rule else _by_act(part, dictated, last)):
        is_standing = request.agent in ("direktiven", "charakter")
        verb = part.command.verb.lemma if part.command and not is_standing else None
        end = (dictated or part.words)[-1].end
        request = replace(request, start=part.words[0].start, end=end, ausdruck=verb)
        # With no verb and no list, a doubtful segment is too little to ask about.
        if by_rule or not part.is_doubtful or part.command or request.target:
            yield replace(request, doubtful=request.doubtful or (part.is_doubtful and not by_rule))


def _by_rule(part: Part) -> Request | None:
    """What the tagger has too few examples of, or no act for."""
    words, command = without_openers(part.words), part.command
    is_sure = not part.is_unsure
    if not words or part.act is None or (is_sure and part.act in TELLING):
        return None
    if part.act == "world" and wish_in(verbatim(part.words)):
        return None
    if all_but := exceptions.all_but(part):
        return all_but
    if part.act == "rule" or not (is_sure and part.act in ORDERING and command):
        named = command and (read_rule_command(command) or read_persona_command(command))
        if standing := named or read_persona(words) or read_rule(words):
            return standing
    is_plain = command is not None and command.is_plain
    if part.act in ("note", "strike") or (is_plain and part.act not in ASKING):
        # "Beim Zahnarzt" is an appointment. A note's name takes no article.
        is_note = part.act == "note" and not (command and find(command.body[:1], "beim") == 0)
        is_note = is_note or (part.act in ("add", "strike") and is_sure)
        is_note = is_note or find_container(words) is not None
        return notes.whole_note(part) or (None if is_note else changes.edited(part))
    return None


def _by_act(part: Part, dictated: Words, last: Agent | None) -> Sequence[Request | None]:
    match part.act:
        case "move":
            return [changes.moved(part)]
        case "cancel" if all_but := exceptions.cancelled_but(part):
            return [all_but]
        case "forget":
            return changes.unreminded(part)
        case "cancel" | "strike" if not has(part.words, "entries", "calendars"):
            return _removal(part, last)
        case "cancel":
            return changes.cancelled(part)
        case "add" | "strike":
            return list(lists.listed(part))
        case "note":
            cut = find(part.words, ":", "dass")
            return [notes.noted(part, dictated or (() if cut is None else part.words[cut:]))]
        case "show":
            return [questions.shown(part, goes_on=last == "notizen")]
        case "rule" if not part.is_unsure:
            return [rule_on_questions(part.words)]
        case "agenda":
            return [questions.agenda(part)]
        case "when":
            return [questions.when(part)]
    return []


def _removal(part: Part, last: Agent | None) -> list[Request]:
    """ "Lösch Garten" may mean an entry, a thing on a list or a note."""
    from_list, from_calendar = (
        list(lists.listed(replace(part, act="strike"))),
        changes.cancelled(part),
    )
    is_named = from_list[0].target or spanned(part.words, "time")
    if is_named or part.sense not in ("remove", "put") or len(from_calendar) > 1:
        return from_list if part.act == "strike" else from_calendar
    if is_pointer([word for word in part.rest if not word.among("polite")]):
        return [notes.note("delete")] if last == "notizen" else from_calendar
    things = from_list[0].elemente or tuple(filter(None, [from_calendar[0].target]))
    readings = [replace(from_list[0], elemente=things)]
    if len(things) == 1:
        dated = replace(from_calendar[0], target=from_calendar[0].target or things[0])
        readings.append(notes.note("delete", target=things[0]))
        readings.insert(0 if part.act == "cancel" and last != "notizen" else 2, dated)
    return [replace(readings[0], alternatives=tuple(readings[1:]))]


def _with_lists_named(found: list[Request]) -> Iterator[Request]:
    """ "Streich A von der Packliste, dafür B drauf" names its list once, and a move its things."""
    names = {name for r in found if r.elemente and (name := r.target or r.name)}
    for before, request in zip([None, *found], found, strict=False):
        if request.action.endswith("_content") and not request.target and len(names) == 1:
            request = replace(request, target=min(names))
        is_moved = before and before.action == "remove_content" and before.target != request.target
        things = request.elemente or (before.elemente if before and is_moved else ())
        yield replace(request, elemente=things)
