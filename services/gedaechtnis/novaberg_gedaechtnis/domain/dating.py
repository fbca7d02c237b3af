"""The time that a segment speaks of, apart from when it was said."""

import re
from datetime import datetime, timedelta

from dateutil.relativedelta import relativedelta

from novaberg_contracts.segments import TaggedSegment
from novaberg_contracts.timeline import When
from novaberg_german import times
from novaberg_german.text.words import word_class, words

Period = tuple[datetime, datetime]
"""Its end is excluded."""

_LOOKING_AHEAD = ("plan", "enter", "remind", "move", "cancel", "agenda")
_A_WEEK = timedelta(days=8)
_PAST = word_class("past")
_CLAUSE_END = re.compile(r" (?:und|aber) (?=(?:ich|wir|er|sie|jetzt|dann) )")


def time_of(segment: TaggedSegment, text: str, at: datetime, zone: str) -> When | None:
    said = segment.spanned("time", text)
    if "birthday" in segment.marks or not said:
        return None
    # A dictated message runs from what was to what will be.
    clauses = _CLAUSE_END.split(segment.words(text))
    clause = next((each for each in clauses if said[0] in each), segment.words(text))
    is_past = segment.act == "tell" and not (segment.marks or _PAST.isdisjoint(words(clause)))
    for expression in dict.fromkeys((" ".join(said), *said)):
        ahead, behind = (
            _resolve(expression, at, zone, zeitlage) for zeitlage in ("angekuendigt", "berichtet")
        )
        if is_past and behind:
            ahead = behind
        if reading := _likelier(ahead, behind, segment, at):
            return When(
                start=reading.start, ende=reading.end, praezision=reading.precision, zone=zone
            )
    return None


def period_of(when: When) -> Period:
    """ "Gestern Abend" resolves to an instant, but a question about it means the whole day."""
    start, last = when.local_start, when.local_ende or when.local_start
    step = relativedelta(months=1) if when.praezision == "month" else relativedelta(days=1)
    return start.replace(hour=0, minute=0), last.replace(hour=0, minute=0) + step


def _resolve(expression: str, at: datetime, zone: str, zeitlage: str) -> times.Reading | None:
    reading = times.resolve(expression, at, zone, zeitlage=zeitlage, typ="ereignis")
    if not isinstance(reading, times.Reading) or reading.recurrence:
        return None
    # "Nachts um drei" alone does not say which night.
    is_bare_clock = reading.time_given and not reading.day_given
    return None if is_bare_clock and zeitlage == "berichtet" else reading


def _likelier(
    ahead: times.Reading | None, behind: times.Reading | None, segment: TaggedSegment, at: datetime
) -> times.Reading | None:
    if segment.act in _LOOKING_AHEAD or "weighty" in segment.marks:
        return ahead
    if segment.act == "tell" and ahead and behind and at - behind.start > _A_WEEK:
        # Whoever tells of "1. August" in May means the coming one.
        is_near = ahead.start - at < at - behind.start
        return ahead if is_near else behind
    return behind
