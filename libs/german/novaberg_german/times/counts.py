"""An "um" that belongs to its verb, and so names no hour: "sich um drei Hunde kümmern"."""

import re
from collections.abc import Iterator

from novaberg_german.text.words import content_words, words
from novaberg_german.times.lexicon import NO_NOUNS, VERBS_WITH_UM, look_up

_CLAUSE = re.compile(r"[^,;.!?\n]+")
_UM = re.compile(r"\b(um (\w+)) ([^\W\d_]+)", re.IGNORECASE)


def counts_in(text: str) -> Iterator[tuple[int, int]]:
    """Where each such "um" starts, and where its number ends."""
    for clause in _CLAUSE.finditer(text) if _UM.search(text) else ():
        said = words(clause[0])
        # With a second one, the verb has its own: "um drei kümmere ich mich um die Hunde".
        if sum(word in ("um", "ums", "darum", "drum") for word in said) != 1:
            continue
        verb = next((v for v in VERBS_WITH_UM if all(each & set(said) for each in v)), None)
        found = _UM.search(text, *clause.span())
        if verb and found and _is_counted(found[2], found[3], verb[0]):
            yield found.span(1)


def _is_counted(number: str, following: str, verb: frozenset[str]) -> bool:
    is_number = number.isdigit() or "NUMBER" in look_up(words(number)[0])
    nouns = (word for word in content_words(following) if word not in verb | NO_NOUNS)
    return is_number and any(look_up(noun).keys() <= {"COUNTED"} for noun in nouns)
