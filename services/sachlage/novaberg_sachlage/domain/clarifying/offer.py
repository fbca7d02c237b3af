"""The stored knowledge from which open properties may be covered. No source crowds out another."""

from collections.abc import Sequence
from itertools import chain, zip_longest

from novaberg_contracts.briefing import Finding, OfferLine
from novaberg_contracts.fakten import Entity, Fact
from novaberg_contracts.timeline import Entry
from novaberg_german.times import render_short
from novaberg_sachlage.domain.answering.knowledge import Knowledge
from novaberg_sachlage.domain.tuning import Tuning
from novaberg_sachlage.domain.words import WORDING


def build_offer(
    entities: Sequence[Entity], findings: Sequence[Finding], knowledge: Knowledge, tuning: Tuning
) -> tuple[OfferLine, ...]:
    facts = _facts(entities, findings, knowledge)[: tuning.offered_facts]
    offered = {fact.id for fact in facts}
    properties = [p for p in knowledge.properties if p.fact_id not in offered]
    termine = knowledge.termine
    entries = [
        *(entry for finding in findings for entry in finding.entries),
        *((*termine.eigene, *termine.ereignisse) if termine else ()),
    ]
    notes = [note for finding in findings for note in finding.notizen]
    texts = chain.from_iterable(
        zip_longest(
            (OfferLine(id=f"erinnerung#{m.id}", text=m.inhalt) for m in knowledge.memories),
            (OfferLine(id=f"notiz#{n.id}", text=f"{n.name}: {n.inhalt}") for n in notes),
        )
    )
    return (
        *(OfferLine(id=f"fakten#{fact.id}", text=fact.text) for fact in facts),
        *(
            OfferLine(id=f"eigenschaft#{p.id}", text=f"{p.name}: {p.wert}")
            for p in properties[: tuning.offered_properties]
        ),
        *list(dict.fromkeys(map(_entry_line, entries)))[: tuning.offered_entries],
        *list(filter(None, texts))[: tuning.offered_texts],
    )


def time_of(entry: Entry) -> str:
    zeit = entry.zeit
    return render_short(zeit.local_start, zeit.praezision, zeit.local_ende)


def _facts(
    entities: Sequence[Entity], findings: Sequence[Finding], knowledge: Knowledge
) -> list[Fact]:
    """What was asked for comes first. Then the Mappen take turns."""
    asked = (fact for finding in findings for fact in finding.facts)
    in_turns = chain.from_iterable(zip_longest(*(knowledge.facts(e.id) for e in entities)))
    return list({fact.id: fact for fact in chain(asked, filter(None, in_turns))}.values())


def _entry_line(entry: Entry) -> OfferLine:
    parts = [entry.titel, time_of(entry)]
    if entry.typ == "ereignis":
        parts = [WORDING["option"]["ereignis"], *(p.name for p in entry.personen), *parts]
    return OfferLine(id=f"timeline#{entry.id}", text=" · ".join(parts))
