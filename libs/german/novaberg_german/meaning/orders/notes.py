"""Commands about notes and lists."""

from dataclasses import replace
from functools import partial

from novaberg_german.meaning.orders.commands import Command
from novaberg_german.meaning.orders.lexicon import WORDS
from novaberg_german.meaning.orders.lists import Container, elements, enumeration, find_container
from novaberg_german.meaning.orders.request import Request
from novaberg_german.meaning.orders.words import (
    Words,
    content,
    find,
    has,
    keys_of,
    trimmed,
    verbatim,
)

note = partial(Request, "notizen")
_ADDING = ("put", "add", "jot", "keep", "enter")
_MAKING = ("machen", "schreiben", "bauen", "basteln", "legen")
_WHOLE_NOTE = {"remove": "delete", "forget": "delete", "clear": "clear_content"}


def is_pointer(words: Words) -> bool:
    kept = [word for word in words if not (word.is_mark or word.among("fillers"))]
    return all(word.among("pointers") for word in kept)


def dictation(words: Words) -> str:
    """What follows a colon as it was typed, or what follows "dass"."""
    return content(words[1:] if words and words[0].key in (":", "dass") else words)


def for_each_note(command: Command) -> list[Command]:
    """ "Setz A auf die eine Liste und B auf die andere" is one command for each."""
    body, box = command.body, find_container(command.body)
    if box and box.preposition and keys_of(body[box.end : box.end + 1]) & {"und", ","}:
        rest = body[box.end + 1 :]
        if (other := find_container(rest)) and other.preposition and other.start:
            first = replace(command, body=body[: box.end], dictated=())
            return [first, *for_each_note(replace(command, body=rest))]
    return [command]


def read_note_command(command: Command, before: Words) -> Request | None:
    """A command that names a note."""
    body, sense, box = command.body, command.sense, find_container(command.body)
    if box is None:
        return None
    rest = [*body[: box.start], *body[box.end :]]
    if sense in ("show", "tell"):
        is_asked = sense == "show" or not box.is_new
        return note("read", target=None if box.is_plural else box.name) if is_asked else None
    if sense in ("rename", "call") or (sense == "change" and has(body[: box.start], "naming")):
        # The new name may be a container too: "in Reiseliste".
        box = find_container(body[: box.start]) or box
        return _renaming(box, body[box.end :], command.dictated)
    if sense in ("change", "swap"):
        return replacing(rest, command.dictated, box.name)
    if sense == "restore" or (command.verb.base == "holen" and "wieder" in keys_of(body)):
        return note("reactivate", target=box.name)
    if box.preposition and not (box.is_new and sense != "append"):
        return _about_content(command, box, rest, before)
    return _about_the_note(command, box, rest, before)


def _about_content(command: Command, box: Container, rest: Words, before: Words) -> Request | None:
    sense, target = command.sense, box.name
    if has(rest, "persons") and len(trimmed(rest)) == 1:
        return None
    if is_pointer(rest) and not command.dictated and box.end > box.head + 1 and not trimmed(rest):
        # "Setz auf die Liste Senf": what looked like its name is the object.
        rest = command.body[box.head + 1 :]
        target = verbatim(
            trimmed(command.body[box.start + 1 : box.head + 1], "articles", "possessives")
        )
    things = command.dictated[1:] or rest
    leaves = has([box.preposition] if box.preposition else [], "off")
    if sense in ("remove", "forget") or leaves or command.verb.particle in WORDS["outward"]:
        if has(things, "everything") and len(trimmed(things, "entries")) <= 2:
            return note("clear_content", target=target)
        gone = _subject(before) if is_pointer(things) else things
        return note("remove_content", target=target, elemente=elements(gone))
    if sense not in (*_ADDING, "append"):
        return None
    if is_pointer(things):
        return with_content(note("add_content", target=target), before)
    if sense == "append" or (not box.is_list and (command.dictated or has(things, "finite"))):
        text = dictation(command.dictated) or content(trimmed(rest))
        return note("append", target=target, text=text)
    return note("add_content", target=target, elemente=elements(things))


