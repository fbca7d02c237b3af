"""Facts follow the timeline entries that start or end them."""

from datetime import datetime

from novaberg_contracts.fakten import FactRecord, Timing
from novaberg_contracts.timeline import Entry
from novaberg_fakten.domain.changing.rivals import rivals, squeeze, stretch, withdraw
from novaberg_fakten.domain.draft import Draft
from novaberg_fakten.domain.validity import end, world_order, zustand


def timing_of(entry: Entry, *, berichtet: bool = False) -> Timing:
    return Timing(entry_id=entry.id, zeit=entry.zeit, art=entry.art, vollzogen=berichtet)


def follow(draft: Draft, entry: Entry, *, berichtet: bool = False) -> None:
    """Apply the entry's current version. A deleted entry leaves its facts their last time."""
    if entry.zustand == "geloescht":
        return
    for fact in _timed(draft, entry, "ab"):
        fact = draft.graph.facts[fact.id]
        if entry.zustand == "abgesagt":
            withdraw(draft, fact, "entfallen")
        elif fact.ab:
            begin_at(draft, fact, _moved(fact.ab, entry, berichtet))
    for fact in _timed(draft, entry, "bis"):
        fact = draft.graph.facts[fact.id]
        if entry.zustand == "abgesagt":
            stretch(draft, fact, None, None, None)
        elif fact.bis and (timing := _moved(fact.bis, entry, berichtet)) != fact.bis:
            _end_at(draft, fact, timing.zeit.start, timing)


def begin_at(draft: Draft, fact: FactRecord, ab: Timing | None) -> FactRecord:
    """Move the fact's start to an event, or to now. The facts before it end accordingly."""
    at = ab.zeit.start if ab else draft.now
    if at < fact.gilt_ab == fact.gilt_bis:
        # It was left no time of its own, and gains none at the cost of others.
        return draft.change(fact, gilt_ab=at, gilt_bis=at, ab=ab, bis=None)
    if at > end(fact):
        at, ab = end(fact), None
    elif ab and zustand(fact, draft.now) == "vorbei":
        ab = ab.model_copy(update={"vollzogen": True})
    earlier = [r for r in rivals(draft.graph, fact) if end(r) <= fact.gilt_ab]
    moved = draft.change(fact, gilt_ab=at, ab=ab)
    squeeze(draft, earlier, at)
    for predecessor in earlier:
        if predecessor.nachfolger == fact.id:
            _end_at(draft, draft.graph.facts[predecessor.id], at, ab)
    return moved


def _end_at(draft: Draft, fact: FactRecord, at: datetime, bis: Timing | None) -> None:
    if at > end(fact):
        stretch(draft, fact, at, bis, fact.nachfolger)
    else:
        squeeze(draft, [fact], at)
        draft.change(fact, bis=bis)


def _moved(timing: Timing, entry: Entry, berichtet: bool) -> Timing:
    return timing_of(entry, berichtet=berichtet or (timing.vollzogen and timing.zeit == entry.zeit))


def _timed(draft: Draft, entry: Entry, side: str) -> list[FactRecord]:
    timed = (
        fact
        for fact in draft.graph.facts.values()
        if (timing := getattr(fact, side)) and timing.entry_id == entry.id and not fact.nichtig
    )
    return sorted(timed, key=world_order)
