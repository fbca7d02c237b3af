"""The tagger's segments as words, each with its verb and the act that is left after a check."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from novaberg_contracts.segments import ORDERING, SegmentAct, Span, SpanKind, TaggedSegment
from novaberg_german.meaning.orders.commands import Command, read_command, without_openers
from novaberg_german.meaning.orders.containers import is_note_head
from novaberg_german.meaning.orders.lexicon import ACT_OF_SENSE
from novaberg_german.meaning.orders.moments import checked_times, phrase_of
from novaberg_german.meaning.orders.verbs import IMPERATIVES, INFINITIVES
from novaberg_german.meaning.orders.words import (
    QUOTED,
    Word,
    Words,
    after_exception,
    find,
    has,
    is_pointer,
    keys_of,
    phrase_at,
    spanned,
    split_at,
    trimmed,
    untagged,
    verbatim,
    without_phrases,
    words_of,
)
from novaberg_german.segments import tag

SURE = 0.8
"""From this confidence on, no rule overrules the tagger's act."""
UNSURE = 0.6
"""Below it, she asks before she writes."""
_LEADS = ("prepositions", "governing", "articles", "entries")


@dataclass(frozen=True)
class Part:
    segment: TaggedSegment
    words: Words
    command: Command | None
    act: SegmentAct | None
    """None if the order is negated, or someone else's."""
    anchor: str | None = None
    """The entry that its time hangs on: "eine Stunde nach dem Zahnarzt"."""

    @property
    def sense(self) -> str | None:
        return self.command.sense if self.command else None

    @property
    def rest(self) -> Words:
        """Its words without the verb."""
        return [*self.command.body, *self.command.dictated] if self.command else self.words

    @property
    def is_unsure(self) -> bool:
        return self.segment.confidence < SURE

    @property
    def is_doubtful(self) -> bool:
        names_a_list = any(span.kind == "list" for span in self.segment.spans)
        is_backed = self.command and self.command.is_plain and (self.sense != "put" or names_a_list)
        return self.segment.confidence < UNSURE and self.act == self.segment.act and not is_backed


def parts_of(text: str) -> list[Part]:
    all_words, parts = words_of(text), list[Part]()
    for segment in _recut(list(_with_their_clauses(tag(text), text)), all_words):
        own = [word for word in all_words if segment.start <= word.start < segment.end]
        is_dated = segment.act not in ("note", "add", "strike")
        times = checked_times(segment, text) if is_dated else []
        others = [s for s in segment.spans if not (is_dated and s.kind in ("time", "old"))]
        others = _fitted(others, segment.act, own)
        words = _with_same_time([_placed(word, [*times, *others], segment.end) for word in own])
        words, anchor = _with_anchor(words) if segment.act != "move" else (words, None)
        if words := _with_whole_titles(words, segment.act):
            command = read_command(without_openers(words))
            act = _act(segment, words, command, parts[-1].words if parts else ())
            parts.append(Part(segment, words, command, act, anchor))
    return parts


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


def _completes(order: TaggedSegment, segment: TaggedSegment, text: str) -> bool:
    """With the rest of a title, or with "bis auf …" or "durch …", which are no items."""
    if order.act == segment.act and order.act in ("enter", "plan"):
        own, next_ = order.spans, segment.spans[:1]
        ends_in_title = [(s.kind, s.end) for s in own] == [("title", order.end)]
        return ends_in_title and [(s.kind, s.start) for s in next_] == [("title", segment.start)]
    if order.act not in ("strike", "note"):
        return False
    words = trimmed(words_of(segment.words(text)), "openers")
    command = read_command(without_openers(words_of(order.words(text))))
    is_swap = command is not None and command.sense == "swap" and has(words[:1], "swapped_for")
    return is_swap or (order.act == "strike" and after_exception(words) in (1, 2))


