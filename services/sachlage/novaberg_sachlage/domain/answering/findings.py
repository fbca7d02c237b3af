"""Answering a question from what is stored. Values are copied, never worded."""

from collections.abc import Callable
from typing import Any

from novaberg_contracts.auftraege import Notes
from novaberg_contracts.briefing import Finding, Property
from novaberg_contracts.fakten import Fact, Facts
from novaberg_contracts.relations import RELATIONS
from novaberg_contracts.timeline import Entries, Entry
from novaberg_german.text.names import fold
from novaberg_sachlage.domain.answering.facts import ends, facts_of, same_value
from novaberg_sachlage.domain.answering.inquiry import Inquiry
from novaberg_sachlage.domain.answering.lookups import relations
from novaberg_sachlage.domain.reference.ambiguity import doubt_in
from novaberg_sachlage.domain.words import WORDING, names_all, without_fillers

Parts = dict[str, Any]
"""The fields of a finding that answer its question."""
_PRESENT = ("gilt", "uebergang")


def find(inquiry: Inquiry) -> Finding:
    frage = inquiry.frage
    if doubt_in(frage, inquiry.resolution):
        return Finding(frage=frage, status="mehrdeutig")
    parts = _READERS[frage.art](inquiry)
    # A change that is still to come is passed on, but does not say what holds today.
    only_pending = frage.art == "wert" and frage.zeit == "jetzt" and _is_pending(parts)
    if any(parts.values()) and not only_pending:
        status = "gedeckt"
    elif inquiry.has_failed:
        status = "ausfall"
    else:
        is_stranger = frage.subjekt and not inquiry.entities and frage.art != "rueckwaerts"
        status = "wer_unbekannt" if is_stranger else "unbekannt"
    return Finding.model_validate(
        {"frage": frage, "status": status, "entities": inquiry.entities, **parts}
    )


def _is_pending(parts: Parts) -> bool:
    facts = parts.get("facts")
    return bool(facts) and all(fact.zustand == "kuenftig" for fact in facts or ())


def _value(inquiry: Inquiry) -> Parts:
    frage = inquiry.frage
    if frage.beziehung is None:
        return _open(inquiry)
    if frage.beziehung == "heisst":
        return _names(inquiry)
    facts = next(filter(None, map(inquiry.values, relations(frage))), [])
    if frage.stichwort and not RELATIONS[frage.beziehung].einzeln:
        facts = _of_kind(facts, frage.stichwort)
    if frage.zeit == "frueher":
        # The past tense also asks for what one was told: "Was war noch mal ihr Hobby?"
        changes = RELATIONS[frage.beziehung].einzeln and frage.beziehung != "geboren_in"
        return {"facts": _past(inquiry) or ([] if changes else facts)}
    if frage.zeit == "kuenftig":
        pending = [f for f in facts if f.zustand != "gilt" and f.ab and not f.bis]
        return {"facts": pending, "entries": [] if pending else _entries(inquiry)}
    named = [p for p in inquiry.properties() if p.name == frage.beziehung]
    return {"facts": facts, "eigenschaften": [] if facts else named}


def _of_kind(facts: list[Fact], stichwort: str) -> list[Fact]:
    """A favourite colour is no favourite dish. The evidence tells which one a liking is."""
    stated = [fact for fact in facts if names_all(fact.beleg, stichwort)]
    return stated or [fact for fact in facts if WORDING["liebling"] not in fold(fact.beleg)]


def _past(inquiry: Inquiry) -> list[Fact]:
    return [fact for fact in inquiry.found(Facts, "facts") if fact.zustand == "vorbei"]


def _names(inquiry: Inquiry) -> Parts:
    """A name that came with a relation form has no fact of its own: the link stands for it."""
    link = inquiry.frage.subjekt.link if inquiry.frage.subjekt else None
    facts, named = [], []
    for entity in inquiry.entities:
        own = facts_of(inquiry.direct(), entity.id, ["heisst"])
        if entity.name and not entity.selbst:
            named.append(entity)
            links = [f for f in inquiry.direct() if link and f.beziehung == link.beziehung]
            own = own or [f for f in links if entity.id in ends(f)]
        facts += own
    return {"facts": facts, "entities": named} if named else {"facts": facts}


def _backwards(inquiry: Inquiry) -> Parts:
    wanted = ("kuenftig", "uebergang") if inquiry.frage.zeit == "kuenftig" else _PRESENT
    facts = [fact for fact in inquiry.found(Facts, "facts") if fact.zustand in wanted]
    among = {entity.id for entity in inquiry.entities if not entity.selbst}
    return {"facts": [fact for fact in facts if not among or ends(fact) & among]}


