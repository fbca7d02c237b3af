"""Takes forgotten passages, with their embeddings, out of the memory's events."""

from collections import defaultdict
from uuid import UUID

from novaberg_contracts import Envelope, Event
from novaberg_contracts.eraser import Eraser
from novaberg_contracts.gedaechtnis import (
    EpisodeNoted,
    EpisodesImported,
    MemoriesForgotten,
    Outdated,
    ValuesOutdated,
)
from novaberg_german.text.words import content_words


class PassageEraser(Eraser):
    def __init__(self) -> None:
        self._gone: set[UUID] = set()
        self._passages = defaultdict[int, list[tuple[UUID, str]]](list)
        self._events = defaultdict[int, list[UUID]](list)
        """By turn: the events that speak of its passages."""
        self._touched: set[tuple[UUID, int]] = set()
        """Those of them after which the turn lost words."""

    def learn(self, envelope: Envelope) -> None:
        match event := envelope.data:
            case EpisodeNoted(episode=episode):
                self._passages[episode.turn].append((episode.id, episode.inhalt))
                self._events[episode.turn].append(envelope.id)
            case EpisodesImported():
                for each in (noted.episode for noted in event.noted):
                    self._passages[each.turn].append((each.id, each.inhalt))
            case ValuesOutdated():
                for value in event.values:
                    self._events[value.turn].append(envelope.id)
            case MemoriesForgotten():
                self._gone.update(event.ids)
                self._touched.update((e, turn) for turn in event.turns for e in self._events[turn])

    def clean(self, envelope: Envelope) -> Event | None:
        match event := envelope.data:
            case EpisodeNoted(episode=episode) if episode.id in self._gone:
                return None
            case EpisodeNoted(episode=episode) if (envelope.id, episode.turn) in self._touched:
                bare = episode.model_copy(update={"themen": ()})
                return event.model_copy(update={"episode": bare})
            case EpisodesImported():
                noted = tuple(each for each in event.noted if each.episode.id not in self._gone)
                return EpisodesImported(noted=noted) if noted else None
            case ValuesOutdated():
                left = (self._left_of(value, envelope.id) for value in event.values)
                values = tuple(value for value in left if value.wert)
                return ValuesOutdated(values=values) if values else None
        return event

    def _left_of(self, value: Outdated, event_id: UUID) -> Outdated:
        """Only words that a passage holds have any effect on it."""
        if (event_id, value.turn) not in self._touched:
            return value
        left = " ".join(text for key, text in self._passages[value.turn] if key not in self._gone)
        words = sorted(set(content_words(value.wert)).intersection(content_words(left)))
        return value.model_copy(update={"wert": " ".join(words)})