def _about_the_note(command: Command, box: Container, rest: Words, before: Words) -> Request | None:
    sense, keys = command.sense, keys_of(rest)
    if sense == "clear" or "leer" in keys or (sense == "remove" and "inhalt" in keys):
        return note("clear_content", target=box.name)
    if sense in _WHOLE_NOTE or command.verb.particle in WORDS["outward"]:
        # "Lösch die Notiz mit dem Passwort" names it by its content.
        about = content(trimmed(command.body[box.end :], "prepositions", "articles"))
        is_unnamed = command.body[box.head].among("note_heads") and box.end == box.head + 1
        return note("delete", target=(is_unnamed and about) or box.name)
    things = command.dictated[1:] or trimmed(rest, "prepositions", "articles", "content")
    if sense in ("add", "append") and not box.is_new:
        if box.is_list and sense == "add":
            return note("add_content", target=box.name, elemente=elements(things))
        return note("append", target=box.name, text=content(things))
    makes = sense in ("make", "jot", "keep", "add") or command.verb.base in _MAKING
    if not (makes or box.preposition) or (sense == "put" and not (box.is_new or things)):
        return None
    if "entwurf" in command.body[box.head].key and sense == "put" and not command.dictated:
        return None  # she is asked to write it
    points = trimmed(rest) and is_pointer(trimmed(rest, "prepositions"))
    if (points or keys & {"daraus", "draus"}) and not command.dictated:
        return with_content(note("create", name=box.name), before)
    return created(box, things)


def created(box: Container, things: Words) -> Request:
    if box.is_list:
        return note("create", name=box.name, elemente=elements(things))
    return note("create", name=box.name, text=content(things) or None)


def _renaming(box: Container, after: Words, dictated: Words) -> Request:
    name = content(trimmed(dictated or after, "prepositions"))
    if not name and " " in box.name:  # "Nenn die Liste Urlaub"
        return note("rename", name=box.name.split(maxsplit=1)[1])
    return note("rename", target=box.name, name=name or None)


def replacing(words: Words, dictated: Words, target: str | None) -> Request:
    """ "Ersetze A durch B", or a whole new text."""
    middle = find(words, "durch", "gegen") or find(words, "zu", "auf", "in")
    old = trimmed(words[:middle], "articles", "content") if middle else []
    if middle and old:
        new = content(trimmed(words[middle + 1 :])) or dictation(dictated)
        return note("update", target=target, statt=content(old), text=new or None)
    new = dictation(dictated) or content(trimmed(words, "prepositions", "articles", "content"))
    return note("update", target=target, text=new or None)


def read_jotting(command: Command, before: Words) -> Request | None:
    """ "Notiere …" or "Schreib auf …", with no note named."""
    is_dictated = find(command.dictated[:1], ":") is not None
    yields = command.sense == "keep" or ("dir" in keys_of(command.body) and not is_dictated)
    said = trimmed(command.body, "content")
    if command.dictated and is_pointer(said):
        return note("create", text=dictation(command.dictated), yields=yields)
    if is_pointer(said):
        is_fact = command.verb.base == "merken"
        return None if is_fact else with_content(note("create", yields=yields), before)
    if is_dictated:
        name = content(trimmed(said, "prepositions", "articles"))
        return note("create", name=name, text=dictation(command.dictated), yields=yields)
    if not command.addressed and command.verb.base == "speichern":
        return None
    return note("create", text=content([*said, *command.dictated]), yields=yields)


def with_content(request: Request, before: Words) -> Request:
    """Takes the content from what the message said before the command, if it said anything."""
    said = verbatim(trimmed(before, "openers"))
    if not said:
        return replace(request, points_back=True)
    listed = enumeration(said)
    if request.action == "add_content":
        return replace(request, elemente=listed or elements(_subject(before)))
    return replace(request, elemente=listed, text=None if listed else said)


def _subject(words: Words) -> Words:
    """The thing in "Der Senf ist alle" and in "Wir brauchen Senf"."""
    words = trimmed(words, "openers")
    verb = next((n for n, word in enumerate(words) if word.among("finite")), len(words))
    if has(words[:verb], "subjects") or verb == 0:
        return [
            word for word in words[verb + 1 :] if not word.among("negations") and word.key != "mehr"
        ]
    return words[:verb]
