"""A reminder as a request to ntfy or to a webhook."""

from base64 import b64encode
from dataclasses import dataclass, field
from datetime import datetime

import httpx

from novaberg_gateway.domain.refusal import Refused

# ntfy turns a longer body into an attachment.
MAX_BODY_BYTES = 4000
MAX_TITLE_CHARACTERS = 200


@dataclass(frozen=True)
class Push:
    pair: str
    turn: int
    attempts: int
    url: str = field(repr=False)
    webhook: bool
    user: str
    character: str
    at: datetime
    titles: list[str]
    text: str
    public_only: bool = False


def checked_url(url: str) -> str:
    try:
        parsed = httpx.URL(url.strip())
        if parsed.scheme in ("http", "https") and parsed.host and (parsed.port or 0) < 1 << 16:
            return str(parsed)
    except httpx.InvalidURL:
        pass
    raise Refused("bad_request", "the address must look like https://ntfy.example.org/my-topic")


def request_for(push: Push) -> httpx.Request:
    title = ", ".join(push.titles)
    headers = {"Title": _header(title), "Idempotency-Key": f"{push.pair}-{push.turn}"}
    if push.webhook:
        body = {
            "user": push.user,
            "character": push.character,
            "at": push.at.isoformat(),
            "title": title,
            "text": push.text,
        }
        return httpx.Request("POST", push.url, headers=headers, json=body)
    text = push.text.encode()[:MAX_BODY_BYTES].decode(errors="ignore")
    headers["Content-Type"] = "text/plain; charset=utf-8"
    return httpx.Request("POST", push.url, headers=headers, content=text)


def _header(text: str) -> str:
    """One line of ASCII. Anything else is one RFC 2047 word, which ntfy decodes."""
    line = " ".join(text[:MAX_TITLE_CHARACTERS].split())
    if line.isascii() and line.isprintable() and "=?" not in line:
        return line
    return f"=?UTF-8?B?{b64encode(line.encode()).decode()}?="
