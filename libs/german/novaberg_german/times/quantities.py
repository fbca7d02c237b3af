"""Amounts, clock times and lists of weekdays, folded into one token each for the grammar."""

from collections.abc import Callable

from novaberg_german.times.lexicon import Tags
from novaberg_german.times.patterns import Pattern
from novaberg_german.times.phrase import Amount, Clock
from novaberg_german.times.tokens import Token

Hour = tuple[int, bool]
Folds = list[tuple[Pattern, Callable[..., Tags | None]]]
_HOUR = Amount(minutes=60)
_AND = frozenset({",", "und", "+", "&", "/"})


def fold_quantities(tokens: list[Token]) -> list[Token]:
    for folds in (_AMOUNTS, _SUMS, _CLOCKS):
        tokens = _fold(tokens, folds)
    return _fold_weekday_lists(tokens)


def dial(hour: Hour, minute: int | None = None) -> Clock:
    return Clock.of(hour[0], minute or 0, padded=hour[1])


def _fold(tokens: list[Token], folds: Folds) -> list[Token]:
    folded, i = [], 0
    while i < len(tokens):
        token, end = tokens[i], i + 1
        for pattern, build in folds if token.tags or token.word == "half" else ():
            if (match := pattern.match(tokens, i)) and (tags := build(*match[1])):
                end = match[0]
                token = Token("", token.start, tokens[end - 1].end, tags)
                break
        folded.append(token)
        i = end
    return folded


def _fold_weekday_lists(tokens: list[Token]) -> list[Token]:
    """ "jeden Montag, Mittwoch und Freitag" names one series, as does "montags und freitags"."""
    folded: list[Token] = []
    for token in tokens:
        folded.append(token)
        if len(folded) < 3 or folded[-2].word not in _AND or not _weekdays(token):
            continue
        first = folded[-3]
        every = any("EVERY" in t.tags or t.word == "immer" for t in folded[-5:-3])
        if _weekdays(first) and (every or "WEEKDAYS" in first.tags):
            days = _weekdays(first) + _weekdays(token)
            folded[-3:] = [Token("", first.start, token.end, {"WEEKDAYS": days})]
    return folded


def _weekdays(token: Token) -> list[int]:
    single = [token.tags[tag] for tag in ("WEEKDAY", "SHORT_WEEKDAY") if tag in token.tags]
    return single or token.tags.get("WEEKDAYS", [])


def _amount(count: float, unit: list[int]) -> Tags:
    return {"AMOUNT": Amount(*unit).times(count)}


def _sum(larger: Amount, smaller: Amount) -> Tags | None:
    same_scale = bool(larger.minutes) == bool(smaller.minutes)
    descending = (larger.months, larger.days, larger.minutes) > (0, smaller.days, smaller.minutes)
    return {"AMOUNT": larger + smaller} if same_scale and descending else None


def _hours(hour: Hour) -> Tags:
    """ "2h" is two hours or two o'clock; the words around it decide."""
    return {"AMOUNT": _HOUR.times(hour[0]), "CLOCK": dial(hour)}


def _around(hour: Hour, minutes: int) -> Tags | None:
    return {"CLOCK": dial(hour).shifted(minutes)}


def _minutes_off(sign: int, base: int = 0) -> Callable[[int | Amount, Hour], Tags | None]:
    def build(count: int | Amount, hour: Hour) -> Tags | None:
        minutes = count.minutes if isinstance(count, Amount) else count
        return _around(hour, base + sign * minutes) if 0 < minutes < 30 else None

    return build


def _digits_only(number: int) -> Tags:
    hour, minute = divmod(number, 100) if number >= 100 else (number, 0)
    return {"CLOCK": Clock.of(hour, minute)}


def _folds(*rules: tuple[str, Callable[..., Tags | None]]) -> Folds:
    """The first rule that fits wins."""
    return [(Pattern(source), build) for source, build in rules]


_AMOUNTS = _folds(
    ("_ONE? drei viertel UNIT", lambda unit: _amount(0.75, unit)),
    ("_ONE? FRACTION UNIT", _amount),
    ("_ONE UNIT", lambda unit: _amount(1, unit)),
    ("!_ORDINAL NUMBER UNIT", _amount),
    ("DOTTED_CLOCK h|uhr", lambda clock: {"CLOCK": clock}),
    ("HOUR h", _hours),
    ("NUMBER|FRACTION h", lambda count: {"AMOUNT": _HOUR.times(count)}),
)
_SUMS = _folds(("AMOUNT und? AMOUNT !_BEFOREHAND", _sum))
_CLOCKS = _folds(
    ("CLOCK uhr|h", lambda clock: {"CLOCK": clock}),
    ("NUMBER|AMOUNT vor halb HOUR uhr?", _minutes_off(-1, base=-30)),
    ("NUMBER|AMOUNT nach halb HOUR uhr?", _minutes_off(1, base=-30)),
    ("NUMBER|AMOUNT vor HOUR uhr? !_COUNTED|_MONTH", _minutes_off(-1)),
    ("NUMBER|AMOUNT nach HOUR uhr? !_COUNTED|_MONTH", _minutes_off(1)),
    ("viertel vor HOUR uhr?", lambda hour: _around(hour, -15)),
    ("viertel nach HOUR uhr?", lambda hour: _around(hour, 15)),
    ("drei viertel HOUR uhr?", lambda hour: _around(hour, -15)),
    ("dreiviertel HOUR uhr?", lambda hour: _around(hour, -15)),
    ("viertel HOUR uhr?", lambda hour: _around(hour, -45)),
    ("half past HOUR", lambda hour: _around(hour, 30)),
    ("halb HOUR uhr?", lambda hour: _around(hour, -30)),
    ("ein uhr MINUTE?", lambda minute: {"CLOCK": Clock.of(1, minute or 0)}),
    ("HOUR uhr MINUTE !_COUNTED|_MONTH|_SHORT_MONTH", lambda h, m: {"CLOCK": dial(h, m)}),
    ("HOUR uhr", lambda hour: {"CLOCK": dial(hour)}),
    ("NUMBER uhr", _digits_only),
)
