"""How names and texts of items are compared."""

import re

from novaberg_auftraege.domain.lexicon import SAME_LISTS, WORDS
from novaberg_contracts.auftraege import Item
from novaberg_german.text.stems import loose_stem
from novaberg_german.text.words import words

_HEAD = re.compile(rf"s?(?:{'|'.join(WORDS['heads'])})$")


def text_key(text: str) -> str:
    return " ".join(words(text))


def note_key(name: str) -> str:
    """A name without its generic head, so that Einkaufszettel equals Einkaufsliste."""
    said = text_key(name).replace("to do", "todo").split()
    cores = (_HEAD.sub("", word) for word in said if word not in WORDS["name_fillers"])
    return " ".join(core.removesuffix("s") for core in cores if core) or " ".join(said)


def with_translations(name: str) -> list[str]:
    """The name, and what that list is called in the other language."""
    groups = (names for names in SAME_LISTS if note_key(name) in map(note_key, names))
    return [name, *(other for other in next(groups, ()) if note_key(other) != note_key(name))]


def is_generic(name: str | None) -> bool:
    """ "die Liste" names no note in particular."""
    return set(text_key(name or "").split()) <= WORDS["heads"] | WORDS["name_fillers"]


def stems(text: str) -> frozenset[str]:
    """The content words, without their endings."""
    return frozenset(
        loose_stem(w) for w in text_key(text).split() if w not in WORDS["function_words"]
    )


def is_list(item: Item) -> bool:
    return bool(item.elemente) or text_key(item.name).endswith(("liste", "zettel")) or not item.text
