"""A change in words that the user understands: "Mira · Wohnort: Kiel statt Erfurt"."""

import tomllib
from importlib.resources import files
from uuid import UUID

from novaberg_contracts.fakten import FactRecord, Merge
from novaberg_contracts.relations import RELATIONS
from novaberg_contracts.writes import Write, WriteZustand
from novaberg_fakten.domain.undoing.revisions import Revision, Revisions
from novaberg_fakten.domain.views.reader import Reader
from novaberg_german.times import render_short

_WORDING: dict[str, str] = tomllib.loads((files(__package__) / "wording.toml").read_text("utf-8"))


def write_of(change: Revisions, zustand: WriteZustand, reader: Reader) -> Write | None:
    """None for what the user would not call a change, such as a type or a fact stated again."""
    if merge := change.merge:
        text = _of_merge(change, merge, reader)
        return Write(
            turn=change.turn, id=merge.retired, art="zusammenlegung", text=text, zustand=zustand
        )
    facts = [r for r in change.facts if r.after.beziehung != "typ" and not r.only_confirms]
    # The name that an entity came with may have become a fact only in this turn.
    had = {each.before.name for each in change.entities if each.before and each.before.name}
    new = [r.after for r in facts if _is_news(r) and r.after.wert not in had]
    old = [
        r.after
        for r in facts
        if r.after.nichtig != "zusammengelegt" and (r.after.nichtig or r.after.gilt_bis)
        if r.after not in new and (r.before or r.after.wert in had)
    ]
    if not (new or old):
        return None
    lead = (new or old)[-1]
    return Write(
        turn=change.turn, id=lead.id, art="fakt", text=_of_facts(new, old, reader), zustand=zustand
    )


def _is_news(revision: Revision[FactRecord]) -> bool:
    before, after = revision.before, revision.after
    if after.nichtig or before is None:
        return not after.nichtig
    is_reopened = before.gilt_bis is not None and after.gilt_bis is None
    return bool(before.nichtig) or is_reopened or before.ab != after.ab


def _of_facts(new: list[FactRecord], old: list[FactRecord], reader: Reader) -> str:
    lead = (new or old)[-1]
    replaced = [fact for fact in old if fact.beziehung == lead.beziehung]
    key = "beendet" if not new else "ersetzt" if replaced else "neu"
    if lead.objekt and key != "ersetzt" and _value(lead, reader) == _WORDING["namenlos"]:
        key = f"{key}_namenlos"
    text = _WORDING[key].format(
        was=lead.wort or RELATIONS[lead.beziehung].label[0],
        neu=", ".join(_dated(fact, reader) for fact in new),
        alt=", ".join(_value(fact, reader) for fact in replaced),
    )
    subjekt = reader.entity(lead.subjekt)
    wer = _called(lead.subjekt, reader)
    if lead.beziehung == "heisst":
        wer = subjekt.link.wort if subjekt.link else ""
    return _WORDING["von"].format(wer=wer, text=text) if wer and subjekt.selbst != "user" else text


def _dated(fact: FactRecord, reader: Reader) -> str:
    wert = _value(fact, reader)
    if fact.frueher:
        return _WORDING["frueher"].format(wert=wert)
    if fact.ab is None:
        return wert
    zeit = render_short(fact.ab.zeit.local_start, fact.ab.zeit.praezision)
    return _WORDING["ab"].format(wert=wert, zeit=zeit)


def _value(fact: FactRecord, reader: Reader) -> str:
    if fact.objekt is None:
        return fact.wert or ""
    objekt = reader.entity(fact.objekt)
    return _WORDING["du"] if objekt.selbst == "user" else objekt.name or _WORDING["namenlos"]


def _called(entity_id: UUID, reader: Reader) -> str:
    entity = reader.entity(entity_id)
    if entity.name:
        return f"{entity.name} ({entity.merkmal})" if entity.merkmal else entity.name
    return entity.link.wort if entity.link and entity.link.anker.selbst else entity.anzeige


def _of_merge(change: Revisions, merge: Merge, reader: Reader) -> str:
    is_made = any(each.after.survivor == merge.survivor for each in change.entities)
    wer = reader.entity(merge.survivor).name or _called(merge.survivor, reader)
    return _WORDING["zusammengelegt" if is_made else "getrennt"].format(wer=wer)
