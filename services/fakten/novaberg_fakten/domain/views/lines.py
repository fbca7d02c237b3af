"""A fact as one line of text: `Mira wohnt_in Kiel (ab Juni 2027, Umzug)`."""

from novaberg_contracts.fakten import Entity, FactRecord
from novaberg_contracts.relations import Zustand
from novaberg_contracts.timeline import When
from novaberg_fakten.domain.lexicon import MONTHS


def line(fact: FactRecord, subjekt: Entity, objekt: Entity | None, zustand: Zustand) -> str:
    notes = [fact.rolle] if fact.rolle else []
    if fact.ab:
        notes.append(f"ab {_time(fact.ab.zeit)}")
        if fact.ab.art not in (None, "sonstiges"):
            notes.append(str(fact.ab.art).capitalize())
    if fact.bis:
        notes.append(f"bis {_time(fact.bis.zeit)}")
    text = f"{subjekt.anzeige} {fact.beziehung} {objekt.anzeige if objekt else fact.wert}"
    if notes:
        text += f" ({', '.join(notes)})"
    marks = [mark for mark in (zustand, fact.herkunft) if mark not in ("gilt", "mensch")]
    return f"{text} [{', '.join(marks)}]" if marks else text


def _time(zeit: When) -> str:
    start = zeit.local_start
    month = f"{MONTHS[start.month - 1]} {start.year}"
    return month if zeit.praezision == "month" else f"{start.day}. {month}"
