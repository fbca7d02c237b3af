"""One question whose answer is recorded, with a reader for each engine."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from pydantic import BaseModel

from novaberg_contracts.envelope import Engine
from novaberg_models.chat import ModelClient

RequestT = TypeVar("RequestT", bound=BaseModel)
ResultT = TypeVar("ResultT", bound=BaseModel)


@dataclass(frozen=True)
class Port(Generic[RequestT, ResultT]):
    name: str
    answer: type[ResultT]
    embedded: Callable[[RequestT], ResultT]
    llm: Callable[[ModelClient, RequestT], Awaitable[ResultT | None]] | None = None
    """It returns None to leave a request to the embedded reader."""
    threaded: bool = True
    """Whether the embedded reader is slow enough to need a worker thread."""


@dataclass(frozen=True)
class PortAnswer(Generic[ResultT]):
    answer: ResultT
    engine: Engine
    fallback: str | None = None
    """If the embedded reader stood in: the model's error, starting with its class name."""


class ReadersFailed(Exception):
    """Neither reader gave an answer."""

    def __init__(self, error: str, fallback: str | None) -> None:
        super().__init__(error)
        self.fallback = fallback
