"""The queries that a turn needs, and no others."""

from typing import Any

from novaberg_contracts import Query
from novaberg_contracts.auftraege import FindNotes, ReadStanding
from novaberg_contracts.derivation import Question
from novaberg_contracts.fakten import Entity, FindFacts, ReadHistory, ReadMappe
from novaberg_contracts.gedaechtnis import Recall
from novaberg_contracts.relations import RELATIONS
from novaberg_contracts.timeline import FindEntries, ReadTermine
from novaberg_contracts.triples import Zeitlage
from novaberg_sachlage.domain.answering.ages import birthday_lookups
from novaberg_sachlage.domain.answering.searching import keyword_lookups, searches
from novaberg_sachlage.domain.expiry import is_after_pause
from novaberg_sachlage.domain.reference.ambiguity import doubt_in
from novaberg_sachlage.domain.reference.binding import Resolution
from novaberg_sachlage.domain.reference.mentions import label
from novaberg_sachlage.domain.reference.merging import ids_of
from novaberg_sachlage.domain.reference.objects import acute_entities
from novaberg_sachlage.domain.turn import Turn
from novaberg_sachlage.domain.words import WORDING, names_all
from novaberg_sachlage.domain.writing.remembering import appointment_checks


def lookups(turn: Turn, resolution: Resolution) -> list[Query[Any]]:
    art, fragen = turn.lage.closing.art, turn.derivation.fragen
    if art in ("edit", "recherche"):
        return []
    others = tuple(entity.id for entity in anchored(turn, resolution) if not entity.selbst)
    queries: list[Query[Any]] = [
        ReadTermine(zone=turn.zone, personen=others, erinnerungen=art == "tick"),
        ReadStanding(),
        *_mappen(turn, resolution),
        *(query for frage in fragen for query in lookups_for(frage, turn, resolution)),
        *appointment_checks(turn),
        *birthday_lookups(turn, resolution),
        *(query for search in searches(turn) for query in (search, *keyword_lookups(search, turn))),
    ]
    if turn.text is not None or others:
        queries.append(
            Recall(
                text=turn.text or turn.lage.thema,
                zone=turn.zone,
                entities=others,
                segments=turn.derivation.segments,
                nova_emotion=turn.agenda.nova.emotion,
                wiedersehen=is_after_pause(turn.agenda.zuletzt, turn.at, turn.tuning),
            )
        )
    return list(dict.fromkeys(queries))


def anchored(turn: Turn, resolution: Resolution) -> list[Entity]:
    """The acute entities, each once, those asked about first."""
    asked = [e for frage in turn.derivation.fragen for e in subjects(frage, resolution)]
    return list({e.id: e for e in (*asked, *acute_entities(turn.lage))}.values())


def subjects(frage: Question, resolution: Resolution) -> tuple[Entity, ...]:
    if frage.subjekt is None or doubt_in(frage, resolution):
        return ()
    return tuple(match.entity for match in resolution.of(frage.subjekt))


def relations(frage: Question) -> tuple[str, ...]:
    """The relations that can answer the question, the best first."""
    if frage.beziehung:
        relation = RELATIONS.get(frage.beziehung)
        return (frage.beziehung, *(relation.ersatz if relation else ()))
    areas: dict[str, list[str]] = WORDING["bereiche"]
    return tuple(r for area in areas if names_all(frage.stichwort or "", area) for r in areas[area])


def lookups_for(frage: Question, turn: Turn, resolution: Resolution) -> list[Query[Any]]:
    """What one question needs besides the Mappen of its subjects."""
    if doubt_in(frage, resolution):
        return []
    entities = subjects(frage, resolution)
    if frage.art == "rueckwaerts":
        return _backwards(frage, resolution)
    if frage.art == "herkunft" and not (entities and frage.beziehung) and turn.lage.zitiert:
        return [FindFacts(ids=turn.lage.zitiert)]
    queries: list[Query[Any]] = []
    if frage.zeit == "frueher" and frage.beziehung:
        queries += [ReadHistory(entity_id=e.id, beziehung=frage.beziehung) for e in entities]
    if frage.art == "wann" or frage.ereignis:
        queries += _calendar(frage, entities, turn.zone)
    if frage.art in ("offen", "erinnerung") and frage.stichwort:
        queries.append(FindNotes(text=frage.stichwort))
    return queries


def _mappen(turn: Turn, resolution: Resolution) -> list[ReadMappe]:
    wanted = {e.id: list[str]() for e in anchored(turn, resolution)[: turn.tuning.mappen]}
    for frage in turn.derivation.fragen:
        for entity in subjects(frage, resolution):
            wanted.setdefault(entity.id, []).extend(relations(frage))
    for objekt in turn.lage.objekte:
        if objekt.fall and objekt.fall.faellig and objekt.fall.frage.art == "zusammenlegen":
            wanted = {entity_id: [] for entity_id in ids_of(objekt.fall.frage)} | wanted
    return [
        ReadMappe(entity_id=entity_id, beziehungen=tuple(dict.fromkeys(asked)))
        for entity_id, asked in wanted.items()
    ]


def _backwards(frage: Question, resolution: Resolution) -> list[Query[Any]]:
    matches = resolution.of(frage.objekt) if frage.objekt else ()
    if matches:
        return [FindFacts(beziehung=frage.beziehung, objekt_id=m.entity.id) for m in matches]
    wert = frage.wert or (frage.objekt and frage.objekt.name)
    if not wert and (frage.objekt or not frage.beziehung):
        return []
    return [FindFacts(beziehung=frage.beziehung, wert=wert)]


def _calendar(frage: Question, entities: tuple[Entity, ...], zone: str) -> list[Query[Any]]:
    others = [entity for entity in entities if not entity.selbst]
    art = None if frage.ereignis == "sonstiges" else frage.ereignis
    if others and (art or not frage.stichwort):
        return [FindEntries(zone=zone, person=entity.id, art=art) for entity in others]
    named = label(frage.subjekt) if frage.subjekt and not frage.subjekt.selbst else None
    stichwort = frage.stichwort or art or named
    if not (stichwort or frage.zeitausdruck):
        return []
    zeitlage: Zeitlage = "berichtet" if frage.zeit == "frueher" else "angekuendigt"
    return [
        FindEntries(
            zone=zone, stichwort=stichwort, zeitausdruck=frage.zeitausdruck, zeitlage=zeitlage
        )
    ]
