"""Which agent a command is for. A container decides; without one, the verb and its object do."""

from dataclasses import replace

from novaberg_contracts.auftraege import Agent
from novaberg_german.meaning.orders import entries, notes, reminders
from novaberg_german.meaning.orders.commands import Command
from novaberg_german.meaning.orders.lexicon import WORDS
from novaberg_german.meaning.orders.lists import elements, find_container
from novaberg_german.meaning.orders.notes import is_pointer, note
from novaberg_german.meaning.orders.persona import read_persona_command
from novaberg_german.meaning.orders.questions import read_question
from novaberg_german.meaning.orders.request import Request
from novaberg_german.meaning.orders.rules import read_rule_command
from novaberg_german.meaning.orders.schedule import take_apart, type_of
from novaberg_german.meaning.orders.words import Words, content, find, has, keys_of, trimmed

_ABOUT_A_NOTE = ("remove", "clear", "show", "restore")
_BOOKING = ("legen", "setzen", "stellen", "planen", "machen", "reservieren")


def dispatch(command: Command, before: Words, last: Agent | None) -> list[Request]:
    body, sense = command.body, command.sense
    if sense == "remind":
        return reminders.reminded(command, before)
    if reminders.is_alert(command):
        return reminders.alerted(command, before)
    if _is_negated(command) or (not command.addressed and keys_of(body[:1]) & {"gerade", "grad"}):
        return []
    if is_pointer(body) and sense in _ABOUT_A_NOTE and (named := find_container(before)):
        # "Die Packliste ist alt, lösch sie."
        body = [*before[named.start + bool(named.preposition) : named.end]]
        command = replace(command, body=body)
    asking = next(
        (n for n, word in enumerate(body) if word.among("questions") or word.key == "ob"), None
    )
    if sense in ("show", "tell") and asking is not None and body[asking].key != "ob":
        return _listed(read_question(body[asking:]))
    if command.verb.base in _BOOKING and keys_of(body) & {"wecker", "timer"}:
        return reminders.alarm(command) if command.addressed or _is_new(body) else []
    box = find_container(body)
    is_entry = has(body, "calendars") or (
        sense == "enter" and box is not None and not box.preposition
    )
    if box and not is_entry:
        each = (notes.read_note_command(part, before) for part in notes.for_each_note(command))
        return [request for request in each if request]
    if standing := read_rule_command(command) or read_persona_command(command):
        return [standing]
    is_due = has(body, "deadlines") and _is_new(body) and sense == "put"
    if (is_due or has(body, "calendars", "entries")) and not (
        sense == "jot" and not take_apart(body).times
    ):
        return _in_calendar(command, before)
    return _by_verb(command, before, last)


def _listed(request: Request | None) -> list[Request]:
    return [request] if request else []


def _is_new(body: Words) -> bool:
    return bool(keys_of(body) & {"ein", "eine", "einen", "als"}) or has(body, "new")


def _is_negated(command: Command) -> bool:
    if command.sense in ("jot", "keep") and not has(command.body[:2], "pointers", "negations"):
        return False
    negates = has(command.body[: find(command.body, ",")], "negations")
    return negates and not has(command.body, "rules")


def _in_calendar(command: Command, before: Words) -> list[Request]:
    sense, body, keys = command.sense, command.body, keys_of(command.body)
    words, names_calendar = [*body, *command.dictated], has(body, "calendars")
    leaves = command.verb.particle in WORDS["outward"] or (names_calendar and "aus" in keys)
    if sense == "call" and "lieber" in keys:
        return [entries.changed(command, before)]
    if sense in ("show", "tell", "call") and command.verb.particle != "um":
        return [entries.asked([word for word in words if word.key != "ob"])]
    if sense in ("remove", "cancel", "forget") or leaves:
        return [entries.removed(words, before, abgesagt=sense == "cancel")]
    is_new = _is_new(body)
    is_other_time = entries.is_move(words) or ("lieber" in keys and not names_calendar)
    if sense in ("move", "advance") or (sense == "put" and not is_new and is_other_time):
        return [entries.moved(words, before, vorziehen=sense == "advance")]
    adds_details = sense in ("add", "append") and not (is_new or names_calendar)
    if sense in ("change", "rename") or (
        adds_details and (command.dictated or command.verb.base != "fuegen")
    ):
        return [entries.changed(command, before)]
    if sense == "put" and not (names_calendar or command.verb.particle in WORDS["inward"]):
        # "Mach morgen einen Termin aus" is something that the user will do.
        is_booked = command.verb.base in _BOOKING and command.addressed and "aus" not in keys
        if not (is_booked or has(body, "reminders")):
            return []
    if sense in ("enter", "jot", "keep", "make", "add", "put"):
        return entries.entered(words, before, reminder=has(body, "reminders"))
    return []


def _by_verb(command: Command, before: Words, last: Agent | None) -> list[Request]:
    sense, words = command.sense, [*command.body, *command.dictated]
    is_dated = bool(take_apart(words).times)
    adds = sense in ("add", "append") or command.verb.particle == "dazu"
    if last == "timeline" and adds and command.dictated and is_pointer(command.body):
        return [entries.entry("update", text=notes.dictation(command.dictated))]
    if adds and command.dictated and keys_of(command.body[:1]) & {"bei", "beim"}:
        return [replace(entries.changed(command, before), beilaeufig=True)]
    if sense == "enter" and "dich" not in keys_of(command.body):
        if last == "notizen" and not is_dated and not is_pointer(words) and not type_of(words):
            return [note("add_content", elemente=elements(words))]
        is_sure = command.verb.base in ("tragen", "merken") or (is_dated and command.addressed)
        return (
            entries.entered(words, before)
            if is_sure or (is_dated and command.verb.base == "planen")
            else []
        )
    is_more = sense == "jot" and last == "notizen" and keys_of(command.body) & {"noch", "auch"}
    if is_more and not (command.dictated or is_dated or has(words, "finite", "pointers")):
        return [note("add_content", elemente=elements(words), continues=True)]
    if sense in ("jot", "keep"):
        return _jotted(command, before, is_dated)
    if sense in ("move", "advance"):
        request = entries.moved(words, before, vorziehen=sense == "advance")
        return [replace(request, beilaeufig=not (command.addressed or request.zeitausdruck))]
    if sense in ("remove", "cancel") or command.verb.particle in WORDS["outward"]:
        return _removal(command, before, last)
    if sense in ("put", "add", "append", "make"):
        return _placed(command, before, last, is_dated)
    return _listed(_edit(command, before, last))


