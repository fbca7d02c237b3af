"""What a quoted time says, and what completes it."""

from novaberg_german.meaning.orders.words import Words, has, tokenize, verbatim
from novaberg_german.times.parser import parse

_WAKING_HOURS = range(4, 7)


def length_of(words: Words) -> str | None:
    """The length of time that the words end in."""
    tails = (verbatim(words[-size:]) for size in (3, 2) if len(words) >= size)
    lengths = (tail for tail in tails if any(e.first.duration for e in parse(tail) or ()))
    return next((tail for tail in lengths if not has(tokenize(tail), "prepositions")), None)


def on_day_of(time: str, other: str) -> str:
    """A clock time alone takes the day that `other` names."""
    words = other.split()
    heads = (" ".join(words[:size]) for size in range(len(words), 0, -1))
    days = (
        h
        for h in heads
        if [(e.first.has_date, e.first.has_time) for e in parse(h) or ()] == [(True, False)]
    )
    day = next((head for head in days if not has(tokenize(head)[-1:], "prepositions")), None)
    joined, is_dated = f"{day} {time}", any(e.first.has_date for e in parse(time) or ())
    return joined if day and is_one(joined) and not is_dated else time


def in_the_morning(time: str) -> str:
    """A bare hour to be woken at is not the afternoon that it would be for an appointment."""
    clocks = [e.first.clock for e in parse(time) or () if e.first.clock and not e.first.daypart]
    is_early = any(clock.hour in _WAKING_HOURS for clock in clocks)
    return f"{time} morgens" if is_early else time


def names_an_hour(time: str) -> bool:
    return any(e.first.has_time for e in parse(time) or ())


def names_a_moment(time: str) -> bool:
    return any(e.first.has_date or e.first.has_time for e in parse(time) or ())


def is_one(expression: str) -> bool:
    return len(parse(expression) or ()) == 1
