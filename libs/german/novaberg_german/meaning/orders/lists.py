"""Things that go on a list or come off it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from novaberg_german.meaning.orders.containers import (
    Container,
    elements,
    find_container,
    is_note_head,
    with_their_times,
)
from novaberg_german.meaning.orders.naming import given_name
from novaberg_german.meaning.orders.notes import note
from novaberg_german.meaning.orders.parts import Part
from novaberg_german.meaning.orders.request import Request
from novaberg_german.meaning.orders.words import (
    Word,
    Words,
    after_exception,
    content,
    find,
    has,
    is_pointer,
    keys_of,
    spanned,
    split_at,
    trimmed,
    verbatim,
    words_of,
)

_NO_THING = (
    *("finite", "subjects", "prepositions", "pointers", "inward", "outward", "negations"),
    *("openers", "polite", "placeholders", "persons", "small_talk", "naming"),
    *("calling", "musing", "second_thoughts"),
)
_LONGEST_THING = 3
_FEWEST_TOLD = 3


def listed(part: Part) -> Iterator[Request]:
    """One request for each list that the segment names."""
    for words in _for_each_list(part.rest):
        box = find_container([word for word in words if not word.is_in("item")])
        names = [verbatim(name) for name in spanned(words, "list")]
        target = box.name if box else None
        target = _name(target, names[0]) if names else target
        is_new = part.act == "add" and box is not None and _is_new(box, part)
        given = given_name(part.words) if is_new and not names else ()
        target = content(given) if given else target
        said = [word for word in words if word not in given]
        # What follows "außer" is not meant, so she asks what is.
        things = () if after_exception(words) else _things(said, target, is_new=is_new)
        if part.act == "strike":
            is_told = not (part.command or target or has(trimmed(words)[-1:], "outward"))
            yield note("remove_content", target=target, elemente=things, beilaeufig=is_told)
        elif is_new:
            yield note("create", name=target, elemente=things)
        else:
            # Under a heading, "Packliste: …", a missing list is made.
            name = (
                target
                if box and not box.start and not box.preposition and find(words, ":")
                else None
            )
            is_remark = find(words, "fehlt", "fehlen") is not None and not (part.command or box)
            is_marked = things and (spanned(words, "item") or box)
            is_empty = part.is_unsure and not (is_marked or part.command or has(words, "pointers"))
            if target or not (is_remark or is_empty):
                yield note("add_content", target=target, name=name, elemente=things)


def _is_new(box: Container, part: Part) -> bool:
    is_made = part.sense == "make" or has(part.words, "calling")
    return box.is_new or (is_made and not box.preposition)


def _name(parsed: str | None, tagged: str) -> str:
    """The grammar's name wins where it adds the word for a list: "dm Liste", "Liste für Rom"."""
    if parsed is None or tagged not in parsed or has(words_of(parsed), "calling", "naming"):
        return tagged
    return parsed if any(map(is_note_head, words_of(parsed.replace(tagged, "")))) else tagged


def _for_each_list(words: Words) -> Iterator[Words]:
    """ "A auf die eine Liste und B auf die andere", or each list before its things."""
    names = spanned(words, "list")
    if len(names) > 1 and (things := spanned(words, "item")):
        leads = names[0][0].start < things[0][0].start
        cut = words.index(names[1][0]) if leads else words.index(names[0][-1]) + 1
        cut += not leads and is_note_head(words[cut])
        if spanned(words[:cut], "item") and spanned(words[cut:], "item"):
            yield words[:cut]
            yield from _for_each_list(words[cut:])
            return
    yield words


def _things(words: Words, target: str | None, *, is_new: bool) -> tuple[str, ...]:
    """The tagger's items, and what it overlooked between the commas beside them."""
    found: list[str] = []
    words = [word for word, after in pairwise([*words, None]) if word and not _is_verb(word, after)]
    named = (target or "").split()
    if is_new and not spanned(words, "item"):
        # All else says how the list is to be made and called.
        opening = find(words, "mit", ":", "\n")
        words = [] if opening is None or has(words[opening:], "naming") else words[opening + 1 :]
    items = verbatim(word for word in words if word.is_in("item"))
    for chunk in split_at(words, ",", "und", "\n", ":", ";", "-", "•"):
        if gift := _given_to_someone(chunk):
            found += elements(gift)
            continue
        if marked := spanned(chunk, "item"):
            others = len(spanned(words, "item")) > len(marked)
            marked = [item for item in marked if _is_meant(item, chunk, target, has_others=others)]
            found += [thing for item in marked for thing in elements(_widened(item, chunk))]
            continue
        rest = [w for w in chunk if not (w.is_in("list") or is_note_head(w) or w.text in named)]
        if len(rest) < len(chunk):
            if spanned(words, "item"):
                continue
            rest = [word for word in rest if not word.among(*_NO_THING, "articles", "possessives")]
        elif (
            not found
            and spanned(words, "item")
            and not spanned(words[len(chunk) + 1 :][:1], "item")
        ):
            continue
        rest = trimmed(rest, "articles", "new")
        # Where the items have capitals, words without any are no thing.
        outer = [w for w in rest if w in (rest[0], rest[-1]) or not w.among("prepositions")]
        is_talk = has(outer, *_NO_THING) or (verbatim(rest).islower() and items != items.lower())
        if len(rest) <= _LONGEST_THING and not is_talk and not is_pointer(rest):
            found += elements(rest)
    return with_their_times(found)