def _recut(segments: Sequence[TaggedSegment], words: Words) -> Iterator[TaggedSegment]:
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
    return TaggedSegment(
        start=start, end=first[-1].end, act="strike", confidence=SURE, spans=(item,)
    )


def _cut(segment: TaggedSegment, start: int, end: int) -> TaggedSegment:
    spans = tuple(span for span in segment.spans if start <= span.start < end)
    return segment.model_copy(update={"start": start, "end": end, "spans": spans})


def _fitted(spans: list[Span], act: SegmentAct, words: Words) -> list[Span]:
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
    """One of several things between commas is no name of a list."""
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


def _placed(word: Word, spans: list[Span], end: int) -> Word:
    span = next((s for s in spans if s.start < word.end and word.start < s.end), None)
    # The tokens give a number the full stop after it.
    has_stop = span and span.kind in ("item", "new", "title") and word.end == end
    return replace(word, span=span, text=word.text.removesuffix(".") if has_stop else word.text)


def _act(
    segment: TaggedSegment, words: Words, command: Command | None, before: Words
) -> SegmentAct | None:
    # "Mein Chef sagt: trag das ein" gives her no order.
    is_reported = before and before[-1].key == ":" and has(before[-6:], "speech")
    is_quoted = before and [word.key for word in trimmed(words)] == [QUOTED]
    if is_reported or (is_quoted and segment.act in ORDERING and segment.confidence < SURE):
        return None
    if not segment.is_asserted and segment.confidence >= UNSURE:
        return None
    act = "enter" if segment.act == "plan" and has(words, "calendars") else segment.act
    if act == "enter" and has(untagged(words), "reminders", "alarms") and not has(words, "new"):
        act = "remind" if len(spanned(words, "time")) < 2 else act
    if act == "remind" and segment.confidence < SURE and not command:
        # The act of a reminder spills over to the date that it is about.
        act = act if has(words, "reminders", "alarms", "polite") else "plan"
    if act == "strike" and not command and find(words, "fehlt", "fehlen") is not None:
        return None  # What is lacking never comes off a list.
    if act in ("add", "strike") and not command and has(words, "other_lists"):
        return act if any(map(is_note_head, words)) else None
    if act in ("add", "strike") and command and command.sense == "swap":
        act = "note" if has(words, "swapped_for") else act
    if command is None or not command.is_plain:
        return act
    is_open = act not in ORDERING and act not in ("forget", "private", "undo")
    if command.sense == "jot" and is_pointer([w for w in command.body if not w.among("polite")]):
        # "Schreib das auf" does not say where. A colon alone opens what the next segment is.
        return act if command.dictated or act == "keep" else "note"
    # "Du erinnerst mich an …" is a remark, unless it says when.
    is_remark = command.sense == "remind" and words[0].key == "du" and not spanned(words, "time")
    is_open = is_open and not (is_remark and keys_of(words).isdisjoint(IMPERATIVES))
    if is_open and (segment.confidence < SURE or act == "plan") and words[-1].key != ":":
        act = ACT_OF_SENSE.get(command.sense, act)
    said = untagged(without_phrases(command.body[: find(command.body, ",")], "second_thoughts"))
    is_negated = has(said, "negations") and find(said, "mehr", "vergiss", "vergessen") is None
    if is_negated and command.sense in ("remove", "cancel", "enter", "remind", "alert"):
        return act if has(said, "rules") else None
    return _unless_told(act, command)


