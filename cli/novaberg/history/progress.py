"""A progress bar on standard error, where that is a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import rich.progress
from rich.console import Console

from novaberg_mesh.history.reading import Progress

Bars = Callable[[str], Progress]


def no_bars(_: str) -> Progress:
    return lambda _: None


@contextmanager
def bars() -> Iterator[Bars]:
    console = Console(stderr=True)
    if not console.is_terminal:
        yield no_bars
        return
    with rich.progress.Progress(console=console, transient=True, redirect_stdout=False) as display:

        def add(title: str) -> Progress:
            task = display.add_task(title, total=1.0)
            return lambda share: display.update(task, completed=share)

        yield add
