"""Calendar entries as clauses."""

from collections.abc import Iterator
from datetime import datetime

from novaberg_contracts.briefing import Briefing
from novaberg_contracts.fakten import Entity
from novaberg_contracts.timeline import Entry, Person
from novaberg_responder.domain.german.moments import at_time
from novaberg_responder.domain.german.nouns import definite, known_gender, listed, quoted
from novaberg_responder.domain.german.people import USER, owned, refer
from novaberg_responder.domain.phrasebook import entry as wording

_OF_THE_USER = " des Nutzers"


def tell_entry(entry: Entry, briefing: Briefing, now: datetime) -> str:
    """ "bei Mira steht im Juni der Umzug nach Kiel an"."""
    people = [_dative(person, briefing) for person in entry.personen]
    is_theirs = entry.typ == "ereignis" and people
    state = "kommt" if entry.zeit.upcoming(now) else "war"
    kind = "ereignis" if is_theirs else entry.typ if entry.typ == "deadline" else "eigen"
    template = wording(f"answers.eintrag.{kind}.{state if entry.zustand == 'aktiv' else 'aus'}")
    was = titled(entry.titel) if is_theirs else quoted(entry.titel)
    return str(template.format(wem=listed(people), was=was, wann=at_time(entry.zeit, now)))


def titled(title: str) -> str:
    """With its article if it starts with a noun of known gender, else in quotation marks."""
    gender = known_gender(title.partition(" ")[0])
    return f"{definite(gender, 'nom')} {title}" if gender not in (None, "pl") else quoted(title)


def _dative(person: Person, briefing: Briefing) -> str:
    known = next((e for e in _entities(briefing) if e.id == person.entity_id), None)
    if known:
        return refer(known, "dat")
    word = person.name.removesuffix(_OF_THE_USER)
    return owned(USER, word, "dat") if word != person.name else word


def _entities(briefing: Briefing) -> Iterator[Entity]:
    for finding in briefing.befunde:
        yield from finding.entities
    yield from (objekt.entity for objekt in briefing.objekte if objekt.entity)
