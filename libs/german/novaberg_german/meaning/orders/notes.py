"""Orders about a note as a whole, and about its text. Their verb says what to do."""

from dataclasses import replace
from functools import partial

from novaberg_german.meaning.orders.containers import (
    Container,
    elements,
    enumeration,
    find_container,
)
from novaberg_german.meaning.orders.lexicon import WORDS
from novaberg_german.meaning.orders.parts import Part
from novaberg_german.meaning.orders.request import Request
from novaberg_german.meaning.orders.words import (
    Words,
    after_exception,
    content,
    dictation,
    find,
    has,
    is_pointer,
    keys_of,
    spanned,
    trimmed,
    verbatim,
    without_phrases,
)

note = partial(Request, "notizen")
_LEAD_IN = ("prepositions", "articles", "content", "polite", "naming")


def whole_note(part: Part) -> Request | None:
    """Renaming, restoring, emptying or deleting the note or list that the segment names."""
    words = part.command.body if part.command else part.words
    if (box := find_container(words)) is None:
        return None
    sense, rest = part.sense, [*words[: box.start], *words[box.end :]]
    said = keys_of([word for word in rest if not word.is_in("item")])
    is_made = box.is_new or (part.act == "add" and spanned(words, "item"))
    if is_made and sense != "rename" and has(part.words, "calling") and not _renames(part, box):
        return None
    if sense in ("rename", "call") or ("heissen" in said and sense != "make"):
        # The new name may be a container too: "in Reiseliste".
        box = find_container(words[: box.start]) or box
        after = [word for word in words[box.end :] if word.key not in ("soll", "heissen")]
        name = content(trimmed(part.command.dictated if part.command else ())) or content(
            trimmed(without_phrases(after, "from_now"), "prepositions")
        )
        return None if box.preposition else note("rename", target=box.name, name=name or None)
    if sense == "restore" or (sense == "put" and "wieder" in said and not box.preposition):
        return note("reactivate", target=box.name)
    particle = part.command.verb.particle if part.command else None
    goes = sense in ("remove", "forget") or WORDS["outward"] & {*said, particle}
    is_all = has(rest, "everything") and not spanned(rest, "item")
    if after_exception(rest):
        return None
    if sense == "clear" or "leer" in said or (goes and (is_all or "inhalt" in said)):
        return note("clear_content", target=box.name)
    if goes and not box.preposition and not spanned(rest, "item", "old"):
        # "Lösch die Notiz mit dem Passwort" names it by its content.
        after = list(words[box.end :][: find(words[box.end :], ",")])
        is_about = box.name == words[box.head].text and has(after[:1], "prepositions")
        about = content(trimmed(after, *_LEAD_IN)) if is_about else box.name
        return note("delete", target=next(map(content, spanned(words, "title")), about))
    return None


def _renames(part: Part, box: Container) -> bool:
    """ "Die neue Liste" exists already, and "eine neue Liste" only gets its name."""
    words = part.command.body if part.command else part.words
    return has(words[box.start : box.start + 1], "pointers", "possessives")


def noted(part: Part, dictated: Words) -> Request | None:
    """A new note, or a change to the text of one. `dictated` runs from its colon to the end."""
    words = part.command.body if part.command else part.words[: find(part.words, ":", "dass")]
    box = find_container(words)
    titles = spanned(words, "title") or ([] if box else spanned(words, "list"))
    name = box.name if box else None
    if titles and not (box and box.end > box.head + 1 and len(titles[0]) == 1 and dictated):
        name = content(titles[0]) if not box or words[box.head] not in titles[0] else name
    rest = list(_beside(words, box))
    if spanned(part.words, "old") and spanned(part.words, "new"):
        return _replacing([*rest, *dictated], (), name)
    if part.sense in ("change", "swap"):
        return _replacing(rest, dictated, name)
    items = spanned(part.words, "item", "old")
    if items and (part.sense == "remove" or has(part.words, "outward")) and not dictated:
        return note("remove_content", target=name, elemente=tuple(map(content, items)))
    if not (part.command or dictated or (box and items and not part.is_unsure)):
        return None
    said = trimmed(rest, *_LEAD_IN[2:]) if not box else trimmed(rest, *_LEAD_IN)
    if items and (box or titles or not part.command):
        said = [word for word in rest if items[0][0].start <= word.start]
    text = dictation(dictated) or (None if is_pointer(said) else content(trimmed(said)))
    is_new = box is None or box.is_new or not box.preposition or box.preposition.key == "als"
    if part.sense in ("append", "add") and name and not (box and box.is_new):
        is_new = False
    things = elements(dictated[1:]) if box and box.is_list else listed_under(part)
    if things:
        return note("create" if is_new else "add_content", name=name, target=name, elemente=things)
    request = note("create", name=name) if is_new else note("append", target=name)
    return replace(request, text=text or None)


def listed_under(part: Part) -> tuple[str, ...]:
    """A named note whose text is an enumeration is a list, and ends with its sentence."""
    colon = find(part.words, ":")
    box = find_container(part.words[:colon])
    if colon is None or box is None or box.end == box.head + 1:
        return ()
    things = enumeration(verbatim(part.words[colon + 1 :]))
    return things if len(things) > 2 else ()


def _beside(words: Words, box: Container | None) -> Words:
    """The words without the note's name, which ends where the tagger's title does."""
    if box is None:
        return [word for word in words if not word.is_in("title", "list")]
    end = box.head + 1 if spanned(words[box.head :], "title") else box.end
    return [word for word in (*words[: box.start], *words[end:]) if not word.is_in("title")]


def _replacing(words: Words, dictated: Words, target: str | None) -> Request:
    """ "Ersetze A durch B", or a whole new text."""
    olds, news = spanned(words, "old"), spanned(words, "new")
    middle = find(words, "durch", "gegen") or (None if olds and news else find(words, "zu", "auf"))
    if middle and (old := trimmed(words[:middle], *_LEAD_IN)):
        after = trimmed(words[middle + 1 :], "articles")
        new = content(trimmed(after[: find(after, ",")])).removesuffix(".")
        return note("update", target=target, statt=content(old), text=new or dictation(dictated))
    if olds and news:
        new_words = next((each for each in news if each[0].start > olds[0][0].start), news[-1])
        return note("update", target=target, statt=content(olds[0]), text=content(new_words))
    if middle is not None and words[middle].among("swapped_for") and " " in (target or ""):
        # The title has swallowed the old words. The stored note's name shows where they begin.
        target, _, statt = (target or "").rpartition(" ")
        return note(
            "update", target=target, statt=statt, text=content(trimmed(words[middle + 1 :]))
        )
    text = dictation(dictated) or content(news[0] if news else trimmed(words, *_LEAD_IN))
    return note("update", target=target, text=text or None)
