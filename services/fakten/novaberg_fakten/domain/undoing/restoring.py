"""Takes changes back. A fact that the turn made becomes a mistake, which can still be forgotten."""

from collections.abc import Iterable, Iterator
from uuid import UUID

from novaberg_contracts.fakten import FactRecord
from novaberg_contracts.gedaechtnis import Outdated
from novaberg_contracts.writes import WriteZustand
from novaberg_fakten.domain.changing.rivals import rivals, void
from novaberg_fakten.domain.draft import Draft
from novaberg_fakten.domain.graph import ends
from novaberg_fakten.domain.identity.aliases import display_name
from novaberg_fakten.domain.undoing.revisions import Revisions
from novaberg_fakten.domain.validity import overlap, zustand


def zustand_of(change: Revisions, draft: Draft) -> WriteZustand:
    """An old value cannot come back while a later one holds its place."""
    found = change.zustand(draft.graph)
    if found != "gilt" or all(each.before is None for each in change.facts):
        return found
    trial = draft.trial()
    restore(trial, change)
    facts = (trial.graph.facts[each.after.id] for each in change.facts)
    clashes = (
        overlap(f, other) for f in facts if not f.nichtig for other in rivals(trial.graph, f)
    )
    return "ueberholt" if any(clashes) else "gilt"


def restore(draft: Draft, change: Revisions) -> None:
    graph = draft.graph
    for entity in change.entities:
        draft.change_entity(entity.after.id, **entity.earlier(graph.entities[entity.after.id]))
    # Facts that move to another entity make room first.
    for each in sorted(change.facts, key=lambda r: ends(r.before or r.after) == ends(r.after)):
        fact = graph.facts[each.after.id]
        if each.before:
            draft.change(fact, **each.earlier(fact))
        elif not fact.nichtig:
            void(draft, fact, "irrtum")


def only_types(change: Revisions) -> bool:
    """A first type stays for as long as anything else is known of its entity."""
    return not change.entities and all(
        each.after.beziehung == "typ" and each.before is None for each in change.facts
    )


def drop_bare_entities(draft: Draft, entity_ids: Iterable[UUID]) -> None:
    for entity_id in entity_ids:
        left = [fact for fact in draft.graph.around(entity_id) if not fact.nichtig]
        for fact in left if all(fact.beziehung == "typ" for fact in left) else ():
            void(draft, fact, "irrtum")


def ends_of(changes: Iterable[Revisions]) -> set[UUID]:
    return {end for change in changes for each in change.facts for end in ends(each.after)}


def outdated_by(draft: Draft, change: Revisions) -> Iterator[Outdated]:
    """The turn's words no longer answer, and those that told a restored value do again."""
    for each in change.facts:
        was, now = each.after, draft.graph.facts[each.after.id]
        wert = now.wert or (now.objekt and display_name(draft.graph, now.objekt, draft.now))
        if wert and now.beziehung != "typ" and _is_over(draft, was) != _is_over(draft, now):
            yield Outdated(turn=change.turn, wert=wert, zurueckgenommen=True)
            if now.turns[0] != change.turn:
                yield Outdated(turn=now.turns[0], wert=wert, gilt_wieder=_is_over(draft, was))


def _is_over(draft: Draft, fact: FactRecord) -> bool:
    return zustand(fact, draft.now) == "vorbei"
