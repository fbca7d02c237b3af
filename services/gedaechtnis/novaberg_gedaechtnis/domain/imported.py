"""The passages of imported texts. They are found like any, but never come to her mind unasked."""

from collections.abc import Iterator

from novaberg_contracts.gedaechtnis import Telling
from novaberg_contracts.imports import Contact
from novaberg_contracts.segments import Named
from novaberg_gedaechtnis.domain.passages import Cut
from novaberg_german import cards
from novaberg_german.people import keys_of


def card_cuts(card: str, contact: Contact) -> Iterator[Cut]:
    """One for each line."""
    names = (contact.name, *contact.spitznamen, *contact.fruehere)
    keys = dict.fromkeys(key for name in names for key in keys_of(name))
    # Apart, or the search would take every "Ida" for a Brandt.
    people = tuple(Named(words=contact.name, keys=(key,)) for key in keys)
    marks = ("change",) if contact.is_update else ()
    for start, end in cards.lines_in(card):
        telling = Telling(start=start, end=end, marks=marks, personen=people, quelle="Kontakte")
        yield Cut(card[start:end], telling, None)


def gist(passage: Cut) -> str:
    """What stands for its meaning. A number or a street has none, so those lines share theirs."""
    label = cards.label_of(passage.text)
    is_plain = passage.telling.quelle == "Kontakte" and label != cards.NOTE
    return label if is_plain else passage.text
