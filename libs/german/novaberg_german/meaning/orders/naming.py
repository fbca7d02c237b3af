"""The name of a new list, where it is given in a roundabout way."""

from itertools import dropwhile, takewhile

from novaberg_german.meaning.orders.containers import is_note_head
from novaberg_german.meaning.orders.words import Words, has, trimmed

_LEAD = ("pointers", "finite", "subjects", "calling", "naming", "polite")
_LONGEST_NAME = 3


def given_name(words: Words) -> Words:
    """ "Eine Liste, die heißt X", "…, die soll X heißen", "… und nenn sie X"."""
    after = list(dropwhile(lambda word: not is_note_head(word), words))
    place = next((n for n, word in enumerate(after) if word.among("calling")), None)
    if place is None:
        return ()
    name = _name_in(trimmed(after[place + 1 :][: _clause_length(after[place + 1 :])], *_LEAD))
    before = after[place - _clause_length(after[:place][::-1]) : place]
    if not name and has(before, "finite", "polite"):
        verb = max(n for n, word in enumerate(before) if word.among("finite", "polite"))
        name = trimmed(before[verb:], *_LEAD)
    return name if len(name) <= _LONGEST_NAME else ()


def _clause_length(words: Words) -> int:
    return len(list(takewhile(lambda word: not word.is_mark and word.key != "und", words)))


def _name_in(words: Words) -> Words:
    """Without commas, the things may follow at once."""
    rest = takewhile(lambda w: not (w.is_in("item") or w.key in ("mit", "da")), words[1:])
    return [*words[:1], *rest] if words and words[0].key not in ("mit", "da") else ()
