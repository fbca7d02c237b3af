"""Keeping the objects in play: one for each thing, however it is referred to."""

from collections.abc import Iterable, Sequence

from novaberg_contracts.briefing import Property
from novaberg_contracts.derivation import DerivedObject, StatedProperty
from novaberg_contracts.fakten import Entity, Match
from novaberg_contracts.triples import Mention
from novaberg_german.text.names import fold
from novaberg_sachlage.domain.reference.binding import Resolution
from novaberg_sachlage.domain.reference.mentions import label, pinned, same_reference
from novaberg_sachlage.domain.reference.scan import make_acute
from novaberg_sachlage.domain.situation import Objekt, Sachlage
from novaberg_sachlage.domain.turn import Turn


def take_in(turn: Turn, resolution: Resolution) -> Turn:
    """Bring the message's objects into play, the acute and the last named in front."""
    named = turn.derivation.objekte
    for candidate in turn.derivation.kandidaten:
        if candidate.sprecher == "mensch":
            named = make_acute(named, candidate.subjekt)
    objekte = [_retry(objekt, resolution) for objekt in turn.lage.objekte]
    for derived in sorted(named, key=lambda o: o.akut):
        if not label(derived.mention) and not derived.mention.entity_id:
            continue
        objekt = _mentioned(turn, objekte, derived, resolution)
        objekte = [objekt, *(o for o in objekte if o.key != objekt.key)]
    objekte = list(with_objects(turn.lage, objekte).objekte)
    staying = sorted(objekte, key=lambda o: -o.zuletzt_akut)[: turn.tuning.objects]
    return turn.with_lage(objekte=tuple(o for o in objekte if o in staying))


def with_objects(lage: Sachlage, objekte: Iterable[Objekt]) -> Sachlage:
    """Two objects bound to one entity become one."""
    united: dict[object, Objekt] = {}
    for objekt in objekte:
        identity = objekt.entity.id if objekt.entity else objekt.key
        united[identity] = _unite(united[identity], objekt) if identity in united else objekt
    return lage.model_copy(update={"objekte": tuple(united.values())})


def object_for(
    objekte: Sequence[Objekt], mention: Mention, match: Match | None = None
) -> Objekt | None:
    entity_id = match.entity.id if match else mention.entity_id
    bound = (o for o in objekte if o.entity and o.entity.id == entity_id)
    unbound = (o for o in objekte if not o.entity and same_reference(o.mention, mention))
    return next(bound, None) or next(unbound, None)


def bound_to(objekt: Objekt, entity: Entity, weg: str) -> Objekt:
    """Binding answers the question of who is meant, so such a case goes unless something waits."""
    fall = objekt.fall
    if fall and fall.frage.art == "bestimmung" and not fall.kandidaten:
        fall = None
    mention = pinned(objekt.mention, entity.id)
    return objekt.model_copy(
        update={"entity": entity, "weg": weg, "mention": mention, "fall": fall}
    )


def acute_entities(lage: Sachlage) -> list[Entity]:
    return [o.entity for o in lage.objekte if o.akut and o.entity]


def _retry(objekt: Objekt, resolution: Resolution) -> Objekt:
    match = None if objekt.entity else resolution.only(objekt.mention)
    return bound_to(objekt, match.entity, match.weg) if match else objekt


def _mentioned(
    turn: Turn, objekte: Sequence[Objekt], derived: DerivedObject, resolution: Resolution
) -> Objekt:
    mention, now = derived.mention, turn.lage.nachrichten
    match = resolution.only(mention)
    # An object that waits to be identified is not claimed by a mention of one of its namesakes.
    claimable = [o for o in objekte if o.entity or not (match and o.fall)]
    known = object_for(claimable, mention, match)
    if known is None and resolution.failed:
        known = next((o for o in objekte if same_reference(o.mention, mention)), None)
    if known and mention.andere and not known.mention.andere and not known.entity:
        known = None
    objekt = known or Objekt(key=f"{turn.number}.{len(objekte)}", mention=mention)
    akut = objekt.akut or derived.akut
    objekt = objekt.model_copy(
        update={
            "mention": _fuller(objekt.mention, mention),
            "klasse": objekt.klasse if known else derived.klasse,
            "akut": akut,
            "erwaehnt": now,
            "zuletzt_akut": now if akut else objekt.zuletzt_akut,
            "eigenschaften": _state(objekt.eigenschaften, derived.eigenschaften, akut, turn),
        }
    )
    return bound_to(objekt, match.entity, objekt.weg or match.weg) if match else objekt


def _fuller(old: Mention, new: Mention) -> Mention:
    return old.model_copy(update={field: value for field, value in new if value})


def _state(
    known: Iterable[Property], stated: Iterable[StatedProperty], akut: bool, turn: Turn
) -> tuple[Property, ...]:
    """A value replaces the one before it. The lack of one replaces nothing."""
    by_name = {fold(p.name): p for p in known}
    number, most = turn.number, turn.tuning.open_properties
    for p in stated:
        if p.wert is not None:
            by_name[fold(p.name)] = Property(
                name=p.name, zustand="genannt", wert=p.wert, quelle=f"turn#{number}", turn=number
            )
        elif akut and sum(o.zustand == "offen" for o in by_name.values()) < most:
            by_name.setdefault(fold(p.name), Property(name=p.name, zustand="offen", turn=number))
    return tuple(by_name.values())


def _unite(recent: Objekt, older: Objekt) -> Objekt:
    eigenschaften = {fold(p.name): p for p in (*older.eigenschaften, *recent.eigenschaften)}
    return recent.model_copy(
        update={
            "mention": _fuller(older.mention, recent.mention),
            "akut": recent.akut or older.akut,
            "fall": recent.fall or older.fall,
            "zuletzt_akut": max(recent.zuletzt_akut, older.zuletzt_akut),
            "eigenschaften": tuple(eigenschaften.values()),
        }
    )
