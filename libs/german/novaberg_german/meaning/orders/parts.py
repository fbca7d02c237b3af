"""The tagger's segments as words, each with its verb and the act that is left after a check."""

from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from novaberg_contracts.segments import ORDERING, SegmentAct, Span, SpanKind, TaggedSegment
from novaberg_german.meaning.orders.commands import Command, read_command, without_openers
from novaberg_german.meaning.orders.containers import is_note_head
from novaberg_german.meaning.orders.lexicon import ACT_OF_SENSE
from novaberg_german.meaning.orders.moments import checked_times, phrase_of
from novaberg_german.meaning.orders.recutting import recut
from novaberg_german.meaning.orders.spans import fitted
from novaberg_german.meaning.orders.verbs import IMPERATIVES
from novaberg_german.meaning.orders.words import (
    QUOTED,
    Word,
    Words,
    find,
    has,
    is_pointer,
    keys_of,
    phrase_at,
    spanned,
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
    for segment in recut(tag(text), text):
        own = [word for word in all_words if segment.start <= word.start < segment.end]
        is_dated = segment.act not in ("note", "add", "strike")
        times = checked_times(segment, text) if is_dated else []
        others = [s for s in segment.spans if not (is_dated and s.kind in ("time", "old"))]
        others = fitted(others, segment.act, own)
        words = _with_same_time([_placed(word, [*times, *others], segment.end) for word in own])
        words, anchor = _with_anchor(words) if segment.act != "move" else (words, None)
        if words := _with_whole_titles(words, segment.act):
            command = read_command(without_openers(words))
            act = _act(segment, words, command, parts[-1].words if parts else ())
            parts.append(Part(segment, words, command, act, anchor))
    return parts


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
        telling = [word for word in words if word.key != "du"]  # Alone, it may mean "man".
        act = act if has(telling, "reminders", "alarms", "polite") else "plan"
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
