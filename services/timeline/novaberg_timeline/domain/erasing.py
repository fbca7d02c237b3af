"""Puts what a forgetting left of an entry in the place of its earlier versions."""

from uuid import UUID

from novaberg_contracts import Envelope, Event
from novaberg_contracts.eraser import Eraser
from novaberg_contracts.forgetting import EntriesForgotten
from novaberg_contracts.timeline import EntriesImported, Entry, EntryWritten, PeopleLinked


class EntryEraser(Eraser):
    def __init__(self) -> None:
        self._written: dict[UUID, Entry] = {}
        self._left: dict[UUID, Entry] = {}

    def learn(self, envelope: Envelope) -> None:
        match event := envelope.data:
            case EntryWritten(aenderung="vergessen"):
                self._written[event.entry.id] = event.entry
            case EntriesForgotten():
                self._left |= {key: self._written[key] for key in event.versions}

    def clean(self, envelope: Envelope) -> Event | None:
        match event := envelope.data:
            case EntryWritten() | PeopleLinked():
                return event.model_copy(update={"entry": self._entry(event.entry)})
            case EntriesImported():
                left = (
                    v.model_copy(update={"entry": self._entry(v.entry)}) for v in event.versionen
                )
                return event.model_copy(update={"versionen": tuple(left)})
        return event

    def _entry(self, entry: Entry) -> Entry:
        left = self._left.get(entry.id, entry)
        is_gone = entry.version < left.version
        return left.model_copy(update={"version": entry.version}) if is_gone else entry
