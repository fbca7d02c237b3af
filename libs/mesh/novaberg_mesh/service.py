"""A service: its handlers, and the tasks that run beside them."""

from collections.abc import Callable, Coroutine
from functools import cached_property
from typing import Any

from novaberg_mesh.handling.context import StateT, TuningT
from novaberg_mesh.handling.handlers import Handlers
from novaberg_mesh.handling.processor import Processor

Task = Callable[[Processor], Coroutine[Any, Any, None]]


class Service(Handlers[StateT, TuningT]):
    @cached_property
    def tasks(self) -> list[Task]:
        return []

    def task(self, task: Task) -> Task:
        """Run beside the handlers for as long as the service runs."""
        self.tasks.append(task)
        return task
