"""What the user types, read without holding up the services in this process."""

import asyncio
import sys
import threading
from collections.abc import AsyncGenerator
from concurrent.futures import Future
from typing import TextIO

from prompt_toolkit import PromptSession
from prompt_toolkit.output import create_output
from prompt_toolkit.patch_stdout import patch_stdout

from novaberg.terminal import say


def typed_lines() -> AsyncGenerator[str, None]:
    return _from_terminal() if sys.stdin.isatty() and sys.stdout.isatty() else _from_pipe()


async def confirm(question: str, *, default: bool) -> bool:
    session: PromptSession[str] = PromptSession(output=create_output(sys.stderr))
    try:
        answer = await session.prompt_async(f"{question} [{'Y/n' if default else 'y/N'}] ")
    except (EOFError, KeyboardInterrupt):
        return False
    return answer.strip().lower() in ("y", "yes", "j", "ja") if answer.strip() else default


async def _from_terminal() -> AsyncGenerator[str, None]:
    say("Write in German. Ctrl-D ends the chat.")
    session: PromptSession[str] = PromptSession("> ")
    while True:
        try:
            # A reminder appears above the line that is being typed.
            with patch_stdout(raw=True):
                line = await session.prompt_async()
        except (EOFError, KeyboardInterrupt):
            return
        yield line


async def _from_pipe() -> AsyncGenerator[str, None]:
    # Not `sys.stdin`: Python cannot exit while a thread waits in that.
    pipe = open(0, encoding="utf-8-sig", errors="surrogateescape", closefd=False)  # noqa: ASYNC230, SIM115
    while line := await _next_line(pipe):
        yield line


async def _next_line(pipe: TextIO) -> str:
    line: Future[str] = Future()
    line.set_running_or_notify_cancel()
    threading.Thread(target=lambda: line.set_result(pipe.readline()), daemon=True).start()
    return await asyncio.wrap_future(line)
