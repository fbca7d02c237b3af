"""Joins neighbouring parts into whole expressions."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from novaberg_german.times.grammar import RULES, Rule, Trust
from novaberg_german.times.phrase import Phrase
from novaberg_german.times.quantities import fold_quantities
from novaberg_german.times.tokens import Token, tokenize

_LEADING = frozenset({"PREPOSITION", "LINK", "ABOUT"})
_GLUE = frozenset({",", "(", ")", "-", "@"})
_LONGEST_LEAD = 5
_OPENS_RANGE = frozenset({"von", "vom", "ab", "zwischen"})
# These describe the whole expression, on whichever side of "bis" they stand.
_GLOBAL_SLOTS = frozenset({"every", "weekdays", "duration", "lead", "zone", "all_day"})
_DAY_SLOTS = frozenset({"day", "relative_day", "holiday", "step"})
_YEARLY_SLOTS = frozenset({"month", "season", "holiday", "qualifier", "week_number"})


class Span(NamedTuple):
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Expression:
    span: Span
    first: Phrase = field(default_factory=Phrase)
    last: Phrase | None = None
    """What follows "bis"."""
    trust: Trust = Trust.QUOTED
    opener: str | None = None
    in_last: bool = False


@dataclass(frozen=True, slots=True)
class _Part:
    phrase: Phrase
    trust: Trust
    lead: frozenset[str]
    span: Span
    next_token: int


def find_times(text: str, *, loose: bool = False) -> list[Span]:
    """Where the time expressions of a chat message stand, each with its prepositions.

    `loose` is for a message known to be about the calendar: "Mo" or "3.4" then count alone.
    """
    needed = Trust.BESIDE if loose else Trust.SURE
    found = _expressions(fold_quantities(tokenize(text)), quoted=False)
    return [expression.span for expression in found if expression.trust >= needed]


def parse(text: str) -> list[Expression] | None:
    """The expressions of a quoted text, or `None` if it holds words that are no time."""
    tokens = fold_quantities(tokenize(text))
    found = list(_expressions(tokens, quoted=True))
    for token in tokens:
        idle = _LEADING & token.tags.keys() or (token.word and not token.word[0].isalnum())
        if not idle and not any(e.span.start <= token.start < e.span.end for e in found):
            return None
    return found


def _expressions(tokens: list[Token], *, quoted: bool) -> Iterator[Expression]:
    current: Expression | None = None
    i = 0
    while i < len(tokens):
        if current and (grown := _grow(current, tokens, i, quoted=quoted)):
            current, i = grown
            continue
        if current:
            yield current
        current = None
        for part in _parts(tokens, i, quoted=quoted):
            if current := _add(Expression(part.span), part):
                i = part.next_token
                break
        else:
            i += 1
    if current:
        yield current


def _grow(
    expression: Expression, tokens: list[Token], i: int, *, quoted: bool
) -> tuple[Expression, int] | None:
    joint = tokens[i].word
    closes = joint == "-" or (joint == "und" and expression.opener == "zwischen")
    while i < len(tokens) and (tokens[i].word in _GLUE or (closes and tokens[i].word == "und")):
        i += 1
    for part in _parts(tokens, i, quoted=quoted, closing=closes):
        # "am Montag auf 15 Uhr" names an old time and a new one.
        if "auf" in part.lead or (joint == "," and part.phrase.relative_day is not None):
            return None
        mirrors = part.phrase.has_time == expression.first.has_time
        if closes and (mirrors or expression.first.has_time):
            part = replace(part, lead=part.lead | {"bis"})
        if grown := _add(expression, part):
            return grown, part.next_token
    return None


def _add(expression: Expression, part: _Part) -> Expression | None:
    phrase = replace(part.phrase, past=True) if "seit" in part.lead else part.phrase
    opener = next(iter(part.lead & _OPENS_RANGE), None)
    in_last = "bis" in part.lead or (expression.in_last and opener is None)
    to_last = in_last and not phrase.slots & _GLOBAL_SLOTS
    side = (expression.last or Phrase()) if to_last else expression.first
    merged = side.merged(phrase)
    if merged is None or (part.trust < Trust.SURE and _names_second_day(side, phrase)):
        return None
    first, last = (expression.first, merged) if to_last else (merged, expression.last)
    trust = max(expression.trust, part.trust)
    opener = opener or expression.opener
    if opener and last and first.clock and last.clock:
        trust = Trust.SURE
    span = Span(expression.span.start, part.span.end)
    return Expression(span, first, last, trust, opener, in_last=to_last)


def _names_second_day(known: Phrase, new: Phrase) -> bool:
    """Keeps "morgen Fr. Müller", "morgen 9.10" and "heute 2000" from being read as two dates."""
    if new.slots == {"year"}:
        return bool(known.slots) and not known.slots & _YEARLY_SLOTS
    return bool(known.slots & _DAY_SLOTS and new.slots & {"day", "weekday", "month"})


def _parts(tokens: list[Token], i: int, *, quoted: bool, closing: bool = False) -> list[_Part]:
    """The longest parts that begin at a token, or after the small words that lead up to them."""
    parts: list[_Part] = []
    for start in range(i, min(i + _LONGEST_LEAD, len(tokens))):
        for rule in RULES if tokens[start].tags or tokens[start].word.isalpha() else ():
            if (match := rule.pattern.match(tokens, start)) and (phrase := rule.build(*match[1])):
                part = _part(rule, phrase, tokens, range(i, start), match[0])
                if part.trust == Trust.QUOTED and _bounds_range(part, tokens, closing=closing):
                    part = replace(part, trust=Trust.BESIDE)
                if quoted or part.trust > Trust.QUOTED:
                    parts.append(part)
        if not _LEADING & tokens[start].tags.keys():
            break
    longest = max((part.next_token for part in parts), default=0)
    return [part for part in parts if part.next_token == longest]


def _part(rule: Rule, phrase: Phrase, tokens: list[Token], lead: range, end: int) -> _Part:
    words = frozenset(tokens[i].word for i in lead)
    own = (i for i in lead if tokens[i].word in rule.cues or _opens(tokens[i]))
    span = Span(tokens[next(own, lead.stop)].start, tokens[end - 1].end)
    return _Part(phrase, Trust.SURE if words & rule.cues else rule.trust, words, span, end)


def _opens(token: Token) -> bool:
    return "PREPOSITION" in token.tags or token.word == "ca"


def _bounds_range(part: _Part, tokens: list[Token], *, closing: bool) -> bool:
    """A bare number is an hour in "von 9 bis 12", "9-12 Uhr", "ab 9" and "auf 9"."""
    following = tokens[part.next_token : part.next_token + 1]
    opens = any("UNTIL" in token.tags for token in following)
    led = part.lead & {"von", "ab", "bis", "zwischen", "auf"}
    return part.phrase.clock is not None and bool(closing or opens or led)