def _jotted(command: Command, before: Words, is_dated: bool) -> list[Request]:
    words = [*command.body, *command.dictated]
    is_dictated = find(command.dictated[:1], ":") is not None and command.sense == "jot"
    is_yearly = type_of(words) in ("geburtstag", "jahrestag")
    is_timed = bool(keys_of(words) & {"uhr", "um", "halb"}) or has(words, "entries", "deadlines")
    is_own = command.verb.base == "merken" and has(words, "subjects") and not has(words, "past")
    if is_dated and not is_dictated and (is_yearly or is_timed or is_own):
        return [
            replace(r, yields=not (is_yearly or is_timed)) for r in entries.entered(words, before)
        ]
    return _listed(notes.read_jotting(command, before))


def _removal(command: Command, before: Words, last: Agent | None) -> list[Request]:
    body, is_cancel = command.body, command.sense == "cancel"
    is_sure = command.verb.base in ("loeschen", "stornieren", "tragen") or is_cancel
    from_calendar = entries.removed(body, before, abgesagt=is_cancel)
    if has(body, "persons") or keys_of(body) & {"ueber", "gedaechtnis", "weisst", "deinen"}:
        return []
    if is_pointer(body) and has(before, "bought"):
        bought = [w for w in before if not w.among("bought", "finite", "subjects", "fillers")]
        return [note("remove_content", elemente=elements(bought), beilaeufig=True)]
    things = () if is_pointer(body) else elements(body)
    if not things and from_calendar.target:  # "Den Senf kannst du streichen"
        things = (from_calendar.target,)
    readings = [from_calendar]
    if things and not (is_cancel or from_calendar.target_zeit):
        from_notes = [note("remove_content", elemente=things), note("delete", target=things[0])]
        readings = (
            [*from_notes, from_calendar] if last == "notizen" else [from_calendar, *from_notes]
        )
    elif not things and not from_calendar.target:
        if last not in ("notizen", "timeline"):
            return []
        readings = [from_calendar if last == "timeline" else note("delete")]
    first, *others = readings
    beilaeufig = not (is_sure or (last == first.agent and command.sense == "remove"))
    doubtful = beilaeufig and not command.addressed and any(word.timed for word in body[:1])
    first = replace(first, alternatives=tuple(others), beilaeufig=beilaeufig, doubtful=doubtful)
    return [replace(first, yields=True)]


def _placed(command: Command, before: Words, last: Agent | None, is_dated: bool) -> list[Request]:
    words, keys = [*command.body, *command.dictated], keys_of(command.body)
    goes_in = command.verb.particle in WORDS["inward"] or command.sense in ("add", "append")
    if has(command.body, "persons") or has(command.body, "subjects", "finite"):
        return []
    if last == "timeline" and is_dated and keys & {"draus", "daraus"}:
        return [entries.entry("reschedule", zeitausdruck=take_apart(words).time)]
    if command.sense == "put" and not goes_in and entries.is_move(words):
        request = entries.moved(words, before, vorziehen="vor" in keys)
        is_sure = command.verb.base == "schieben" and request.zeitausdruck
        return [replace(request, beilaeufig=not is_sure)]
    if (
        is_dated
        and last != "notizen"
        and (command.sense in ("add", "make") or (goes_in and (last or command.addressed)))
    ):
        is_order = command.verb.base not in ("fangen", "beginnen", "starten")
        return entries.entered(words, before) if is_order else []
    if not goes_in or is_pointer(words) or not (last == "notizen" or command.verb.base == "fuegen"):
        return []
    if command.sense == "append":
        return [note("append", text=notes.dictation(command.dictated) or content(trimmed(words)))]
    return [note("add_content", elemente=elements(words), continues=last == "notizen")]


def _edit(command: Command, before: Words, last: Agent | None) -> Request | None:
    """A change to an item that is named without its container, or only pointed at."""
    sense, body = command.sense, command.body
    named = content(trimmed(body, "articles", "pointers", "possessives")) or None
    if sense in ("rename", "change") and (
        last != "notizen" or (sense == "change" and entries.is_move(body))
    ):
        request = entries.changed(command, before)
        as_note = note("rename", target=request.target, name=request.name)
        others = (as_note,) if sense == "rename" else ()
        return replace(request, alternatives=others, beilaeufig=sense == "change", yields=True)
    if sense == "rename":
        request = entries.changed(command, before)
        return note("rename", target=request.target, name=request.name, alternatives=(request,))
    if sense in ("change", "swap") and last == "notizen":
        request = notes.replacing(body, command.dictated, None)
        return replace(request, yields=True) if request.statt else None
    if sense == "restore" and (named or last == "notizen"):
        return note("reactivate", target=named, beilaeufig=last != "notizen")
    if sense == "clear" and last == "notizen" and named is None:
        return note("clear_content")
    if sense == "show" and last == "notizen" and named is None:
        return note("read", target="Liste")
    return None
