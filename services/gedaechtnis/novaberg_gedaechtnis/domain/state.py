"""What the service knows of a pair without reading its tables."""

from typing import Any

from pydantic import AwareDatetime

from novaberg_contracts import Envelope, Value
from novaberg_contracts.clock import PassagesSetBack, corrected
from novaberg_contracts.gedaechtnis import (
    BacklogRead,
    DistillationDeferred,
    EpisodeNoted,
    EpisodePromoted,
    MemoriesForgotten,
    Profiles,
    ProfilesDistilled,
)


class State(Value):
    user: Profiles = Profiles()
    assistant: Profiles = Profiles()
    has_entries: bool = False
    nodes: int = 0
    """How many were ever made. It only picks the kind of search."""
    dirty_since: AwareDatetime | None = None
    """When the long-term memory first changed after the profiles were distilled."""
    forgettings: int = 0
    requests: tuple[int, ...] = ()
    """Requests to forget that the backlog has passed, and must still honour."""


def evolve(state: State, envelope: Envelope) -> State:
    dirty = {"dirty_since": state.dirty_since or envelope.at}
    update: dict[str, Any]
    match event := envelope.data:
        case EpisodeNoted() if not state.has_entries:
            update = {"has_entries": True}
        case EpisodePromoted():
            update = {**dirty, "nodes": state.nodes + (event.node_id == event.entry_id)}
        case MemoriesForgotten() if event.ids or event.turns:
            update = {
                **dirty,
                "user": Profiles(),
                "assistant": Profiles(),
                "forgettings": state.forgettings + 1,
            }
        case PassagesSetBack() if state.dirty_since:
            update = {"dirty_since": corrected(state.dirty_since, envelope.at, event.was)}
        case BacklogRead():
            update = {"requests": event.requests}
        case DistillationDeferred():
            update = {"dirty_since": None}
        case ProfilesDistilled():
            update = {} if event.deferred else {"dirty_since": None}
            for side, profiles in (("user", state.user), ("assistant", state.assistant)):
                texts = {each.profil: each.text for each in event.texts if each.beobachter == side}
                update[side] = profiles.model_copy(update=texts)
        case _:
            return state
    return state.model_copy(update=update)
