"""What the gateway takes from outside. Each check returns the clean value or raises `Refused`."""

import unicodedata
from collections.abc import Mapping
from functools import cache
from zoneinfo import available_timezones

from novaberg_contracts.conversation import Character
from novaberg_contracts.frames import MAX_MESSAGE_CHARACTERS
from novaberg_gateway.domain.refusal import Refused

DEFAULT_ZONE = "Europe/Berlin"
MAX_NAME_CHARACTERS = 64


def checked_text(text: str) -> str:
    if len(text) > MAX_MESSAGE_CHARACTERS:
        raise Refused(
            "too_long",
            f"the message has {len(text):,} characters; "
            f"send it in parts of at most {MAX_MESSAGE_CHARACTERS:,}",
        )
    if not text.strip():
        raise Refused("bad_request", "the message is empty; write something")
    if any(char == "\x00" or "\ud800" <= char <= "\udfff" for char in text):
        raise Refused("bad_request", "the message holds bytes that are not text; send it as UTF-8")
    # Some keyboards send an umlaut as a vowel and two dots.
    return unicodedata.normalize("NFC", text)


def checked_user(name: str) -> str:
    if not (0 < len(name) <= MAX_NAME_CHARACTERS and name.isprintable() and name == name.strip()):
        raise Refused(
            "bad_request",
            f"a user's name needs 1 to {MAX_NAME_CHARACTERS} printable characters, "
            "with no space at either end",
        )
    return unicodedata.normalize("NFC", name)


def checked_zone(zone: str) -> str:
    try:
        return _zones()[zone.strip().lower()]
    except KeyError:
        message = f"unknown time zone {zone[:40]!r}; use an IANA name such as {DEFAULT_ZONE}"
        raise Refused("bad_request", message) from None


def known_characters(configured: Mapping[str, Character]) -> dict[str, Character]:
    return {"nova": Character(), **configured}


def checked_character(name: str, configured: Mapping[str, Character]) -> Character:
    known = known_characters(configured)
    if name not in known:
        message = f"unknown character {name[:40]!r}; use one of: {', '.join(known)}"
        raise Refused("not_found", message)
    return known[name]


@cache
def _zones() -> dict[str, str]:
    return {zone.lower(): zone for zone in available_timezones()}