def _is_meant(item: Words, chunk: Words, target: str | None, *, has_others: bool) -> bool:
    """Not the list's name said again, a scrap, "nicht X", or "aber die roten"."""
    before = chunk[: chunk.index(item[0])]
    is_name = has(before[-1:], "note_heads") and verbatim(item).lower() in (target or "").lower()
    is_scrap = all(word.among("articles", "prepositions") for word in item)
    is_negated = find(before[-2:], "nicht") is not None
    is_refused = is_negated and has_others and find(before, "vergiss", "vergessen") is None
    lead = [*before, *item[:-1]]
    is_kind = len(lead) == 2 and lead[0].key == "aber" and lead[1].key in ("die", "den", "das")
    return not (is_name or is_scrap or is_refused or (is_kind and item[-1].text.islower()))


def _given_to_someone(chunk: Words) -> Words:
    """In "Ida kriegt einen Ball", the tagger may take Ida for the thing."""
    verb = next((n for n, word in enumerate(chunk) if word.among("receiving")), 0)
    gift = trimmed(chunk[verb + 1 :])
    is_gift = verb and has(gift[:1], "articles") and not any(word.span for word in gift)
    return gift if is_gift and len(gift) <= _LONGEST_THING and not has(gift, "naming") else ()


def without_retracted(request: Request, words: Words) -> Request:
    """ "Reis und Kerzen, nee warte, keine Kerzen" leaves the rice."""
    refused = {
        thing.key
        for n, (negation, thing) in enumerate(pairwise(words))
        if negation.among("without")
        and has(words[max(n - 3, 0) : n], "second_thoughts", "after_all")
    }
    kept = tuple(
        thing for thing in request.elemente if refused.isdisjoint(keys_of(words_of(thing)))
    )
    return (
        replace(request, elemente=kept) if kept and request.action != "remove_content" else request
    )


def things_told(part: Part) -> tuple[str, ...]:
    """The things in a sentence that only enumerates, but for a remark at its end."""
    chunks = [trimmed(chunk, "articles") for chunk in split_at(part.words, ",", "und")]
    *first, last = [chunk for chunk in chunks if chunk] or [[]]
    verb = next((n for n, word in enumerate(last) if word.among("finite")), None)
    things = [*first, last[:verb]]
    is_talk = any(has(thing, "finite", "subjects", "negations", "persons") for thing in things)
    is_talk = is_talk or any(not 0 < len(thing) <= _LONGEST_THING for thing in things)
    return () if is_talk or len(things) < _FEWEST_TOLD else tuple(map(verbatim, things))


def _is_verb(word: Word, after: Word | None) -> bool:
    """In "das Mehl nimmst du runter" and "hab das Mehl besorgt", it may be taken for an item."""
    return word.among("obtained") or word.key == "habe" or (after is not None and after.key == "du")


def _widened(item: Words, chunk: Words) -> Words:
    """An amount that the tagger left before an item belongs to it."""
    before = chunk[: chunk.index(item[0])][-1:]
    return [*before, *item] if before and not before[0].span and before[0].key.isdigit() else item


def joined(earlier: Request, later: Request) -> Request | None:
    """Things that go on in the next segment, without a list of their own."""
    actions = (earlier.action, later.action)
    goes_on = actions == ("create", "add_content") or actions[0] == actions[1] != "create"
    own, other = later.target, earlier.name or earlier.target
    is_bare = not (later.ausdruck and earlier.ausdruck) or not (earlier.elemente and later.elemente)
    if not goes_on or not is_bare or (own and other and own != other) or earlier.text:
        return None
    things = tuple(dict.fromkeys((*earlier.elemente, *later.elemente)))
    ausdruck, target = earlier.ausdruck or later.ausdruck, earlier.target or own
    return replace(earlier, end=later.end, elemente=things, ausdruck=ausdruck, target=target)
