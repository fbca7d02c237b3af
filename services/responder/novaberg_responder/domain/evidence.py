"""What a turn wrote or read, and whether that supports a claim in kind and content."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from novaberg_contracts.auftraege import Note, Outcome
from novaberg_contracts.briefing import Briefing, Results
from novaberg_contracts.fakten import Fact
from novaberg_contracts.timeline import Entry
from novaberg_german.text.names import fold
from novaberg_german.times import render_spoken
from novaberg_responder.domain.claims import SaveClaim, lexicon, words_of
from novaberg_responder.domain.german.moments import local, near_day
from novaberg_responder.domain.german.people import introduce
from novaberg_responder.domain.outcomes import ENTERED, WRITTEN
from novaberg_responder.domain.phrasebook import table

_PARTS = re.compile(r"[,;]|\b(?:und|sowie)\b")
_ENDING = re.compile(r"(?<=...)(en|es|e|n|s)$")
_HOUR = re.compile(r"(?<![:.\d])(\d{1,2}) Uhr")


@dataclass(frozen=True)
class Item:
    store: str
    text: str
    actions: tuple[str, ...] = ()
    """What was done to it in this turn. Empty if it was only read."""
    is_asked: bool = False
    """This turn is about it, so a bare "das" can mean it."""


def supports(items: list[Item], claim: SaveClaim, sentence: str) -> bool:
    fitting = [item for item in items if _fits(item, claim)]
    parts = [named for part in _PARTS.split(sentence) if (named := _named(part))]
    if not parts:
        return any(item.actions or item.is_asked for item in fitting)
    known = [{_key(word) for word in words_of(item.text)} for item in fitting]
    # Each part must fit one item, or the time of one entry could vouch for another.
    return all(any(named <= words for words in known) for named in parts)


def _fits(item: Item, claim: SaveClaim) -> bool:
    if claim.store not in (None, item.store):
        return False
    return claim.action in item.actions or not claim.is_fresh


def _named(text: str) -> set[str]:
    """The nouns, names, numbers and days of a text."""
    words = words_of(_HOUR.sub(r"\1:00", text))
    return {
        _key(word)
        for word in words
        if (not word[0].islower() or word in lexicon("zeitwoerter")) and not _is_generic(word)
    }


def _is_generic(word: str) -> bool:
    word = word.lower()
    participles = (row["partizipien"].split() for row in table("claims")["handlungen"].values())
    lists = ("allgemein", "zustand", "steht", "schon", "eben", "darin")
    return any(word in lexicon(name) for name in lists) or any(word in p for p in participles)


def _key(word: str) -> str:
    if word[0].isdigit():
        return word.replace(".", ":").lstrip("0")
    return _ENDING.sub("", re.sub(r"(?<=...)termin$", "", fold(word)))


def evidence(briefing: Briefing, now: datetime) -> list[Item]:
    results = briefing.ergebnis
    orders = (item for outcome in results.auftraege for item in _of_order(outcome, now))
    return [*orders, *_of_memory(results, now), *_read(briefing, now)]


def _of_order(outcome: Outcome, now: datetime) -> Iterator[Item]:
    if outcome.ausgang != "abgeschlossen":
        return
    done = tuple(table("claims")["belegt"].get(outcome.action, ())) if outcome.geaendert else ()
    check = outcome.kalender
    if check and check.entry:
        reminds = ("erinnern",) if done and "loeschen" not in done else ()
        yield Item("timeline", _entry_text(check.entry, now), (*done, *reminds), is_asked=True)
    elif outcome.elemente:
        names = (note.name for note in outcome.notizen)
        yield Item(outcome.agent, " ".join((*names, *outcome.elemente)), done, is_asked=True)
    else:
        yield Item(outcome.agent, outcome.text, done, is_asked=True)
    yield from (Item("notizen", _note_text(note)) for note in outcome.notizen)


def _of_memory(results: Results, now: datetime) -> Iterator[Item]:
    for result in results.tripel:
        if result.ausgang in (*WRITTEN, "identisch"):
            facts = [result.fact] if result.fact else result.geschlossen
            text = " ".join(_fact_text(fact, now) for fact in facts)
            yield Item("fakten", text, tuple(table("claims")["belegt"][result.modus]))
    for event in results.ereignisse:
        if event.entry and event.ausgang in ENTERED:
            done = tuple(table("claims")["belegt"][event.ausgang])
            yield Item("timeline", _entry_text(event.entry, now), done)
    if results.zusammengelegt:
        yield Item("fakten", introduce(results.zusammengelegt), ("vereinen",))
    if results.vergessen:
        yield Item("fakten", "", ("vergessen", "loeschen"))


def _read(briefing: Briefing, now: datetime) -> Iterator[Item]:
    for finding in briefing.befunde:
        yield from (Item("fakten", _fact_text(f, now), is_asked=True) for f in finding.facts)
        yield from (Item("timeline", _entry_text(e, now), is_asked=True) for e in finding.entries)
        yield from (Item("notizen", _note_text(n), is_asked=True) for n in finding.notizen)
    for mappe in briefing.mappen:
        yield from (Item("fakten", _fact_text(fact, now)) for fact in mappe.facts)
    if termine := briefing.termine:
        entries = (*termine.eigene, *termine.ereignisse)
        yield from (Item("timeline", _entry_text(entry, now)) for entry in entries)


def _note_text(note: Note) -> str:
    return f"{note.name} {note.inhalt}"


def _fact_text(fact: Fact, now: datetime) -> str:
    ends = (introduce(entity) for entity in (fact.subjekt, fact.objekt) if entity)
    times = (render_spoken(w.local_start, w.praezision) for w in (fact.ab, fact.bis) if w)
    return " ".join((*ends, fact.wert or "", fact.rolle or "", *times))


def _entry_text(entry: Entry, now: datetime) -> str:
    start, end = local(entry.zeit, now)
    spoken = render_spoken(start, entry.zeit.praezision, end)
    day = "" if entry.zeit.praezision == "month" else f"{start:%d.%m} {near_day(start, now) or ''}"
    people = (person.name for person in entry.personen)
    return " ".join((entry.titel, entry.details or "", *people, spoken, day, str(start.year)))
