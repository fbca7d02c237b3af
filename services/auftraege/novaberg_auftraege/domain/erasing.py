"""Takes out of an item's earlier versions all that a forgetting did not leave of it."""

from uuid import UUID

from novaberg_contracts import Envelope, Event
from novaberg_contracts.auftraege import Item, ItemWritten
from novaberg_contracts.eraser import Eraser
from novaberg_contracts.forgetting import ItemsForgotten


class ItemEraser(Eraser):
    """The versions stay in the log, as the first one gives an item its place among the others."""

    def __init__(self) -> None:
        self._written: dict[UUID, Item] = {}
        self._left: dict[UUID, Item] = {}

    def learn(self, envelope: Envelope) -> None:
        match event := envelope.data:
            case ItemWritten():
                self._written[event.item.id] = event.item
            case ItemsForgotten():
                self._left |= {key: self._written[key] for key in event.versions}

    def clean(self, envelope: Envelope) -> Event | None:
        if not isinstance(event := envelope.data, ItemWritten):
            return event
        item, left = event.item, self._left.get(event.item.id, event.item)
        if item.version >= left.version:
            return event
        earlier = {
            "version": item.version,
            "zustand": "vergessen" if left.zustand == "vergessen" else item.zustand,
            "text": item.text if item.text in left.text else left.text,
            "elemente": tuple(each for each in item.elemente if each in left.elemente),
        }
        return event.model_copy(update={"item": left.model_copy(update=earlier)})
