"""An age that a passage tells of someone: "Ida ist 7", "Ida (7)", "ich bin der Toni, 34"."""

from collections.abc import Collection, Sequence

from novaberg_german.meaning.lifetimes.words import Word, has, words_in
from novaberg_german.times.wording import MONTHS

OLDEST = 120

_MONTHS = frozenset(month.lower() for month in MONTHS)
_IS = frozenset({"ist", "is", "bin", "isch", "mit"})
_BEFORE_A_COUNT = frozenset({"am", "um", "seit", "vor", "in", "ab", "bis", "hat", "hab", "habe"})


def is_age(words: Sequence[Word], place: int) -> bool:
    """Whether the word is a number that counts nothing but years of life."""
    number, following = words[place].number, words[place + 1 : place + 2]
    if number is None or not 0 < number <= OLDEST or has(following, "units"):
        return False
    is_date = any(word.text.lower() in _MONTHS for word in following)
    return not is_date and not any(w.key in _BEFORE_A_COUNT for w in words[:place][-1:])


def told_age(text: str, called: Collection[str]) -> int | None:
    """`called` are the folded words that mean the person."""
    words = words_in(text)
    for start, word in enumerate(words):
        if word.key in called and (age := _age_after(words[start + 1 :], called)):
            return age
    return None


def _age_after(words: Sequence[Word], called: Collection[str]) -> int | None:
    for place, word in enumerate(words):
        if word.number:
            return word.number if is_age(words, place) and _ends_age(words[place + 1 :]) else None
        is_plain = word.is_comma or word.key in _IS or word.key in called
        if word.key in _BEFORE_A_COUNT or word.among("becomes", "was", "own", "prepositions"):
            return None
        if not (is_plain or word.among("between") or word.is_function_word):
            return None
        if word.key in ("nicht", "und", "fast", "bald"):
            return None
    return None


def _ends_age(rest: Sequence[Word]) -> bool:
    """ "Ida ist drei Jahre älter" and "… drei Jahre im Verein" tell none."""
    if not any(word.key.startswith("jahr") for word in rest[:1]):
        return True
    return all(word.is_comma or word.key in ("alt", "und") for word in rest[1:2])
