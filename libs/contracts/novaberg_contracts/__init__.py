"""The events, queries and canon values that the services share."""

# Importing a module registers its events, and a reader of the log must know them all.
from novaberg_contracts import (
    auftraege,
    clock,
    ei_calc,
    fakten,
    forgetting,
    gateway,
    gedaechtnis,
    imports,
    mesh,
    perception,
    responder,
    sachlage,
    summary,
    timeline,
    writes,
)
from novaberg_contracts.base import EVENT_TYPES, Event, Pair, Query, Value
from novaberg_contracts.envelope import Envelope

__all__ = [
    "EVENT_TYPES",
    "Envelope",
    "Event",
    "Pair",
    "Query",
    "Value",
    "auftraege",
    "clock",
    "ei_calc",
    "fakten",
    "forgetting",
    "gateway",
    "gedaechtnis",
    "imports",
    "mesh",
    "perception",
    "responder",
    "sachlage",
    "summary",
    "timeline",
    "writes",
]
