"""What was stated about an object, kept beyond the conversation."""

from collections.abc import Callable, Iterable, Sequence
from uuid import UUID

from novaberg_contracts.briefing import Property
from novaberg_contracts.fakten import Entity, Fact, FactOrderResult
from novaberg_contracts.triples import Mention
from novaberg_german.text.names import name_key
from novaberg_sachlage.domain.answering.facts import same_value, value_of
from novaberg_sachlage.domain.reference.mentions import label
from novaberg_sachlage.domain.situation import Objekt, PropertiesChanged, Sachlage, StoredProperty
from novaberg_sachlage.domain.turn import Turn


def bearers(mention: Mention | None, entities: Iterable[Entity]) -> list[str]:
    """A bound object does not inherit from a name, which may have been someone else's."""
    ids = [str(entity.id) for entity in entities]
    return ids or ([name_key(label(mention))] if mention else [])


def bearer(objekt: Objekt) -> str:
    return bearers(objekt.mention, filter(None, [objekt.entity]))[0]


def as_property(stored: StoredProperty) -> Property:
    return Property(
        name=stored.name,
        zustand="gedeckt",
        wert=stored.wert,
        quelle=f"fakten#{stored.fact_id}" if stored.fact_id else f"eigenschaft#{stored.id}",
        sprecher=stored.sprecher,
        turn=stored.turn,
    )


def stated_now(lage: Sachlage, number: int) -> list[tuple[Objekt, Property]]:
    return [
        (objekt, eigenschaft)
        for objekt in lage.objekte
        for eigenschaft in objekt.eigenschaften
        if eigenschaft.zustand == "genannt" and eigenschaft.turn == number
        if not (objekt.fall and objekt.fall.frage.art == "bestimmung")
    ]


def to_store(
    lage: Sachlage, facts: Sequence[Fact], new_id: Callable[[], UUID]
) -> tuple[StoredProperty, ...]:
    """The closing turn's properties. One that has become a fact points to it."""
    number = lage.closing.turn
    if lage.zuletzt is None or number in lage.notices.withheld:
        return ()
    return tuple(
        StoredProperty(
            id=new_id(),
            traeger=bearer(objekt),
            name=eigenschaft.name,
            wert=eigenschaft.wert or "",
            turn=number,
            gesagt=lage.zuletzt,
            fact_id=next((f.id for f in facts if _says(f, bearer(objekt), eigenschaft.wert)), None),
        )
        for objekt, eigenschaft in stated_now(lage, number)
    )


def consequences(
    result: FactOrderResult | None, stored: Iterable[StoredProperty]
) -> PropertiesChanged | None:
    """A value that the fact memory has closed must not live on as a property."""
    closed, merge = closed_by(result), result.merge if result else None
    dropped = tuple(p.id for p in stored if any(_says(f, p.traeger, p.wert) for f in closed))
    if not (dropped or merge):
        return None
    return PropertiesChanged(dropped=dropped, merge=merge)


def closed_by(result: FactOrderResult | None) -> list[Fact]:
    return [fact for outcome in result.ergebnisse for fact in outcome.geschlossen] if result else []


def still_current(stored: Iterable[StoredProperty], facts: Iterable[Fact]) -> list[StoredProperty]:
    """A property that points to a fact holds only as long as that does."""
    holding = {fact.id for fact in facts if fact.zustand in ("gilt", "uebergang")}
    return [p for p in stored if p.fact_id is None or p.fact_id in holding]


def has_open_property(turn: Turn) -> bool:
    is_open = (p.zustand == "offen" for o in turn.lage.objekte for p in o.eigenschaften)
    return bool(turn.derivation.fragen) or any(is_open)


def _says(fact: Fact, traeger: str, wert: str | None) -> bool:
    return str(fact.subjekt.id) == traeger and same_value(value_of(fact), wert or "")
