"""NATS subjects. They hold pair tokens and types, never a name."""

STREAM = "novaberg"
"""Every event is published to this stream, and stays there until its turn expires."""
ALL_EVENTS = "novaberg.event.>"
ARCHIVE = "novaberg-archive"
"""The stream that keeps what lasts of the expired turns."""
STREAMS = {STREAM: ALL_EVENTS, ARCHIVE: "novaberg.archive.>"}

IMPORTED = "Novaberg-Imported"
"""A header on events that were appended as history. Live handlers skip them."""

ACCOUNT_ORDERS = "novaberg.account.orders"
"""Where a gateway that reaches only its own tables has a user exported or erased."""
ACCOUNT_OFFER = "novaberg.account.offer"
"""Whoever takes those orders answers here."""


def event(pair: str, event_type: str) -> str:
    """`pair` may be `*`, and `event_type` may be `>`."""
    return f"novaberg.event.{pair}.{event_type}"


def pair_of(event_subject: str) -> str:
    return event_subject.split(".")[2]


def type_of(event_subject: str) -> str:
    return event_subject.split(".", 3)[3]


def archived(pair: str, kind: str) -> str:
    return f"novaberg.archive.{pair}.{kind}"


def query(query_type: str) -> str:
    return f"novaberg.query.{query_type}"


def sentences(pair: str) -> str:
    """Provisional sentences for whoever is connected. They are not logged."""
    return f"novaberg.sentence.{pair}"


def revoked(device: str) -> str:
    """Tells a token's open connections to check it again."""
    return f"novaberg.revoked.{device}"


def health(service: str) -> str:
    return f"novaberg.health.{service}"


def dead_letters(service: str) -> str:
    return f"novaberg.dead_letters.{service}"


def make_up(service: str) -> str:
    return f"novaberg.make_up.{service}"


def consumer(service: str, event_type: str) -> str:
    """The name of a service's durable consumer."""
    return f"{service}--{event_type.replace('.', '-')}"


def delivery(consumer_name: str) -> str:
    """Where a durable consumer pushes. Replicas that create it at once must agree on this."""
    return f"novaberg.delivery.{consumer_name}"


def service_of(consumer_name: str) -> str:
    """Empty if the consumer is no service's."""
    return consumer_name.rpartition("--")[0]