def _unless_told(act: SegmentAct, command: Command) -> SegmentAct | None:
    """With "ich" left out, a report looks like an order: "schreib morgen Klausur"."""
    body, sense = command.body, command.sense
    is_for_me = bool(keys_of(body[: find(body, "ich")]) & {"mir", "mich", "mi", "uns", "dich"})
    is_addressed = (
        is_for_me or has(body, "calendars", "entries") or bool(keys_of(body) & {"bitte", "mal"})
    )
    if act == "enter" and sense == "put" and not command.verb.particle and not is_addressed:
        return "plan" if body and body[0].is_in("time") else act
    if keys_of(body[:1]) & {"gerade", "grad"} and not is_addressed:
        return None
    if act == "remind" and sense in ("remind", "tell"):
        first = trimmed(body, "openers", "polite")[:1]
        # The date may come before the order: "Ich hab morgen Chor, erinner mich daran".
        is_for_me = is_for_me or keys_of(first) == {"ich"}
        is_for_another = first and not (is_for_me or first[0].is_in("time") or has(first, *_LEADS))
        is_idle = sense == "tell" and not spanned(body, "time")
        return None if is_for_another or is_idle else act
    return act


def _with_whole_titles(words: list[Word], act: SegmentAct) -> list[Word]:
    """The tagger may cut a title in pieces, or leave out the verb that ends a reminder."""
    for one, two in pairwise(spanned(words, "title")):
        first, last = words.index(one[-1]), words.index(two[0])
        between = words[first + 1 : last]
        has_own_time = spanned(between, "time") and not spanned(words[:first], "time")
        is_apart = has_own_time or (act != "remind" and spanned(between, "time"))
        if len(between) <= 3 and not is_apart and not has(between, "boundaries"):
            whole = _respanned(words, words.index(one[0]), words.index(two[-1]) + 1)
            return _with_whole_titles(whole, act)
    if act != "remind" or not (titles := spanned(words, "title")):
        return words
    start, end = words.index(titles[-1][0]), words.index(titles[-1][-1]) + 1
    tail = list(takewhile(lambda word: not (word.is_mark or word.among("boundaries")), words[end:]))
    is_clause = find(words[:start], "dass") is not None or find(tail[-2:-1], "zu") is not None
    is_inside = spanned(words[:start], "time") and not spanned(trimmed(tail)[-1:], "time")
    is_open = not spanned(tail, "time") or is_inside
    is_short = len(untagged(tail)) <= 3 and find(tail, "erinnern") is None
    return (
        _respanned(words, start, end + len(tail)) if is_clause and is_open and is_short else words
    )


def _respanned(words: list[Word], start: int, end: int, kind: SpanKind = "title") -> list[Word]:
    span = Span(kind=kind, start=words[start].start, end=words[end - 1].end)
    return [replace(word, span=span) if start <= n < end else word for n, word in enumerate(words)]


def _with_same_time(words: list[Word]) -> list[Word]:
    for place in range(len(words)):
        if length := phrase_at(words, "same_time", place):
            return _respanned(words, place, place + length, "time")
    return words


def _with_anchor(words: list[Word]) -> tuple[list[Word], str | None]:
    """Rewrites "zwei Tage vor dem Zahnarzt" to "zwei Tage vorher", and gives the name."""
    for place, word in enumerate(words):
        if word.key not in ("vor", "vorm", "nach", "nachm") or not (
            first := _length_before(words, place)
        ):
            continue
        named = trimmed(words[place + 1 :], "articles", "possessives", "prepositions", "entries")
        if (
            not named
            or has(named[:1], "shifts")
            or phrase_of(verbatim(named[:2])).slots
            or phrase_of(named[0].text).slots
        ):
            continue
        time = Span(kind="time", start=first[0].start, end=word.end)
        relation = replace(word, text="vorher" if word.key.startswith("vor") else "danach")
        shift = [replace(each, span=time) for each in (*first, relation)]
        after = [w for w in words[words.index(named[0]) + 1 :] if not w.span or w.span != word.span]
        return [*words[: place - len(first)], *shift, *after], named[0].text
    return words, None


def _length_before(words: Words, place: int) -> Words:
    for tail in (words[max(place - size, 0) : place] for size in (3, 2)):
        is_day = len(tail) == 2 and tail[0].key == "am" and tail[1].among("day_parts")
        if is_day or (
            phrase_of(verbatim(tail)).duration and not has(tail, "prepositions", "pointers")
        ):
            return tail
    return ()
