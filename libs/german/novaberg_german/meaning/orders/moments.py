"""Checks the tagger's time spans with the time grammar, and repairs them."""

from collections.abc import Iterator, Sequence

from novaberg_contracts.segments import Span, TaggedSegment
from novaberg_german.meaning.orders.words import Words, has, spanned, verbatim, words_of
from novaberg_german.times import find_times, hangs_on_another
from novaberg_german.times.counts import counts_in
from novaberg_german.times.parser import parse
from novaberg_german.times.phrase import Phrase

_WAKING_HOURS = range(4, 7)


def checked_times(segment: TaggedSegment, text: str) -> list[Span]:
    """The tagger knows which times belong to the order, and the grammar where a time ends."""
    said, offset = segment.words(text), segment.start
    tagged = [span for span in segment.spans if span.kind in ("time", "old")]
    for start, end in counts_in(said):
        tagged = list(_without(tagged, offset + start, offset + end, text))
    loose, sure = (
        [Span(kind="time", start=offset + a, end=offset + b) for a, b in find_times(said, loose=x)]
        for x in (True, False)
    )
    kept = [each for span in tagged for each in _repaired(span, loose, tagged, text)]
    content = [span for span in segment.spans if span.kind in ("title", "item", "new", "list")]
    for found in loose:
        is_beside = any(is_one(_joined(found, other, text)) for other in kept)
        is_content = _overlapping(found, content) and (kept or segment.act != "enter")
        if (found in sure or is_beside) and not is_content and not _overlapping(found, kept):
            kept.append(found)
    return kept


def _without(spans: Sequence[Span], start: int, end: int, text: str) -> Iterator[Span]:
    """A span that runs into this stretch ends before it."""
    for span in spans:
        if span.end <= start or end <= span.start:
            yield span
        elif kept := text[span.start : start].rstrip():
            yield span.model_copy(update={"end": span.start + len(kept)})


def _repaired(
    span: Span, found: Sequence[Span], tagged: Sequence[Span], text: str
) -> Iterator[Span]:
    touched = _overlapping(span, found)
    start, end = min(s.start for s in (span, *touched)), max(s.end for s in (span, *touched))
    whole = Span(kind=span.kind, start=start, end=end)
    beside = _overlapping(whole, tagged)
    if all(other.kind == span.kind for other in beside) and _is_readable(text[start:end]):
        yield whole
        return
    lost = [
        word
        for word in words_of(text[span.start : span.end])
        if not any(s.start <= span.start + word.start < s.end for s in touched)
    ]
    # A broken clock time stays, so that the calendar asks and does not take the day alone.
    is_broken = has(lost, "clock_words") or any(word.key[:1].isdigit() for word in lost)
    is_broken = is_broken or (bool(touched) and not find_times(text[start:end]))
    if is_broken or _is_readable(text[span.start : span.end]):
        yield span
    else:
        yield from (Span(kind=span.kind, start=s.start, end=s.end) for s in touched)


def _overlapping(span: Span, others: Sequence[Span]) -> list[Span]:
    return [other for other in others if other.start < span.end and span.start < other.end]


def _joined(one: Span, other: Span, text: str) -> str:
    return " ".join(text[s.start : s.end] for s in sorted((one, other), key=lambda s: s.start))


def _is_readable(time: str) -> bool:
    return bool(parse(time)) or hangs_on_another(time)


def is_one(time: str) -> bool:
    return len(parse(time) or ()) == 1


def phrase_of(time: str | None) -> Phrase:
    found = parse(time or "")
    return found[0].first if found else Phrase()


def one_time(words: Words) -> str | None:
    """The first time, with all others that complete it: "morgen … um neun"."""
    kept = ""
    for time in map(verbatim, spanned(words, "time", "old")):
        if phrase_of(kept).step and phrase_of(time).day:  # "in zwei Wochen, also am 7."
            kept = time
        elif not kept or completes(kept, time):
            kept = f"{kept} {time}".strip()
    return kept or None


def completes(time: str, more: str) -> bool:
    is_broken = not parse(more) and not phrase_of(time).has_time and not hangs_on_another(more)
    return is_one(f"{time} {more}") or hangs_on_another(f"{time} {more}") or is_broken


def on_day_of(time: str, other: str | None) -> str:
    """A clock time alone takes the day that `other` names."""
    if phrase_of(time).has_date or not phrase_of(time).has_time:
        return time
    words = words_of(other or "")
    for head in (words[:size] for size in range(len(words), 0, -1)):
        day = phrase_of(verbatim(head))
        is_day = (day.has_date or day.recurs) and not day.has_time
        if is_day and not has(head[-1:], "prepositions") and is_one(f"{verbatim(head)} {time}"):
            return f"{verbatim(head)} {time}"
    return time


def in_the_morning(time: str) -> str:
    """A bare hour to be woken at is not the afternoon that it would be for an appointment."""
    phrase = phrase_of(time)
    is_early = phrase.clock and not phrase.daypart and phrase.clock.hour in _WAKING_HOURS
    return f"{time} morgens" if is_early else time


def time_alone(text: str) -> str | None:
    """The time in a message that says nothing else: "ja, aber lieber um elf"."""
    found = find_times(text, loose=True)
    rest = [w for w in words_of(text) if not any(a <= w.start < b for a, b in found)]
    idle = ("fillers", "openers", "prepositions", "pointers", "finite", "subjects", "beside_time")
    if all(word.is_mark or word.among(*idle) for word in rest):
        return " ".join(text[start:end] for start, end in found) or None
    return None
