"""Of two links that say the same of one relative, only the more exact one is kept."""

from novaberg_contracts.fakten import FactRecord
from novaberg_fakten.domain import roles
from novaberg_fakten.domain.changing.rivals import void
from novaberg_fakten.domain.changing.supersession import confirm, state
from novaberg_fakten.domain.draft import Draft
from novaberg_fakten.domain.validity import holds

CATCH_ALL = "hat_verwandte"
"""The relation of kin whose own relation is not known: "meine Eltern heißen …"."""


def state_exactly(draft: Draft, new: FactRecord) -> FactRecord:
    """Apply an `aussage`, and return the fact that now says it, or says more."""
    parallel = [
        fact
        for fact in draft.graph.around(new.subjekt)
        if (fact.subjekt, fact.objekt) == (new.subjekt, new.objekt) and holds(fact, draft.now)
    ]
    if exact := next((fact for fact in parallel if _refines(fact, new)), None):
        return confirm(draft, exact, new.model_copy(update={"rolle": None, "wort": None}))
    for fact in parallel:
        if _refines(new, fact):
            void(draft, fact, "zusammengelegt")
    return state(draft, new)


def _refines(exact: FactRecord, vague: FactRecord) -> bool:
    """Within one relation, `confirm` narrows the role of the stored fact instead."""
    if vague.beziehung != CATCH_ALL or exact.beziehung == CATCH_ALL:
        return False
    return roles.refines(
        roles.forward(exact.beziehung, exact.rolle), roles.forward(CATCH_ALL, vague.rolle)
    )
