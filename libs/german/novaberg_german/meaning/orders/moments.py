"""Checks the tagger's time spans with the time grammar, and repairs them."""

import re
from collections.abc import Iterator, Sequence

from novaberg_contracts.segments import Span, TaggedSegment
from novaberg_german.meaning.orders.words import Words, has, keys_of, spanned, verbatim, words_of
from novaberg_german.times import find_times, hangs_on_another
from novaberg_german.times.counts import counts_in
from novaberg_german.times.parser import parse
from novaberg_german.times.phrase import Phrase

_AGE = re.compile(r"(?<=[a-z]s )(?:3[2-9]|[4-9]\d|1\d\d)\.(?= )")
"""In "Omas 80." it is no day."""
_WAKING_HOURS = range(4, 7)


def checked_times(segment: TaggedSegment, text: str) -> list[Span]:
    """The tagger knows which times belong to the order, and the grammar where a time ends."""
    said, offset = segment.words(text), segment.start
    tagged = [span for span in segment.spans if span.kind in ("time", "old")]
    for start, end in counts_in(said):
        tagged = list(_without(tagged, offset + start, offset + end, text))
    ages = {offset + age.start() for age in _AGE.finditer(said)}
    tagged = [span for span in tagged if span.start not in ages or span.end - span.start > 4]
    said = _AGE.sub(lambda age: "x" * len(age[0]), said)
    loose, sure = (
        [Span(kind="time", start=offset + a, end=offset + b) for a, b in find_times(said, loose=x)]
        for x in (True, False)
    )
    kept = [each for span in tagged for each in _repaired(span, loose, tagged, text)]
    content = [span for span in segment.spans if span.kind in ("title", "item", "new", "list")]
    is_single = segment.act in ("enter", "remind", "plan") and len(content) <= 1
    chosen = list(kept) if is_single else []
    for found in loose:
        is_beside = any(is_one(_joined(found, other, text)) for other in kept)
        is_content = _overlapping(found, content) and (kept or segment.act != "enter")
        if is_content or _overlapping(found, kept) or _is_passed_over(found, chosen, text):
            continue
        if found in sure or is_beside:
            kept.append(found)
    return kept


def _is_passed_over(found: Span, chosen: Sequence[Span], text: str) -> bool:
    """A time that was taken back or stands in an aside, where the tagger chose a whole other."""
    own, others = phrase_of(text[found.start : found.end]), [_phrase(s, text) for s in chosen]
    before, after = words_of(text[: found.start])[-1:], words_of(text[found.end :])[:1]
    is_last = all(span.start < found.start for span in chosen)
    if keys_of([*before, *after]) & {"und", "bis"} or text.startswith("bis", found.start):
        return False
    if not chosen or (is_last and _follows_second_thoughts(found, text)):
        return False
    if any(_touches(found, span, text) and is_one(_joined(found, span, text)) for span in chosen):
        return False
    has_day, has_hour = any(o.has_date for o in others), any(o.clock for o in others)
    is_exact = own.day is not None and not any(o.day for o in others) and is_last
    hours = {other.clock.hour + 12 for other in others if other.clock}
    is_exact = is_exact or (is_last and own.clock is not None and own.clock.hour in hours)
    is_covered = (has_day or not own.has_date) and (has_hour or not own.clock)
    is_part_of_day = own.has_time and not own.has_date and not has_hour
    is_moment = not (own.recurs or own.lead or own.duration or own.offset or own.all_day)
    return is_moment and is_covered and not is_exact and not is_part_of_day


def _follows_second_thoughts(time: Span, text: str) -> bool:
    before = [word for word in words_of(text[: time.start]) if not word.is_mark]
    return has(before[-3:], "second_thoughts") and bool(find_times(text[: time.start]))


def _touches(one: Span, other: Span, text: str) -> bool:
    return not text[min(one.end, other.end) : max(one.start, other.start)].strip(" ,")


def _phrase(span: Span, text: str) -> Phrase:
    return phrase_of(text[span.start : span.end])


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
    if any(_is_replaced(span, whole, later, text) for later in tagged if later.start >= end):
        yield span
        return
    if all(other.kind == span.kind for other in beside) and _is_readable(text[start:end]):
        yield whole
        return
    lost = [
        word
        for word in words_of(text[span.start : span.end])
        if not any(s.start <= span.start + word.start < s.end for s in touched)
    ]
    # A broken clock time stays, so that the calendar asks and does not take the day alone.
    is_broken = has(lost, "clock_words", "unread_days") or any(w.key[:1].isdigit() for w in lost)
    # So does a correction, or the time that it takes back would hold.
    is_broken = is_broken or (not touched and _follows_second_thoughts(span, text))
    is_broken = is_broken or (bool(touched) and not find_times(text[start:end]))
    if is_broken or _is_readable(text[span.start : span.end]):
        yield span
    else:
        yield from (Span(kind=span.kind, start=s.start, end=s.end) for s in touched)


def _is_replaced(day: Span, whole: Span, later: Span, text: str) -> bool:
    """In "[morgen] um drei, ach, [um vier]", the first hour is left out on purpose."""
    is_day = _phrase(day, text).has_date and not _phrase(day, text).has_time
    is_hour = _phrase(later, text).has_time and not _phrase(later, text).has_date
    goes_on = keys_of(words_of(text[whole.end : later.start])) & {"und", "bis", "erinner", "auf"}
    is_rival = bool(_phrase(whole, text).clock) and not is_one(_joined(whole, later, text))
    return is_day and is_hour and is_rival and day.kind == later.kind and not goes_on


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


def as_on_a_display(time: str) -> str:
    """Who writes "morgen 6:40" counts to 24. "Heute 6:40" is whichever is still to come."""
    phrase = phrase_of(time)
    is_other_day = (phrase.has_date or phrase.recurs) and phrase.relative_day != 0
    return in_the_morning(time) if is_other_day and re.search(r"\b[56]:\d\d", time) else time


def time_alone(text: str) -> str | None:
    """The time in a message that says nothing else: "ja, aber lieber um elf"."""
    found = find_times(text, loose=True)
    rest = [w for w in words_of(text) if not any(a <= w.start < b for a, b in found)]
    idle = ("fillers", "openers", "prepositions", "pointers", "finite", "subjects", "beside_time")
    if all(word.is_mark or word.among(*idle) for word in rest):
        return " ".join(text[start:end] for start, end in found) or None
    return None
