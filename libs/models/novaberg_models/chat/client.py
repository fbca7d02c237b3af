"""Calls to an OpenAI-compatible server, each within one deadline."""

import asyncio
from collections.abc import AsyncGenerator, Iterator, Sequence
from contextlib import aclosing, contextmanager, nullcontext
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from typing import Any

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

# A server that is off should not cost each turn the whole timeout.
CONNECT_TIMEOUT = 5.0
# Asking again at a temperature near zero would repeat the same broken answer.
RETRY_TEMPERATURE = 0.3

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
        self._http = httpx.AsyncClient(
            headers={"Authorization": f"Bearer {settings.api_key}"} if settings.api_key else {},
            timeout=httpx.Timeout(None, connect=CONNECT_TIMEOUT),
            # With a transport of its own, httpx sends nothing through a proxy from the environment.
            transport=httpx.AsyncHTTPTransport(),
        )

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

        The timeout covers both attempts, and the time that a background call waits.
        """

        async def attempt(temperature: float) -> Answer:
            if background:
                await self._way.give_way()
            request = self._request(
                messages, temperature, max_tokens, response_format=response_format(answer)
            )
            return read_answer(await self._complete(request), answer)

        with self._watched(), nullcontext() if background else self._way.foreground():
            async with asyncio.timeout(self.settings.timeout):
                try:
                    return await attempt(temperature)
                except ModelAnswerBroken:
                    return await attempt(max(temperature, RETRY_TEMPERATURE))

    async def stream(
        self, messages: Sequence[ChatMessage], *, temperature: float, max_tokens: int
    ) -> AsyncGenerator[str, None]:
        """Yield the answer's text as it comes. A failure is raised after the text before it.

        A caller that may stop early wraps this in `contextlib.aclosing`, which ends the request.
        """
        deadline = asyncio.get_running_loop().time() + self.settings.timeout
        request = self._request(messages, temperature, max_tokens, stream=True)
        with self._watched(), self._way.foreground():
            async with aclosing(self._pieces(request)) as pieces:
                while True:
                    # A timeout around the `yield` would cancel the caller's own code.
                    async with asyncio.timeout_at(deadline):
                        piece = await anext(pieces, None)
                    if piece is None:
                        return
                    yield piece

    async def check(self) -> None:
        """Have the model produce one token, which proves address, key and model name."""
        request = self._request([ChatMessage("user", "Hallo")], temperature=0.0, max_tokens=1)
        with self._watched():
            async with asyncio.timeout(self.settings.timeout):
                await self._complete(request)

    async def aclose(self) -> None:
        await self._http.aclose()

    def _request(
        self, messages: Sequence[ChatMessage], temperature: float, max_tokens: int, **options: Any
    ) -> httpx.Request:
        body = {
            "model": self.settings.model,
            "messages": [asdict(message) for message in messages],
            "temperature": temperature,
            "max_tokens": max_tokens,
            **options,
        }
        return self._http.build_request("POST", self.settings.endpoint, json=body)

    async def _complete(self, request: httpx.Request) -> Choice:
        response = await self._http.send(request)
        choice = read_choice(response.raise_for_status().content)
        if choice is None:
            raise ModelAnswerBroken("The server's response holds no answer. See its log.")
        return choice

    async def _pieces(self, request: httpx.Request) -> AsyncGenerator[str, None]:
        visible, has_text, finish_reason = ThinkFilter(), False, None
        async with aclosing(await self._http.send(request, stream=True)) as response:
            async for event in read_events(response.raise_for_status().aiter_bytes()):
                if event == b"[DONE]":
                    finish_reason = finish_reason or "stop"
                elif choice := read_choice(event):
                    finish_reason = choice.finish_reason or finish_reason
                    if piece := visible.feed(choice.text):
                        has_text = True
                        yield piece
        if finish_reason is None:
            raise ModelUnreachable("The model server's stream ended early. See its log.")
        if rest := visible.flush():
            yield rest
        require_complete(finish_reason, has_text=has_text or bool(rest))

    @contextmanager
    def _watched(self) -> Iterator[None]:
        """Note the call's outcome in `status`, and turn every failure into a `ModelError`."""
        try:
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
