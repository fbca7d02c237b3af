"""What a turn reads from the other services, and what they answered."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, cast
from uuid import UUID

from novaberg_contracts import Query, Value
from novaberg_contracts.base import AnswerT
from novaberg_contracts.fakten import Fact, Mappe, ReadMappe
from novaberg_contracts.gedaechtnis import Memory, Recall, Recalled, Search
from novaberg_contracts.timeline import ReadTermine, Termine
from novaberg_sachlage.domain.situation import StoredProperty


@dataclass(frozen=True)
class Knowledge:
    answers: Mapping[Query[Any], Value | None] = field(default_factory=dict)
    """None where the service was unavailable."""
    properties: Sequence[StoredProperty] = ()
    synonyms: frozenset[tuple[str, str]] = frozenset()
    """Pairs of something asked for and the name of a property that means the same."""
    answering: Mapping[str, frozenset[UUID]] = field(default_factory=dict)
    """By question, the notes, entries and facts that the ranker takes for an answer."""

    def get(self, query: Query[AnswerT]) -> AnswerT | None:
        return cast(AnswerT | None, self.answers.get(query))

    def of_kind(self, kind: type[Query[AnswerT]]) -> Iterator[AnswerT]:
        for query, answer in self.answers.items():
            if isinstance(query, kind) and answer is not None:
                yield cast(AnswerT, answer)

    def has_failed(self, query: Query[Any]) -> bool:
        answer = self.answers.get(query)
        return answer is None or (isinstance(answer, Mappe) and answer.status == "ausfall")

    @property
    def failed(self) -> list[str]:
        return [query.query_type.split(".")[0] for query in self.answers if self.has_failed(query)]

    def mappe(self, entity_id: UUID) -> Mappe | None:
        """None if it was not read, or could not be."""
        for query in self.answers:
            if isinstance(query, ReadMappe) and query.entity_id == entity_id:
                return None if self.has_failed(query) else self.get(query)
        return None

    def facts(self, entity_id: UUID) -> tuple[Fact, ...]:
        mappe = self.mappe(entity_id)
        return mappe.facts if mappe else ()

    @property
    def termine(self) -> Termine | None:
        return next(self.of_kind(ReadTermine), None)

    @property
    def recalled(self) -> Recalled:
        """For a question, what the search found takes the place of what came to her mind."""
        recalled = next(self.of_kind(Recall), Recalled())
        if found := list(self.of_kind(Search)):
            passages = tuple(passage for each in found for passage in each.passages)
            return recalled.model_copy(update={"memories": passages})
        return recalled

    @property
    def memories(self) -> list[Memory]:
        """What the user said. Her own replies are no source for an answer."""
        return [memory for memory in self.recalled.memories if memory.beobachter == "user"]
