"""Two entities turn out to be one."""

from collections.abc import Iterable
from datetime import datetime
from uuid import UUID

from novaberg_contracts.fakten import FactRecord, Merge
from novaberg_contracts.relations import may_be_one
from novaberg_fakten.domain.changing.rivals import RANG, close, rivals, same, void, withdraw
from novaberg_fakten.domain.changing.supersession import establish
from novaberg_fakten.domain.draft import Draft, Rejected, Source
from novaberg_fakten.domain.identity.aliases import display_name, is_only_a_contact
from novaberg_fakten.domain.identity.naming import make_name_a_fact
from novaberg_fakten.domain.validity import end, is_pending, overlap
from novaberg_german.text.names import name_key


def merge(draft: Draft, one: UUID, other: UUID, chosen: str | None = None) -> Merge:
    """The older entity survives with all names and facts, and goes by the one that was chosen."""
    graph = draft.graph
    first, second = graph.current(one), graph.current(other)
    if first is None or second is None:
        raise Rejected("unbekannt")
    card = second if first == graph.user else first
    is_own_card = graph.user in (first, second) and is_only_a_contact(graph, card)
    if (graph.is_self(first) or graph.is_self(second)) and not is_own_card:
        raise Rejected("selbst")
    if first == second:
        if one == other:
            raise Rejected("identisch")
        return Merge(survivor=first, retired=other if one == first else one)
    if not may_be_one(graph.typ(first), graph.typ(second)):
        raise Rejected("typ")
    shown = [display_name(graph, entity_id, draft.now) for entity_id in (first, second)]
    if is_own_card:
        # She goes on calling the user as they have told her.
        shown = []
        for fact in graph.about(card, "typ", "heisst"):
            void(draft, fact, "zusammengelegt")
    survivor, retired = sorted(
        (graph.entities[first], graph.entities[second]), key=lambda entity: entity.nummer
    )
    name = survivor.name or retired.name
    others = (*survivor.aliase, retired.name, *retired.aliase)
    aliase = tuple(dict.fromkeys(alias for alias in others if alias and alias != name))
    draft.change_entity(survivor.id, name=name, aliase=aliase)
    draft.change_entity(retired.id, survivor=survivor.id)

    moved = [_move(draft, fact, retired.id, survivor.id) for fact in list(graph.around(retired.id))]
    while clash := _first_clash(draft, moved):
        _settle(draft, *sorted(clash, key=lambda fact: _precedence(fact, draft.now)))
    if chosen and chosen != display_name(draft.graph, survivor.id, draft.now):
        _call(draft, survivor.id, chosen)
    _keep_names(draft, survivor.id, filter(None, shown))
    return Merge(survivor=survivor.id, retired=retired.id)


def _call(draft: Draft, entity_id: UUID, name: str) -> None:
    source = Source("mensch", draft.turn)
    make_name_a_fact(draft, entity_id, source)
    establish(draft, draft.propose(source, entity_id, "heisst", wert=name))


def _keep_names(draft: Draft, entity_id: UUID, names: Iterable[str]) -> None:
    """The name that is no longer shown becomes a fact, where the user can still see it."""
    kept = name_key(display_name(draft.graph, entity_id, draft.now) or "")
    for name in names:
        if not set(name_key(name).split()) <= set(kept.split()):
            source = Source("mensch", draft.turn)
            establish(draft, draft.propose(source, entity_id, "wird_genannt", wert=name))


def _move(draft: Draft, fact: FactRecord, retired: UUID, survivor: UUID) -> UUID:
    fact = draft.change(fact, **{"subjekt" if fact.subjekt == retired else "objekt": survivor})
    if fact.objekt == retired:
        fact = draft.change(fact, objekt=survivor)
    if fact.subjekt == fact.objekt and not fact.nichtig:
        void(draft, fact, "zusammengelegt")
    return fact.id


def _first_clash(draft: Draft, moved: list[UUID]) -> tuple[FactRecord, FactRecord] | None:
    for fact in (draft.graph.facts[fact_id] for fact_id in moved):
        for rival in [] if fact.nichtig else rivals(draft.graph, fact):
            if overlap(fact, rival):
                return fact, rival
    return None


def _precedence(fact: FactRecord, now: datetime) -> tuple[object, ...]:
    """What lasts longer stays; then what is announced, better sourced or more recently stated."""
    return end(fact), is_pending(fact, now), RANG[fact.herkunft], fact.gesagt, max(fact.turns)


def _settle(draft: Draft, loser: FactRecord, winner: FactRecord) -> None:
    if same(loser, winner) and is_pending(loser, draft.now) == is_pending(winner, draft.now):
        _collapse(draft, loser, winner)
    elif is_pending(loser, draft.now):
        withdraw(draft, loser, "entfallen")
    else:
        close(draft, loser, winner.gilt_ab, winner.ab, winner.id)


def _collapse(draft: Draft, duplicate: FactRecord, kept: FactRecord) -> None:
    void(draft, duplicate, "zusammengelegt")
    draft.change(
        kept,
        herkunft=max(kept.herkunft, duplicate.herkunft, key=RANG.__getitem__),
        gesagt=max(kept.gesagt, duplicate.gesagt),
        turns=tuple(dict.fromkeys(kept.turns + duplicate.turns)),
        rolle=kept.rolle or duplicate.rolle,
        wort=kept.wort or duplicate.wort,
    )
    for rival in rivals(draft.graph, kept):
        if rival.nachfolger == duplicate.id:
            draft.change(rival, nachfolger=kept.id)