def _yes_or_no(inquiry: Inquiry) -> Parts:
    frage = inquiry.frage
    relation = RELATIONS.get(frage.beziehung or "")
    if relation is None or frage.beziehung is None:
        return _open(inquiry)
    facts = inquiry.values(frage.beziehung)
    present = [fact for fact in facts if fact.zustand in _PRESENT]
    asked = {"jetzt": present, "kuenftig": facts, "frueher": [*_past(inquiry), *present]}[
        frage.zeit
    ]
    if not (frage.objekt or frage.wert):
        # Whoever has only a pet that has died is told of it, but not with a yes.
        is_over = frage.zeit == "jetzt" and all(f.objekt and f.objekt.gestorben for f in asked)
        return {"facts": asked, "stimmt": None if is_over else True} if asked else {}
    if hits := list(filter(inquiry.is_named, asked)):
        return {
            "facts": facts if relation.einzeln and frage.zeit == "jetzt" else hits,
            "stimmt": True,
        }
    if relation.einzeln and present and frage.zeit == "jetzt":
        return {"facts": facts, "stimmt": False}
    opposed = list(filter(inquiry.is_named, inquiry.values(relation.gegenteil or "")))
    return {"facts": opposed, "stimmt": False} if opposed else {}


def _overview(inquiry: Inquiry) -> Parts:
    if inquiry.frage.stichwort or inquiry.frage.beziehung:
        return _open(inquiry)
    termine, ids = inquiry.knowledge.termine, {entity.id for entity in inquiry.entities}
    events = termine.ereignisse if termine else ()
    facts = inquiry.direct()
    timed = {fact.entry_id for fact in facts}
    parts = {
        "facts": facts,
        "entries": [e for e in events if e.id not in timed and ids & _people(e)],
        "eigenschaften": [p for p in inquiry.properties() if not _rests_on_fact(p)],
    }
    subjekt = inquiry.frage.subjekt
    return parts if any(parts.values()) or (subjekt and subjekt.selbst) else _recollection(inquiry)


def _rests_on_fact(eigenschaft: Property) -> bool:
    return (eigenschaft.quelle or "").startswith("fakten#")


def _source(inquiry: Inquiry) -> Parts:
    cited = inquiry.found(Facts, "facts")
    facts = cited or (inquiry.values(*relations(inquiry.frage)) or inquiry.direct())
    if inquiry.frage.beziehung and not cited:
        facts = inquiry.values(*relations(inquiry.frage))
    return {"facts": list(filter(inquiry.is_named, facts)) or facts}


def _time(inquiry: Inquiry) -> Parts:
    facts = inquiry.values(*relations(inquiry.frage))
    dated = [fact for fact in facts if fact.ab]
    if entries := _entries(inquiry):
        timing = {fact.entry_id for fact in dated}
        unspecific = inquiry.frage.beziehung and not inquiry.frage.ereignis
        return {"entries": [e for e in entries if not unspecific or e.id in timing], "facts": dated}
    return {"facts": dated} if inquiry.frage.beziehung else _open(inquiry)


def _people(entry: Entry) -> set[object]:
    return {person.entity_id for person in entry.personen}


def _entries(inquiry: Inquiry) -> list[Entry]:
    ids, subjekt = {entity.id for entity in inquiry.entities}, inquiry.frage.subjekt

    def is_theirs(entry: Entry) -> bool:
        if subjekt is None or subjekt.selbst:
            return subjekt is None or entry.typ != "ereignis"
        text = " ".join((entry.titel, *(person.name for person in entry.personen)))
        return bool(ids & _people(entry)) or inquiry.concerns_subject(text)

    theirs = list(filter(is_theirs, inquiry.found(Entries, "entries")))
    return theirs[: inquiry.turn.tuning.offered_entries]


def _open(inquiry: Inquiry) -> Parts:
    """Something that no single relation names: the best source that speaks of it answers."""
    if wanted := relations(inquiry.frage):
        return {"facts": inquiry.values(*wanted)}
    stichwort, synonyms = inquiry.frage.stichwort, inquiry.knowledge.synonyms
    if not stichwort:
        return {}
    sources: Parts = {
        "facts": [f for f in inquiry.direct() if names_all(f.wert or "", stichwort)],
        "eigenschaften": [
            p
            for p in inquiry.properties()
            if same_value(p.name, stichwort) or (stichwort, p.name) in synonyms
        ],
        **_recollection(inquiry),
    }
    return next(({field: found} for field, found in sources.items() if found), {})


def _recollection(inquiry: Inquiry) -> Parts:
    stichwort = inquiry.frage.stichwort

    def speaks_of_it(text: str) -> bool:
        topics = without_fillers(stichwort or "")
        return inquiry.concerns_subject(text) and (
            not topics or any(names_all(text, topic) for topic in topics)
        )

    notes = inquiry.found(Notes, "notes")
    return {
        "notizen": [n for n in notes if speaks_of_it(f"{n.name} {n.inhalt}")],
    }


_READERS: dict[str, Callable[[Inquiry], Parts]] = {
    "wert": _value,
    "rueckwaerts": _backwards,
    "ja_nein": _yes_or_no,
    "auskunft": _overview,
    "herkunft": _source,
    "wann": _time,
    "erinnerung": _recollection,
    "offen": _open,
}
