"""The numbers that the rules read."""

from datetime import timedelta

from pydantic import BaseModel


class Tuning(BaseModel, frozen=True):
    objects: int = 12
    open_properties: int = 3
    recent_triples: int = 8
    object_lifetime: int = 10
    """In messages of the user."""
    lifetime: timedelta = timedelta(hours=4)
    property_lifetime: timedelta = timedelta(days=90)

    base: dict[str, float] = {"selbst": 0.7, "nah": 0.7, "bekannt": 0.6, "fremd": 0.3, "sache": 0.2}
    weight: dict[str, float] = {"einschneidend": 0.2, "grundlegend": 0.1, "beilaeufig": 0.0}
    aroused_from: float = 0.7
    arousal_bonus: float = 0.1
    floor: float = 0.7
    threshold: float = 0.7
    offer_from: float = 0.4

    duty_share: float = 0.6
    ready_from: float = 0.5
    optional_every: int = 3

    offered_facts: int = 8
    offered_properties: int = 8
    offered_entries: int = 5
    offered_texts: int = 8
    mappen: int = 3
    similar_from: float = 0.82
    """The cosine from which two names of a property mean the same."""
