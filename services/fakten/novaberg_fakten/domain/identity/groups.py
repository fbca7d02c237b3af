"""One of "meine Eltern" turns out to be the mother, who was known without a name."""

from collections.abc import Iterable
from uuid import UUID

from novaberg_contracts.fakten import Merge
from novaberg_fakten.domain import roles
from novaberg_fakten.domain.changing.rivals import void
from novaberg_fakten.domain.draft import Draft
from novaberg_fakten.domain.graph import Graph
from novaberg_fakten.domain.identity import links
from novaberg_fakten.domain.identity.aliases import display_name, names
from novaberg_fakten.domain.identity.merging import merge
from novaberg_german.text.names import name_key


def unite(draft: Draft, anchors: Iterable[UUID], before: Graph) -> Merge | None:
    """Merges the first two relatives of an anchor who are one. The exact link stays."""
    for anchor in dict.fromkeys(anchors):
        ties = links.ties(draft.graph, anchor, draft.now)
        for vague in filter(links.is_of_group, ties):
            if exact := next((tie for tie in ties if _is_same(draft, tie, vague, before)), None):
                void(draft, vague.fact, "zusammengelegt")
                return merge(draft, exact.entity_id, vague.entity_id)
    return None


def _is_same(draft: Draft, exact: links.Tie, vague: links.Tie, before: Graph) -> bool:
    one, other = exact.entity_id, vague.entity_id
    if one == other or draft.graph.is_self(one) or not roles.refines(exact.role, vague.role):
        return False
    # Two grandmothers can be namesakes, unlike two of one's parents or siblings.
    was_named = one not in before.entities or display_name(before, one, draft.now)
    if len(vague.role) > 1 and was_named:
        return False
    name = display_name(draft.graph, other, draft.now)
    return name is not None and name_key(name) in names(draft.graph, one)
