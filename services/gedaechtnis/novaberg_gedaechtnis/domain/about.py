"""Whether a passage is about a given person or thing."""

from novaberg_contracts.gedaechtnis import About
from novaberg_contracts.segments import Named
from novaberg_gedaechtnis.domain.passages import Passage
from novaberg_german import cards
from novaberg_german.people import is_role, keys_of
from novaberg_german.text.words import words


def keys_for(about: About) -> set[str]:
    """A passage that speaks of them without naming them has one of these."""
    return {key for called in (*about.names, about.role or "") for key in keys_of(called)}


def is_about(passage: Passage, about: About) -> bool:
    """Where namesakes cannot be told apart, it counts for each."""
    if passage.is_card:
        return _is_their_line(passage, about)
    bound = set(passage.episode.entitaeten)
    if about.entity_id not in bound and not bound.isdisjoint(about.namesakes):
        return False
    said = f" {' '.join(words(passage.episode.inhalt))} "
    phrases = (" ".join(words(name)) for name in about.names)
    is_named = any(f" {p} " in said or f" {p}s " in said for p in phrases if p)
    return is_named or any(_means(named, about) for named in passage.telling.personen)


def _is_their_line(line: Passage, about: About) -> bool:
    """Only a whole name counts, as an address book is full of shared first and last names."""
    own = {keys_of(called) for called in (*about.names, about.role or "")} - {()}
    named = (*(each.words for each in line.telling.personen), cards.value_of(line.episode.inhalt))
    return not own.isdisjoint(map(keys_of, named))


def _means(named: Named, about: About) -> bool:
    """ "Meine Schwester Ida" is not the sister who is called otherwise."""
    keys = keys_for(about)
    names = {key for key in named.keys if not is_role(key)}
    return names <= keys if names else not keys.isdisjoint(named.keys)
