"""Facts and entries as a report shows them."""

from datetime import datetime
from zoneinfo import ZoneInfo

from novaberg_contracts.fakten import Entity, Fact
from novaberg_contracts.report import EntryLine, FactLine
from novaberg_contracts.timeline import Entry, When
from novaberg_contracts.triples import Link

_FORMATS = {"month": "%Y-%m", "day": "%Y-%m-%d", "minute": "%Y-%m-%dT%H:%M"}


def _label(entity: Entity, character: str) -> str:
    if entity.selbst == "user":
        return "ich"
    if entity.selbst == "character":
        return entity.name or character
    return entity.name or (_description(entity.link) if entity.link else "jemand")


def _description(link: Link) -> str:
    word = link.wort or link.rolle or link.beziehung.removeprefix("hat_").capitalize()
    anchor = link.anker
    if anchor.selbst != "user" and (
        of := anchor.name or (anchor.link and _description(anchor.link))
    ):
        return f"{word} von {of}"
    return word


def fact_line(fact: Fact, character: str) -> FactLine:
    return FactLine(
        subjekt=_label(fact.subjekt, character),
        beziehung=fact.beziehung,
        objekt=_label(fact.objekt, character) if fact.objekt else fact.wert or "",
        zustand=fact.zustand,
        herkunft=fact.herkunft,
    )


def entry_line(entry: Entry, zone: str) -> EntryLine:
    return EntryLine(
        typ=entry.typ,
        titel=entry.titel,
        start=_local(entry.zeit.start, entry.zeit, zone),
        ende=_local(entry.zeit.ende, entry.zeit, zone) if entry.zeit.ende else None,
        personen=tuple(person.name for person in entry.personen),
    )


def _local(moment: datetime, when: When, zone: str) -> str:
    # A day stays the same day wherever the user travels; only an instant follows their zone.
    shown_in = zone if when.praezision == "minute" else when.zone
    return moment.astimezone(ZoneInfo(shown_in)).strftime(_FORMATS[when.praezision])
