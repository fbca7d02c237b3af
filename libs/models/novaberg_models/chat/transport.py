"""Sends a request in the dialect that the server takes, and no sooner than it allows."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from email.utils import parsedate_to_datetime
from typing import Any

import httpx

from novaberg_models.chat.dialect import Dialect
from novaberg_models.chat.errors import ModelUnreachable
from novaberg_models.chat.protocol import ChatMessage
from novaberg_models.chat.settings import ModelSettings

# A server that is off should not cost each turn the whole timeout.
CONNECT_TIMEOUT = 5.0
LONGEST_WAIT = 20.0
"""Beyond this, the user is better served by the embedded engine."""
_USUAL_WAIT = 1.0
_LONGEST_BAN = 3600.0
_RETRIES = 2


@dataclass(frozen=True)
class Completion:
    messages: Sequence[ChatMessage]
    temperature: float
    max_tokens: int
    options: dict[str, Any] = field(default_factory=dict)


class Transport:
    def __init__(self, settings: ModelSettings) -> None:
        self._settings = settings
        self._dialect = Dialect()
        self._not_before = 0.0
        self._http = httpx.AsyncClient(
            headers={"Authorization": f"Bearer {settings.api_key}"} if settings.api_key else {},
            timeout=httpx.Timeout(None, connect=CONNECT_TIMEOUT),
            # With a transport of its own, httpx sends nothing through a proxy from the environment.
            transport=httpx.AsyncHTTPTransport(),
        )

    async def send(self, completion: Completion) -> httpx.Response:
        """A successful response with its body unread. The caller closes it."""
        dialect, retries = self._dialect, _RETRIES
        while True:
            await self._wait()
            response = await self._http.send(self._request(completion, dialect), stream=True)
            if response.is_success:
                self._dialect = dialect
                return response
            await response.aread()
            if response.status_code in (400, 422) and (other := dialect.after(response.text)):
                dialect = other
                continue
            if (seconds := _retry_after(response)) is not None:
                self._not_before = time.monotonic() + min(seconds, _LONGEST_BAN)
            if seconds is None or not retries:
                response.raise_for_status()
            retries -= 1

    async def aclose(self) -> None:
        await self._http.aclose()

    async def _wait(self) -> None:
        seconds = self._not_before - time.monotonic()
        if seconds > min(LONGEST_WAIT, self._settings.timeout):
            raise ModelUnreachable(
                f"The model server at {self._settings.server} is overloaded or over its quota, "
                "and has asked for a pause. Try again later."
            )
        if seconds > 0:
            await asyncio.sleep(seconds)

    def _request(self, completion: Completion, dialect: Dialect) -> httpx.Request:
        body = {
            "model": self._settings.model,
            "messages": [asdict(message) for message in completion.messages],
            **dialect.parameters(completion.temperature, completion.max_tokens),
            **completion.options,
        }
        return self._http.build_request("POST", self._settings.endpoint, json=body)


def _retry_after(response: httpx.Response) -> float | None:
    """The header holds seconds or a date. None if asking again is of no use."""
    if response.status_code not in (429, 503):
        return None
    header = response.headers.get("Retry-After", "")
    with suppress(ValueError):
        return max(0.0, float(header))
    with suppress(ValueError):
        return parsedate_to_datetime(header).timestamp() - time.time()
    return _USUAL_WAIT if response.status_code == 429 else None
