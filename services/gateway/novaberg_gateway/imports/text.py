"""Text from a file, as she can store it."""

import hashlib
import re
import unicodedata

# With the marks of writing direction that phones put around a number.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\u202a-\u202e\ufeff]")


def storable(text: str) -> str:
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text)).strip()


def one_line(text: str) -> str:
    return " ".join(storable(text).split())


def hashed(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]
