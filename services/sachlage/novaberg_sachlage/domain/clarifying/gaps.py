"""What a plan or an announced event needs, and the user has not said."""

from collections.abc import Sequence
from dataclasses import replace

from novaberg_contracts.briefing import Clarification
from novaberg_contracts.timeline import Entry
from novaberg_contracts.triples import Candidate, EventReading
from novaberg_german.text.names import fold
from novaberg_german.text.words import words
from novaberg_german.times import Reading, find_times, resolve
from novaberg_sachlage.domain.clarifying.cases import open_case
from novaberg_sachlage.domain.reference.scan import AUSKUNFT
from novaberg_sachlage.domain.situation import Case
from novaberg_sachlage.domain.turn import Turn
from novaberg_sachlage.domain.words import WORDING, without_fillers

_PADDING = frozenset(map(fold, WORDING["beiwerk"]))


def notice_missing_times(
    turn: Turn, kandidaten: Sequence[Candidate], entered: Sequence[Entry]
) -> Turn:
    """Without a month nothing can be entered, so she must ask. The day is a nicety."""
    events = [c.ereignis for c in kandidaten if c.ereignis]
    dated = [(event.person, event.art) for event in events if event.zeitausdruck]
    for candidate in kandidaten:
        event = candidate.ereignis
        if event is None or not _is_news(event, entered):
            continue
        if not event.zeitausdruck and (event.person, event.art) in dated:
            continue
        reading = resolve(event.zeitausdruck or "", turn.at, turn.zone, typ="ereignis")
        has_time = isinstance(reading, Reading)
        if isinstance(reading, Reading) and reading.precision != "month":
            continue
        frage = Clarification(
            art="luecke",
            wert="tag" if has_time else "zeitpunkt",
            mention=event.person,
            kandidat=candidate,
        )
        case = Case(frage=frage, kandidaten=(candidate,), noetig=not has_time)
        turn = replace(turn, lage=open_case(turn.lage, event.person, case))
    return turn


def notice_open_properties(turn: Turn) -> Turn:
    """What the user is asking, or an agent is about to, is never asked back."""
    if turn.derivation.fragen or turn.agenda.ergebnis.auftraege:
        return turn
    for objekt in turn.lage.objekte:
        missing = [p.name for p in objekt.eigenschaften if p.zustand == "offen"]
        if objekt.akut and missing and missing[0] != AUSKUNFT:
            frage = Clarification(art="luecke", wert=missing[0], mention=objekt.mention)
            turn = replace(turn, lage=open_case(turn.lage, objekt.mention, Case(frage=frage)))
    return turn


def gives_only_a_time(text: str, zeitausdruck: str) -> bool:
    """ "Morgen gehe ich schwimmen" names a day too, but not that of the event."""
    rest = set(without_fillers(text)) - set(words(zeitausdruck))
    return bool(find_times(zeitausdruck, loose=True)) and rest <= _PADDING


def timed(candidate: Candidate, zeitausdruck: str) -> Candidate:
    """The announcement again, now with the time that the user has added."""
    event = candidate.ereignis
    return candidate.model_copy(
        update={
            "aussage": f"{candidate.aussage} ({zeitausdruck})",
            "belege": (*candidate.belege, zeitausdruck),
            "zeitausdruck": zeitausdruck,
            "ereignis": event and event.model_copy(update={"zeitausdruck": zeitausdruck}),
        }
    )


def _is_news(event: EventReading, entered: Sequence[Entry]) -> bool:
    if event.abgesagt or event.zeitlage != "angekuendigt" or event.person.selbst:
        return False
    person = event.person.entity_id
    return not any(
        entry.art == event.art and person and person in {p.entity_id for p in entry.personen}
        for entry in entered
    )
