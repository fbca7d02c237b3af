"""Whose birthday a segment asserts, and on which day."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from itertools import pairwise

from novaberg_contracts.segments import Span, TaggedSegment
from novaberg_contracts.triples import BirthDate, Mention
from novaberg_german.meaning.lifetimes.ages import OLDEST, is_age
from novaberg_german.meaning.lifetimes.references import Reference
from novaberg_german.meaning.lifetimes.words import Word, has, words_in
from novaberg_german.times import Reading, resolve

_SHORT_YEAR = re.compile(r"(?<=[a-zä]{3}) '?(\d\d)$", re.IGNORECASE)
_DAY_ALONE = re.compile(r"(?:\w+ )?\d\d?\.?")
_MOST_ASIDES = 2
"""How many unknown words may stand between a person and the day."""


def births(
    segment: TaggedSegment, text: str, people: Sequence[Reference], now: datetime
) -> Iterator[tuple[Mention, BirthDate]]:
    words = words_in(text, segment.start, segment.end)
    times = [span for span in segment.spans if span.kind == "time"]
    untimed = [w for w in words if not any(t.start <= w.start < t.end for t in times)]
    month, told = None, set[Mention]()
    for place, time in enumerate(times):
        start = times[place - 1].end if place else segment.start
        end = times[place + 1].start if place + 1 < len(times) else segment.end
        before = [word for word in untimed if start <= word.start < time.start]
        after = [word for word in untimed if time.end <= word.start < end]
        if any(word.key in ("nicht", "statt") for word in before[-1:]):
            continue
        expression = text[time.start : time.end]
        if month and _DAY_ALONE.fullmatch(expression):
            expression = f"{expression.rstrip('.')}.{month}."
        reading = _day(expression, now, is_past=has(untimed, "past"))
        meant = [r for r in _celebrants(time, people, untimed) if r.mention not in told]
        if reading is None or not meant or _is_party(before, after):
            continue
        month = reading.start.month
        own = [word for word in before if word.start >= meant[0].start or len(times) == 1]
        jahr = _year(reading, expression, own, after, now.date())
        if jahr is not None and not now.year - OLDEST <= jahr <= now.year:
            continue
        for mention in (r.mention for r in meant if r.mention):
            told.add(mention)
            yield mention, BirthDate(tag=reading.start.day, monat=month, jahr=jahr)


def _day(expression: str, now: datetime, *, is_past: bool) -> Reading | None:
    expression = _SHORT_YEAR.sub(lambda year: f" {_in_full(int(year[1]), now.year)}", expression)
    zone, zeitlage = str(now.tzinfo), "berichtet" if is_past else "angekuendigt"
    # Only as a birthday does 29 February have a reading in every year.
    for typ in ("ereignis", "geburtstag"):
        reading = resolve(expression, now, zone, zeitlage=zeitlage, typ=typ)
        if isinstance(reading, Reading) and reading.day_given and reading.end is None:
            return reading
    return None


def _celebrants(time: Span, people: Sequence[Reference], words: Sequence[Word]) -> list[Reference]:
    def between(start: int, end: int) -> list[Word]:
        inside = (word for word in words if start <= word.start < end)
        return [w for w in inside if not any(r.start <= w.start < r.end for r in people)]

    before = [r for r in people if r.end <= time.start and (r.is_subject or r.is_owner)]
    after = next((r for r in people if r.start >= time.end), None)
    if before and before[-1].is_owner:
        return before[-1:]
    if after:
        gap = between(time.end, after.start)
        is_inverted = len(gap) == 1 and has(gap, "my_verbs", "their_verbs", "plural_verbs")
        if is_inverted or (after.is_owner and not before):
            return [after]
    if not before or not _is_about(before[-1], between(before[-1].end, time.start)):
        return []
    *others, last = before
    joined = others and [w.key for w in between(others[-1].end, last.start)] == ["und"]
    return [others[-1], last] if joined and has(words, "plural_verbs") else [last]


def _is_about(person: Reference, gap: Sequence[Word]) -> bool:
    """In "ich hab vergessen, dass die Zwillinge am … Geburtstag haben", it is not the user's."""
    known = ("between", "birthday", "born", "turns", "year", "my_verbs", "their_verbs")
    asides = [
        w for w in gap if not (w.is_function_word or w.is_comma or w.number or w.among(*known))
    ]
    is_user = person.mention is not None and person.mention.selbst is not None
    is_noun = any(w.text[0].isupper() and not w.text.isupper() for w in asides)
    has_subject = any(word.key == "dass" or word.among("own", "his", "her") for word in gap)
    return not (is_noun or has_subject) and len(asides) <= (0 if is_user else _MOST_ASIDES)


def _is_party(before: Sequence[Word], after: Sequence[Word]) -> bool:
    """A party's day is no birthday, whatever else the sentence says after it."""
    last = next((n for n, word in enumerate(after) if word.among("birthday", "turns")), 1)
    first = max((n for n, w in enumerate(before) if w.is_comma or w.among("he", "she")), default=0)
    celebrating = [word for word in after[: last + 2] if word.key.startswith(("feier", "gefeier"))]
    return has(before[max(first, len(before) - 3) :], "party") or bool(celebrating)


def _year(
    reading: Reading, expression: str, before: Sequence[Word], after: Sequence[Word], today: date
) -> int | None:
    day, words = reading.start.date(), [*before, *after]
    age = next((w.number for n, w in enumerate(words) if _is_new_age(words, n)), None)
    if reading.year_given and (age is None or day.year < today.year - 1):
        # "Am 3. Mai 2028 hat sie Geburtstag" names the next one.
        is_birth = has(words, "born") or day.year < today.year - 1
        return (day.year - 100 if day.year > today.year + 5 else day.year) if is_birth else None
    for word, following in pairwise(words):
        if word.among("year") and following.number is not None:
            return _in_full(following.number, today.year)
    if age is not None:
        return day.year - age
    is_newborn = has(words, "born") and not any(map(str.isdigit, expression))
    return day.year if is_newborn and 0 <= (today - day).days <= 14 else None


def _is_new_age(words: Sequence[Word], place: int) -> bool:
    """ "wird 70", "ihren Siebzigsten", "70. Geburtstag"."""
    if not is_age(words, place):
        return False
    if words[place].key.endswith("sten") or has(words[place + 1 : place + 2], "birthday"):
        return True
    lead = [
        w
        for w in words[:place]
        if w.among("turns") or not (w.is_function_word or w.among("between"))
    ]
    return has(lead[-2:], "turns") or has(words[place + 1 : place + 4], "turns")


def _in_full(year: int, this_year: int) -> int:
    return year if year >= 100 else 2000 + year if 2000 + year <= this_year else 1900 + year
