"""Times that hang on another: "am Abend vorher", "eine Stunde danach", "gleiche Uhrzeit"."""

import re
from dataclasses import dataclass, replace
from datetime import datetime

from novaberg_german.text.names import fold
from novaberg_german.times.clocks import advance
from novaberg_german.times.days import weekday_after, weekday_before
from novaberg_german.times.moves import keeping_time
from novaberg_german.times.parser import parse
from novaberg_german.times.phrase import DATE_SLOTS, TIME_SLOTS, Amount, Phrase
from novaberg_german.times.placing import Context, place
from novaberg_german.times.reading import NoReading, Reading, UnreadableError
from novaberg_german.times.resolver import VAGUE, check_reach, local_time

_SAME_CLOCK = re.compile(r"(?:zur |um die |die )?(?:gleiche|selbe|dieselbe)[nr]? (?:uhr)?zeit")
_RELATIONS = {
    -1: re.compile(r"\b(?:vorher|davor|zuvor|im voraus|frueher|vor(?=abend|tag))"),
    1: re.compile(r"\b(?:danach|spaeter|hinterher|dr?arauf|drauf|folge(?=tag))"),
    0: re.compile(r"\b(?:selben|gleichen)\b"),
}
_IDLE = re.compile(r"\b(?:am|de[nmr]|jeweils|immer)\b|,")
_DAY = re.compile(r"^\s*(?:(?:ein|einen) )?tags?\b")
_DAYPART = re.compile(r"\b(morgen|vormittag|mittag|nachmittag|abend)\b")
_NOON = 12


@dataclass(frozen=True, slots=True)
class _Relation:
    direction: int | None
    phrase: Phrase
    same_clock: bool


def hangs_on_another(expression: str) -> bool:
    return _relation(expression) is not None


def _relation(expression: str) -> _Relation | None:
    if any(found.first.lead and found.first.has_date for found in parse(expression) or ()):
        return None  # a date with its own lead time
    text, same_clock = _SAME_CLOCK.subn("", fold(expression))
    direction = next((sign for sign, words in _RELATIONS.items() if words.search(text)), None)
    if direction is not None:
        text = _IDLE.sub("", _RELATIONS[direction].sub("", text))
        text = _DAYPART.sub(r"\1s", _DAY.sub("einen tag" if direction else "", text))
    elif not same_clock:
        return None
    found = parse(text)
    if found is None or len(found) > 1 or not (found or same_clock or direction == 0):
        return None
    return _Relation(direction, found[0].first if found else Phrase(), bool(same_clock))


def resolve_beside(
    expression: str, anchor: Reading, at: datetime, zone: str, *, typ: str = "termin"
) -> Reading | NoReading:
    """Read `expression` from `anchor`. A reminder keeps the anchor's hour unless it names one."""
    relation = _relation(expression)
    if relation is None or anchor.precision == "month":
        return VAGUE
    phrase, context = relation.phrase, Context(local_time(at, zone))
    if phrase.duration and phrase.duration.minutes and relation.direction:
        if anchor.precision != "minute":
            return NoReading("zu_fein", "Der Termin, von dem aus ich rechne, hat keine Uhrzeit.")
        start = anchor.end or anchor.start if relation.direction > 0 else anchor.start
        shift = phrase.duration if relation.direction > 0 else -phrase.duration
        return Reading(advance(start, shift), "minute", time_given=True)
    try:
        reading = place(_on_its_day(relation, anchor), None, context)
        if relation.same_clock or typ == "erinnerung":
            reading = keeping_time(reading, anchor)
        return check_reach(reading, context.now, typ)
    except UnreadableError as error:
        return NoReading("unlesbar", str(error))
    except (OverflowError, ValueError):  # past the end of the calendar
        return NoReading("unlesbar", "Dieses Datum gibt es nicht.")


def _on_its_day(relation: _Relation, anchor: Reading) -> Phrase:
    phrase, sign, day = relation.phrase, relation.direction, anchor.start.date()
    if sign is None and phrase.slots & DATE_SLOTS - {"weekday"}:
        return phrase
    if phrase.weekday is not None:
        day = (weekday_before if sign == -1 else weekday_after)(day, phrase.weekday)
    elif sign:
        # The morning before an appointment is that of its own day, and the evening is not.
        is_same_day = phrase.daypart and (phrase.daypart < _NOON) == (sign < 0)
        is_early = sign < 0 and anchor.precision == "minute" and anchor.start.hour < 9
        step = phrase.duration or Amount(days=0 if is_same_day and not is_early else 1)
        day += (step if sign > 0 else -step).calendar_step
    return replace(phrase.only(TIME_SLOTS), year=day.year, month=day.month, day=day.day)
