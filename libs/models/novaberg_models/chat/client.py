"""Calls to an OpenAI-compatible server, each within one deadline."""

import asyncio
import time
from collections.abc import AsyncGenerator, Iterator, Sequence
from contextlib import aclosing, contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime

import httpx

from novaberg_models.chat.errors import ModelAnswerBroken, ModelError, ModelUnreachable
from novaberg_models.chat.priority import RightOfWay
from novaberg_models.chat.protocol import (
    Answer,
    ChatMessage,
    Choice,
    read_answer,
    read_choice,
    read_events,
    require_complete,
    response_format,
)
from novaberg_models.chat.settings import ModelSettings
from novaberg_models.chat.thinking import ThinkFilter
from novaberg_models.chat.transport import Completion, Transport

# Asking again at a temperature near zero would repeat the same broken answer.
RETRY_TEMPERATURE = 0.3
CHECK = "Antworte nur mit dem Wort Hallo."
_CHECK_TOKENS = 400
# In characters a second. A CPU writes about 35, and a GPU several hundred.
_SLOW_BELOW = 70
_ENOUGH_TO_TIME = 60

_ADVICE = {
    400: "Check that it supports JSON schemas, and that its context is as large as configured.",
    401: "Check the API key.",
    403: "Check the API key.",
    404: "Check the URL and the model's name; with Ollama, run `ollama pull` first.",
    429: "It is overloaded or over its quota; try again later.",
}


@dataclass(frozen=True)
class ModelStatus:
    """How the latest calls went, in real time."""

    last_success: datetime | None = None
    last_failure: datetime | None = None
    last_error: str | None = None
    failing: bool = False


