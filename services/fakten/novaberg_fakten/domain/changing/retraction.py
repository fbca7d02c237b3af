"""Ending a fact, and taking back one that was wrong."""

from novaberg_contracts.fakten import FactRecord, Timing
from novaberg_fakten.domain.changing.rivals import close, require_rank, rivals, stretch, withdraw
from novaberg_fakten.domain.changing.supersession import establish, remember, state
from novaberg_fakten.domain.draft import Draft, Rejected, Source
from novaberg_fakten.domain.lexicon import mentions
from novaberg_fakten.domain.validity import holds, is_pending, under_way, zustand


def finish(draft: Draft, named: list[FactRecord], source: Source, bis: Timing | None) -> None:
    """End the named facts, now or with an event. A fact that never began is called off."""
    present = [fact for fact in named if holds(fact, draft.now)]
    if not present:
        call_off(draft, named, source)
        return
    require_rank(source.herkunft, present)
    at = bis.zeit.start if bis else draft.now
    for fact in present:
        if fact.gilt_bis is None or at < fact.gilt_bis:
            close(draft, fact, at, bis)
        elif bis and fact.nachfolger is None and at > fact.gilt_bis:
            stretch(draft, fact, at, bis, None)
        elif not bis and under_way(fact.bis, draft.now):
            close(draft, fact, fact.gilt_bis)


def call_off(draft: Draft, named: list[FactRecord], source: Source) -> None:
    pending = [fact for fact in named if is_pending(fact, draft.now)]
    _require_stock(pending, source)
    for fact in pending:
        withdraw(draft, fact, "entfallen")


def deny(draft: Draft, named: list[FactRecord], source: Source) -> None:
    """A plain "nicht" is about the present; only "nie" also strikes what once held."""
    if not mentions(source.beleg, "niemals"):
        named = [fact for fact in named if zustand(fact, draft.now) != "vorbei"]
    _require_stock(named, source)
    for fact in reversed(named):
        withdraw(draft, fact, "irrtum")


def correct(draft: Draft, wrong: FactRecord, new: FactRecord) -> FactRecord:
    """Put `new` in the place of `wrong`, from the time when that was thought to begin."""
    require_rank(new.herkunft, [wrong])
    was = zustand(wrong, draft.now)
    withdraw(draft, wrong, "irrtum")
    if new.ab:
        return state(draft, new)
    if wrong.frueher:
        return remember(draft, new)
    heir = new.model_copy(update={"gilt_ab": wrong.gilt_ab, "ab": wrong.ab})
    if was == "vorbei":
        return _in_history(draft, heir, wrong)
    return state(draft, heir) if is_pending(wrong, draft.now) else establish(draft, heir)


def _in_history(draft: Draft, heir: FactRecord, wrong: FactRecord) -> FactRecord:
    """Give the heir the past of `wrong`, which `withdraw` has just handed to its predecessor."""
    for rival in rivals(draft.graph, heir):
        before = draft.base.facts.get(rival.id)
        if before and before.nachfolger == wrong.id:
            close(draft, rival, wrong.gilt_ab, wrong.ab, heir.id)
    heir = close(draft, draft.add(heir), wrong.gilt_ab)
    return stretch(draft, heir, wrong.gilt_bis, wrong.bis, wrong.nachfolger)


def _require_stock(facts: list[FactRecord], source: Source) -> None:
    if not facts:
        raise Rejected("kein_bestand")
    require_rank(source.herkunft, facts)
