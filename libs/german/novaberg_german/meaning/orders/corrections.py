"""Second thoughts within one message: "am Montag, ach Unsinn, am Dienstag"."""

from novaberg_german.meaning.orders.moments import completes, is_one, on_day_of, one_time, phrase_of
from novaberg_german.meaning.orders.words import (
    Words,
    find,
    has,
    keys_of,
    spanned,
    verbatim,
    without_phrases,
    words_of,
)
from novaberg_german.times.phrase import Clock


def takes_back(between: Words) -> bool:
    """Whether the words between two times put the second in the place of the first."""
    adds = keys_of(between) & {"und", "auch"} and find(between, "zwar", "sondern") is None
    is_worded = len(without_phrases(between, "second_thoughts")) < len(between)
    return bool(is_worded or has(between, "second_thoughts")) and not adds


def meant_time(words: Words) -> str | None:
    """The later of two times holds after second thoughts, and after "erinner mich"."""
    kept, end = None, 0
    for span in spanned(words, "time"):
        between, end = words[end : words.index(span[0])], words.index(span[-1]) + 1
        time = verbatim(span)
        if kept and (takes_back(between) or find(between, "erinner", "erinnere") is not None):
            kept = _corrected(kept, time)
        elif not kept or (phrase_of(kept).step and phrase_of(time).day):
            kept = time
        elif _spells_out(time, kept):
            kept = _corrected(kept, time)
        elif completes(kept, time):
            kept = f"{kept} {time}"
    return kept or one_time(words)


def _spells_out(later: str, earlier: str) -> bool:
    """ "Um acht, also 20 Uhr" settles the half of the day."""
    old, new = phrase_of(earlier).clock, phrase_of(later).clock
    return bool(old and new and not old.literal and new == Clock.of(old.hour + 12, old.minute))


def _corrected(earlier: str, later: str) -> str:
    """A new day keeps the hour, and a new hour the day."""
    old, new = phrase_of(earlier), phrase_of(later)
    if not (new.has_date and old.has_date) and completes(earlier, later):
        return f"{earlier} {later}"
    if not new.has_date:
        return on_day_of(later, earlier)
    words = words_of(earlier)
    for tail in (verbatim(words[place:]) for place in range(len(words))):
        hour = phrase_of(tail)
        if hour.clock and not hour.has_date and not new.has_time and is_one(f"{later} {tail}"):
            return f"{later} {tail}"
    return later