class ModelClient:
    """Share one client within a process, so that background calls see the foreground ones."""

    def __init__(self, settings: ModelSettings) -> None:
        self.settings = settings
        self.status = ModelStatus()
        self._way = RightOfWay()
        self.is_slow = settings.is_local
        """Whether it writes at the pace of a CPU. A service that takes a key never counts so."""
        self._transport = Transport(settings)
        self._may_open_thinking = not settings.is_local

    @property
    def silent_seconds(self) -> float:
        """How long the server has sent nothing, while a reply waits for it."""
        return time.monotonic() - self._way.moved if self._way.is_busy else 0.0

    async def ask(
        self,
        messages: Sequence[ChatMessage],
        answer: type[Answer],
        *,
        temperature: float,
        max_tokens: int,
        background: bool = False,
    ) -> Answer:
        """Get a validated `answer`, asking once more if the first is broken.

        The timeout covers both attempts. A background call waits for a lull, and yields to others.
        """

        async def attempt(temperature: float) -> Answer:
            options = {"response_format": response_format(answer)}
            choice = await self._complete(Completion(messages, temperature, max_tokens, options))
            return read_answer(choice, answer)

        async def twice() -> Answer:
            async with asyncio.timeout(self.settings.timeout):
                try:
                    return await attempt(temperature)
                except ModelAnswerBroken:
                    return await attempt(max(temperature, RETRY_TEMPERATURE))

        with self._watched():
            if background:
                return await self._way.when_idle(twice)
            with self._way.foreground():
                return await twice()

    async def stream(
        self, messages: Sequence[ChatMessage], *, temperature: float, max_tokens: int
    ) -> AsyncGenerator[str, None]:
        """Yield the answer's text as it comes. A failure is raised after the text before it.

        A caller that may stop early wraps this in `contextlib.aclosing`, which ends the request.
        """
        deadline = asyncio.get_running_loop().time() + self.settings.timeout
        request = Completion(messages, temperature, max_tokens, {"stream": True})
        with self._watched(), self._way.foreground():
            async with aclosing(self._pieces(request)) as pieces:
                while True:
                    # A timeout around the `yield` would cancel the caller's own code.
                    async with asyncio.timeout_at(deadline):
                        piece = await anext(pieces, None)
                    if piece is None:
                        return
                    yield piece

    def warm(self, opening: Sequence[ChatMessage]) -> None:
        """Have a slow server read the start of the next prompt now, so that it has it cached."""

        async def read() -> None:
            with suppress(ModelError, httpx.HTTPError, TimeoutError):
                async with asyncio.timeout(self.settings.timeout):
                    await self._complete(Completion([*opening, ChatMessage("user", "…")], 0.0, 1))

        if self.is_slow and not self._way.is_busy:
            self._way.begin(read())

    @property
    def is_warming(self) -> bool:
        return self.is_slow and self._way.has_background

    async def check(self) -> None:
        """Get one whole answer, which proves address, key, model name and visible text."""
        messages = [ChatMessage("user", CHECK)]
        async for _ in self.stream(messages, temperature=0.0, max_tokens=_CHECK_TOKENS):
            pass

    async def aclose(self) -> None:
        await self._way.aclose()
        await self._transport.aclose()

    async def _complete(self, request: Completion) -> Choice:
        async with aclosing(await self._transport.send(request)) as response:
            choice = read_choice(await response.aread())
        self._way.moved = time.monotonic()
        if choice is None:
            raise ModelAnswerBroken("The server's response holds no answer. See its log.")
        return choice

    async def _pieces(self, request: Completion) -> AsyncGenerator[str, None]:
        visible = ThinkFilter(may_be_open=self._may_open_thinking)
        has_text, finish_reason = False, None
        async with aclosing(self._choices(request)) as choices:
            async for choice in choices:
                finish_reason = choice.finish_reason or finish_reason
                # A server that sends thoughts apart leaves none in the text.
                piece = (visible.release() if choice.thoughts else "") + visible.feed(choice.text)
                if finish_reason == "stop":
                    piece += visible.flush() + visible.release()
                if piece:
                    has_text, self._may_open_thinking = True, visible.was_open
                    yield piece
        require_complete(finish_reason, has_text=has_text)

    async def _choices(self, request: Completion) -> AsyncGenerator[Choice, None]:
        is_finished, began, written = False, None, 0
        async with aclosing(await self._transport.send(request)) as response:
            async for event in read_events(response.aiter_bytes()):
                end = None if is_finished else Choice(finish_reason="stop")
                if choice := end if event == b"[DONE]" else read_choice(event):
                    self._way.moved = time.monotonic()
                    is_finished |= choice.finish_reason is not None
                    if choice.text:
                        began, written = began or time.monotonic(), written + len(choice.text)
                        self._note_pace(written, time.monotonic() - began)
                    yield choice
        if not is_finished:
            raise ModelUnreachable("The model server's stream ended early. See its log.")

    def _note_pace(self, characters: int, seconds: float) -> None:
        if characters >= _ENOUGH_TO_TIME and not (self.settings.is_local or self.settings.api_key):
            self.is_slow = characters < _SLOW_BELOW * seconds

    @contextmanager
    def _watched(self) -> Iterator[None]:
        """Note the call's outcome in `status`, and turn every failure into a `ModelError`."""
        try:
            # A reader that has heard enough closes the stream.
            with suppress(GeneratorExit):
                yield
        except (ModelError, httpx.HTTPError, TimeoutError) as cause:
            error = cause if isinstance(cause, ModelError) else self._unreachable(cause)
            self.status = replace(
                self.status, last_failure=datetime.now(UTC), last_error=str(error), failing=True
            )
            raise error from None
        self.status = replace(self.status, last_success=datetime.now(UTC), failing=False)

    def _unreachable(self, cause: Exception) -> ModelUnreachable:
        match cause:
            case httpx.HTTPStatusError(response=response):
                # The response's body is left out: servers quote the prompt in it.
                advice = _ADVICE.get(response.status_code, "See its log.")
                what = f"answered HTTP {response.status_code} for {self.settings.model}. {advice}"
            case httpx.ConnectError() | httpx.ConnectTimeout():
                reason = str(cause) or "timed out"
                what = f"cannot be reached ({reason}). Start it, or correct the URL."
            case TimeoutError():
                what = (
                    f"did not finish within {self.settings.timeout:g} s. "
                    "Raise the model timeout, or use a smaller model."
                )
            case _:
                what = f"broke off the connection ({type(cause).__name__}). See its log."
        return ModelUnreachable(f"The model server at {self.settings.server} {what}")
