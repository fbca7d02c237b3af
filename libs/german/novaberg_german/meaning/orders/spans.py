"""Drops or relabels the tagger's spans where the words around them do not bear them out."""

from itertools import pairwise

from novaberg_contracts.segments import SegmentAct, Span
from novaberg_german.meaning.orders.containers import is_note_head
from novaberg_german.meaning.orders.verbs import IMPERATIVES
from novaberg_german.meaning.orders.words import (
    Words,
    find,
    has,
    split_at,
    trimmed,
)


def fitted(spans: list[Span], act: SegmentAct, words: Words) -> list[Span]:
    """Without a verb or a reason taken for a title, and with the kind of span that the act has."""
    if act in ("enter", "plan", "remind"):
        spans = [span for span in spans if not _is_aside(span, words, act)]
    if act == "add":
        spans = _with_purposes([span for span in spans if not _is_listed(span, words)], words)
    if len(spans) > 1 and words and words[0].key in IMPERATIVES and spans[1].kind == "title":
        spans = [span for span in spans if span.end != words[0].end]
    if act == "note" and any(span.kind in ("title", "list") for span in spans):
        return _old_and_new(spans, words)
    if act in ("cancel", "move") and not any(span.kind == "title" for span in spans):
        return [s.model_copy(update={"kind": "title"}) if s.kind == "item" else s for s in spans]
    return spans


def _is_aside(span: Span, words: Words, act: SegmentAct) -> bool:
    """A reason, a question to oneself or an interjection is no title."""
    own = [word for word in words if span.start < word.end and word.start < span.end]
    *_, clause = split_at([word for word in words if word.end <= span.start], ",")
    if act == "enter" and find(clause, "bevor", "sonst", "weil", "ehe") is not None:
        return find(words, "bevor", "sonst", "weil", "ehe") != 0
    is_question = any(one.key == "wo" and two.among("finite") for one, two in pairwise(clause[-4:]))
    is_interjection = all(word.among("second_thoughts", "openers") for word in own)
    is_particle = find(clause, "trag", "schreib") is not None and len(own) == 1
    is_interjection = is_interjection or (is_particle and has(own, "regional_particles"))
    is_alone = len(words) == len(own)
    return span.kind == "title" and not is_alone and (is_question or is_interjection)


def _is_listed(span: Span, words: Words) -> bool:
    """One of several things between commas, or before "und", is no name of a list."""
    after = [word for word in words if word.start >= span.end]
    is_first = len(words) - len(after) == 2 and find(after[:1], "und") is not None
    if span.kind == "list" and is_first and any(map(is_note_head, after)):
        return True
    chunks = [trimmed(chunk) for chunk in split_at(words, ",")][1:]
    is_chunk = any(c and c[0].start >= span.start and c[-1].start < span.end for c in chunks)
    is_named = any(map(is_note_head, words)) or has(words, "calling", "naming")
    return span.kind == "list" and is_chunk and len(chunks) > 1 and not is_named


def _with_purposes(spans: list[Span], words: Words) -> list[Span]:
    """What "für" ties to an item belongs to it, and is no list: "Sand für den Kasten"."""
    for item, after in pairwise(spans):
        link = [word for word in words if item.start < word.start < after.start]
        link = link[:-1] if has(link[-1:], "articles") else link
        is_tied = has(link[-1:], "purposes") and all(w.start < item.end for w in link[:-1])
        is_name = any(is_note_head(word) for word in words if word.end > after.start)
        if item.kind == "item" and after.kind == "list" and is_tied and not is_name:
            whole = item.model_copy(update={"end": after.end})
            spans = [whole if span == item else span for span in spans if span != after]
    if any(span.kind == "list" for span in spans):
        return spans
    named = {word.start for lead, word in pairwise(words) if lead.among("onto")}
    return [
        s.model_copy(update={"kind": "list"}) if s.kind == "title" and s.start in named else s
        for s in spans
    ]


def _old_and_new(spans: list[Span], words: Words) -> list[Span]:
    """The tagger finds both sides of "B statt A", and their order says which is which."""
    sides = [span for span in spans if span.kind in ("old", "new")]
    instead = next((word for word in words if word.key in ("statt", "anstatt", "anstelle")), None)
    instead = instead or next((word for word in words if word.key == "nicht"), None)
    old = next((span for span in sides if instead and span.start > instead.start), None)
    if old is None or len(sides) < 2:
        return spans
    return [
        span.model_copy(update={"kind": "old" if span == old else "new"}) if span in sides else span
        for span in spans
    ]
