"""An entity's type is a fact that only code writes."""

from uuid import UUID

from novaberg_fakten.domain.changing.rivals import close, require_rank
from novaberg_fakten.domain.changing.supersession import establish
from novaberg_fakten.domain.draft import Draft, Source
from novaberg_fakten.domain.validity import is_active


def fill_type(draft: Draft, entity_id: UUID, typ: str, source: Source) -> None:
    """Give the entity a type, unless it has one."""
    if draft.graph.typ(entity_id) == "sonstiges":
        set_type(draft, entity_id, typ, source)


def set_type(draft: Draft, entity_id: UUID, typ: str, source: Source) -> None:
    """A different type supersedes the old one, and closes the classes filed under that."""
    graph = draft.graph
    known = graph.typ(entity_id)
    if typ in (known, "sonstiges") or graph.is_self(entity_id):
        return
    if known != "sonstiges":
        classes = [fact for fact in graph.about(entity_id, "ist_ein") if is_active(fact)]
        require_rank(source.herkunft, classes)
        for fact in classes:
            close(draft, fact, draft.now)
    unquoted = Source(source.herkunft, source.turn, quelle=source.quelle)
    establish(draft, draft.propose(unquoted, entity_id, "typ", wert=typ))
