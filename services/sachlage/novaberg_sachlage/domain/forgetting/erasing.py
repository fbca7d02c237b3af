"""Keeps in the log only the properties that the table still has."""

from functools import cached_property
from uuid import UUID

from novaberg_contracts import Envelope, Event
from novaberg_contracts.eraser import Eraser
from novaberg_german.text.names import fold
from novaberg_sachlage.domain.situation import PropertiesChanged, StoredProperty


class PropertyEraser(Eraser):
    """It follows the projection: taking out a forgotten value alone would revive the one before."""

    def __init__(self) -> None:
        self._table: dict[tuple[str, str], StoredProperty] = {}

    def learn(self, envelope: Envelope) -> None:
        if not isinstance(event := envelope.data, PropertiesChanged):
            return
        if event.dropped or event.withheld:
            self._table = {
                key: each
                for key, each in self._table.items()
                if each.id not in event.dropped and each.turn not in event.withheld
            }
        if merge := event.merge:
            for key in [key for key in self._table if key[0] == str(merge.retired)]:
                self._put(str(merge.survivor), self._table.pop(key))
        for stored in event.stored:
            self._put(stored.traeger, stored)

    def clean(self, envelope: Envelope) -> Event | None:
        if not isinstance(event := envelope.data, PropertiesChanged):
            return event
        left = event.model_copy(
            update={"stored": tuple(p for p in event.stored if p.id in self._ids)}
        )
        return None if left == PropertiesChanged() else left

    @cached_property
    def _ids(self) -> set[UUID]:
        return {each.id for each in self._table.values()}

    def _put(self, traeger: str, stored: StoredProperty) -> None:
        key = traeger, fold(stored.name)
        if self._table.get(key, stored).turn <= stored.turn:
            self._table[key] = stored
