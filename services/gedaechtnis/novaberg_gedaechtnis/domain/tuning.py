"""The numbers of the memory. The cosines fit the embedded encoder; see docs/memory.md."""

from pydantic import BaseModel


class Tuning(BaseModel, frozen=True):
    # On the raw scale. The curve rises strictly, so comparing there gives the same tiers.
    salienz_minimum: float = 0.3
    salienz_mid: float = 0.5
    salienz_high: float = 0.7
    ttl_minimum_days: float = 7
    ttl_mid_days: float = 14
    ttl_high_days: float = 30
    reinforcement: float = 0.03

    kzg_cosine: float = 0.40
    kzg_limit: int = 10
    same_cosine: float = 0.92
    edge_cosine: float = 0.45
    anchor_cosine: float = 0.35
    anchors: int = 3
    spread_depth: int = 1
    lzg_limit: int = 3
    entity_limit: int = 3
    edges_per_node: int = 16
    candidates_per_layer: int = 32
    exact_search_up_to: int = 1000
    """A pair with more nodes than this is searched through the index."""

    ranked: int = 10
    ranked_later: int = 3
    """How many excerpts the ranker reads, and how many more that may update the best one."""
    answer_from: float = 0.29
    list_from: float = 0.12
    """She answers, or lists, if the best excerpt has this chance of answering."""
    when_from: float = 0.2
    """Lower, as a day is often the message's own, which the ranker does not see."""
    second_from: float = 0.12
    """A second quote follows if it has this chance of being the right one after all."""

    worry_days: float = 7
    distil_after_minutes: float = 10
