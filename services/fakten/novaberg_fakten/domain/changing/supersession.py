"""What a statement does to the facts that are stored."""

from datetime import timedelta

from novaberg_contracts.fakten import FactRecord, Timing
from novaberg_fakten.domain import roles
from novaberg_fakten.domain.changing.entries import begin_at
from novaberg_fakten.domain.changing.rivals import (
    RANG,
    close,
    require_rank,
    rivals,
    same,
    squeeze,
    withdraw,
)
from novaberg_fakten.domain.draft import Draft
from novaberg_fakten.domain.validity import (
    end,
    holds,
    is_active,
    is_pending,
    overlap,
    under_way,
)


def timed(fact: FactRecord, ab: Timing | None) -> FactRecord:
    return fact.model_copy(update={"ab": ab, "gilt_ab": ab.zeit.start}) if ab else fact


def state(draft: Draft, new: FactRecord) -> FactRecord:
    """Apply an `aussage`, and return the fact that now says it."""
    if is_pending(new, draft.now):
        return _announce(draft, new)
    present = [rival for rival in rivals(draft.graph, new) if holds(rival, draft.now)]
    if new.ab and any(_long_before(draft, new, fact) for fact in present if not same(fact, new)):
        return remember(draft, new)
    return establish(draft, new)


def establish(draft: Draft, new: FactRecord) -> FactRecord:
    """Make `new` the present value. A change that is pending stays pending."""
    line = rivals(draft.graph, new)
    pending = [rival for rival in line if is_pending(rival, draft.now)]
    for known in line:
        if same(known, new) and holds(known, draft.now):
            dated = new.ab and not known.ab and not _outranked(new, known)
            return confirm(draft, begin_at(draft, known, new.ab) if dated else known, new)
    if pending and same(pending[0], new):
        require_rank(new.herkunft, pending[:1])
        return confirm(draft, _come_true(draft, pending[0], new), new)
    if pending:
        new = _until(draft, new, pending[0])
    return _supersede(draft, new, [rival for rival in line if rival not in pending])


def remember(draft: Draft, new: FactRecord) -> FactRecord:
    """Store a fact that is already over. The present is untouched."""
    line = rivals(draft.graph, new)
    over = [r for r in line if not holds(r, draft.now) and not is_pending(r, draft.now)]
    for known in over:
        if same(known, new) and (not new.ab or _entry(known.ab) == new.ab.entry_id):
            return confirm(draft, known, new)
    if new.ab is None:
        first = min([draft.now, *(rival.gilt_ab for rival in line)])
        past = draft.add(new.model_copy(update={"gilt_ab": first, "frueher": True}))
        return close(draft, past, first)
    present = [rival for rival in line if rival not in over]
    later = [rival for rival in over if rival.gilt_ab > new.gilt_ab] + present
    until = min([draft.now, *(rival.gilt_ab for rival in later)])
    squeeze(draft, [rival for rival in over if rival not in later], min(new.gilt_ab, until))
    # Until when it held is not known: the next fact only bounds it.
    return close(draft, draft.add(new), until)


def confirm(draft: Draft, known: FactRecord, new: FactRecord) -> FactRecord:
    """Restart the fact's decay. A weaker source must not keep a fact alive by repeating it."""
    if _outranked(new, known):
        return known
    if RANG[new.herkunft] > RANG[known.herkunft]:
        turns = (*new.turns, *known.turns)
        known = draft.change(
            known, herkunft=new.herkunft, quelle=new.quelle, beleg=new.beleg, turns=turns
        )
    if (new.rolle and _tells_more(new, known)) or _tells_gender(new, known):
        known = draft.change(known, rolle=new.rolle, wort=new.wort)
    return draft.change(
        known,
        gesagt=draft.now,
        turns=tuple(dict.fromkeys(known.turns + new.turns)),
        wort=known.wort or (new.wort if new.subjekt == known.subjekt else None),
    )


def _announce(draft: Draft, new: FactRecord) -> FactRecord:
    pending = [rival for rival in rivals(draft.graph, new) if is_pending(rival, draft.now)]
    for known in pending:
        if same(known, new) and _entry(known.ab) == _entry(new.ab):
            return confirm(draft, known, new)
    require_rank(new.herkunft, pending)
    for fact in reversed(pending):
        withdraw(draft, fact, "entfallen")
    line = rivals(draft.graph, new)
    for known in line:
        if same(known, new) and is_active(known):
            return confirm(draft, known, new)
    return _supersede(draft, new, line)


def _supersede(draft: Draft, new: FactRecord, line: list[FactRecord]) -> FactRecord:
    """Add `new` after all of `line`."""
    now = draft.now
    ending = [r for r in line if holds(r, now) and (overlap(r, new) or not is_pending(new, now))]
    require_rank(new.herkunft, ending)
    for fact in ending:
        close(draft, fact, min(new.gilt_ab, end(fact)), new.ab, new.id)
    squeeze(draft, [rival for rival in line if rival not in ending], new.gilt_ab)
    return draft.add(new)


def _until(draft: Draft, new: FactRecord, successor: FactRecord) -> FactRecord:
    closing = {
        "gilt_ab": min(new.gilt_ab, successor.gilt_ab),
        "gilt_bis": successor.gilt_ab,
        "bis": successor.ab,
        "nachfolger": successor.id,
        "geschlossen": draft.now,
    }
    return new.model_copy(update=closing)


def _come_true(draft: Draft, pending: FactRecord, new: FactRecord) -> FactRecord:
    """The announced value is stated as the present one, so the change has happened."""
    if not new.ab and pending.ab and under_way(pending.ab, draft.now):
        return begin_at(draft, pending, pending.ab.model_copy(update={"vollzogen": True}))
    return begin_at(draft, pending, new.ab)


def _long_before(draft: Draft, reported: FactRecord, present: FactRecord) -> bool:
    threshold = present.gilt_ab
    if present.ab is None:
        threshold = present.gesagt - timedelta(days=draft.tuning.history_after_days)
    return reported.gilt_ab < threshold


def _tells_more(new: FactRecord, known: FactRecord) -> bool:
    """Whether the new role word narrows or replaces the stored one."""
    stored = roles.forward(known.beziehung, known.rolle)
    return not known.rolle or not roles.within(stored, roles.forward(new.beziehung, new.rolle))


def _tells_gender(new: FactRecord, known: FactRecord) -> bool:
    """One of "meine Kollegen" turns out to be a "Kollegin"."""
    if not (new.wort and known.wort) or new.subjekt != known.subjekt:
        return False
    alike = roles.forward(new.beziehung, new.wort) == roles.forward(known.beziehung, known.wort)
    return alike and roles.is_feminine(new.wort) and not roles.is_feminine(known.wort)


def _outranked(new: FactRecord, known: FactRecord) -> bool:
    return RANG[new.herkunft] < RANG[known.herkunft]


def _entry(timing: Timing | None) -> object:
    return timing.entry_id if timing else None
