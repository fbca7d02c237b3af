"""NATS subjects. They hold pair tokens and types, never a name."""

STREAM = "novaberg"
ALL_EVENTS = "novaberg.event.>"

IMPORTED = "Novaberg-Imported"
"""A header on events that were appended as history. Live handlers skip them."""


def event(pair: str, event_type: str) -> str:
    """`pair` may be `*`, and `event_type` may be `>`."""
    return f"novaberg.event.{pair}.{event_type}"


def query(query_type: str) -> str:
    return f"novaberg.query.{query_type}"


def live(pair: str) -> str:
    """Provisional sentences and frames for whoever is connected. They are not logged."""
    return f"novaberg.live.{pair}"


def sentences(pair: str) -> str:
    return f"novaberg.sentence.{pair}"


def health(service: str) -> str:
    return f"novaberg.health.{service}"
