"""Joins and cuts the tagger's segments where the grammar shows that it has slipped."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from novaberg_contracts.segments import ORDERING, Span, TaggedSegment
from novaberg_german.meaning.orders.commands import read_command, without_openers
from novaberg_german.meaning.orders.lexicon import ACT_OF_SENSE
from novaberg_german.meaning.orders.verbs import IMPERATIVES, INFINITIVES
from novaberg_german.meaning.orders.words import (
    Words,
    after_exception,
    find,
    has,
    is_pointer,
    split_at,
    trimmed,
    words_of,
)


def recut(segments: Sequence[TaggedSegment], text: str) -> Iterator[TaggedSegment]:
    return _at_verbs(list(_with_their_clauses(segments, text)), words_of(text))


def _with_their_clauses(segments: Sequence[TaggedSegment], text: str) -> Iterator[TaggedSegment]:
    """A reminder's "dass …" says what it is about, however much it sounds like telling."""
    current = None
    for segment in segments:
        is_clause = segment.words(text).lower().startswith("dass ")
        if current and current.act == "remind" and is_clause:
            spans = (*current.spans, *segment.spans)
            end = text.find(",", segment.start, segment.end) + 1 or segment.end
            current = _cut(current.model_copy(update={"spans": spans}), current.start, end)
        elif current and (task := _task_after(current, segment, text)):
            current = _cut(
                current.model_copy(update={"spans": (*current.spans, task)}),
                current.start,
                task.end,
            )
        elif current and (moved := _move_told_apart(current, segment, text)):
            current = moved
        elif current and _completes(current, segment, text):
            spans = (*current.spans, *segment.spans)
            current = current.model_copy(update={"spans": spans, "end": segment.end})
        else:
            yield from [current] if current else []
            current = segment
    yield from [current] if current else []


def _task_after(reminder: TaggedSegment, segment: TaggedSegment, text: str) -> Span | None:
    """In "erinner mich um 10 Oma anrufen", the task may be cut off as if it were told."""
    is_bare = reminder.act == "remind" and not reminder.spanned("title", text)
    if not (is_bare and segment.act == "tell" and text[reminder.end - 1] not in ".!?"):
        return None
    task = trimmed(next(iter(split_at(words_of(segment.words(text)), ",", ".")), ()))
    is_infinitive = bool(task) and task[-1].text.islower() and task[-1].key.endswith("n")
    if not is_infinitive or has(task, "finite", "subjects", "negations", "subordinators"):
        return None
    return Span(kind="title", start=segment.start, end=segment.start + task[-1].end)


def _move_told_apart(told: TaggedSegment, new: TaggedSegment, text: str) -> TaggedSegment | None:
    """ "Den Friseur muss ich verschieben. Jetzt am 14." is one change, and no new entry."""
    is_bare_time = new.act in ("enter", "plan") and {span.kind for span in new.spans} == {"time"}
    if told.act != "tell" or not is_bare_time:
        return None
    clause = next(split_at(words_of(told.words(text)), ",", "."))
    what = trimmed(clause[: find(clause, "muss", "musste", "wird", "wurde") or 0], "articles")
    if not what or not has(clause[-1:], "moving") or has(clause, "negations") or is_pointer(what):
        return None
    title = Span(kind="title", start=told.start + what[0].start, end=told.start + what[-1].end)
    return told.model_copy(update={"act": "move", "end": new.end, "spans": (title, *new.spans)})


def _completes(order: TaggedSegment, segment: TaggedSegment, text: str) -> bool:
    """With the rest of a title, or with "bis auf …" or "durch …", which are no items."""
    if order.act == segment.act and order.act in ("enter", "plan"):
        ends = any(s.kind == "title" and s.end == order.end for s in order.spans)
        goes_on = any(s.kind == "title" and s.start == segment.start for s in segment.spans)
        is_one_time = not (order.spanned("time", text) and segment.spanned("time", text))
        return ends and goes_on and is_one_time and text[order.end : segment.start] == " "
    if order.act not in ("strike", "note"):
        return False
    words = trimmed(words_of(segment.words(text)), "openers")
    command = read_command(without_openers(words_of(order.words(text))))
    is_swap = command is not None and command.sense == "swap" and has(words[:1], "swapped_for")
    return is_swap or (order.act == "strike" and after_exception(words) in (1, 2))


def _at_verbs(segments: Sequence[TaggedSegment], words: Words) -> Iterator[TaggedSegment]:
    """Verbs mend two slips: an imperative cut off from its order, and two orders left as one."""
    start = None
    for segment, following in zip(segments, [*segments[1:], None], strict=False):
        own = [word for word in words if segment.start <= word.start < segment.end]
        is_cut_off = segment.act == "chat" and own and own[-1].key in IMPERATIVES
        if is_cut_off and following and following.act in ORDERING:
            start = segment.start
            continue
        segment, start = _cut(segment, segment.start if start is None else start, segment.end), None
        for verb, comma in pairwise(own[:-1] if segment.act in ("move", "cancel") else ()):
            act = verb.key in INFINITIVES and ACT_OF_SENSE.get(INFINITIVES[verb.key].sense)
            if act and comma.key in (",", "und") and trimmed(own)[-1].key in INFINITIVES:
                yield _cut(segment, segment.start, comma.end).model_copy(update={"act": act})
                last = ACT_OF_SENSE.get(INFINITIVES[trimmed(own)[-1].key].sense, segment.act)
                segment = _cut(segment, comma.end, segment.end).model_copy(update={"act": last})
        adds = "add" in (segment.act, following and following.act)
        if adds and segment.act in ("add", "strike") and (had := _what_is_had(own)):
            yield had
            if not (rest := trimmed([word for word in own if word.start >= had.end])):
                continue
            segment = _cut(segment, rest[0].start, segment.end)
        yield segment


def _what_is_had(words: Words) -> TaggedSegment | None:
    """ "Reis hab ich schon, wir brauchen Öl" puts no rice on the list."""
    first = next(split_at(words, ",", "aber", "dafuer"))
    place = find(first, "hab", "habe", "haben")
    after = first[place + 1 :] if place else ()
    is_had = has(after[:1], "subjects") and has(after[-1:], "obtained", "already")
    things = trimmed(first[:place], "openers")
    if not (is_had and things) or has(first, "negations") or is_pointer(things):
        return None
    start, item = first[0].start, Span(kind="item", start=things[0].start, end=things[-1].end)
    return TaggedSegment(start=start, end=first[-1].end, act="strike", confidence=1, spans=(item,))


def _cut(segment: TaggedSegment, start: int, end: int) -> TaggedSegment:
    spans = tuple(span for span in segment.spans if start <= span.start < end)
    return segment.model_copy(update={"start": start, "end": end, "spans": spans})
