"""An event that is too large for one NATS message travels with its content compressed.

All others stay plain, so that the log can be read and searched with ordinary tools.
"""

import zlib
from base64 import b64decode, b64encode
from typing import Any

from pydantic_core import from_json, to_json

LARGEST_PLAIN = 1_000_000
_LARGEST_UNPACKED = 64_000_000
_CONTENT = ("data", "trace")


def packed(body: bytes) -> bytes:
    if len(body) <= LARGEST_PLAIN:
        return body
    fields = from_json(body)
    content = to_json({name: fields.pop(name, None) for name in _CONTENT})
    return to_json({**fields, "packed": b64encode(zlib.compress(content)).decode()})


def unpacked(fields: Any) -> Any:
    """Raises `ValueError`."""
    if not isinstance(fields, dict) or "packed" not in fields:
        return fields
    try:
        content = zlib.decompressobj().decompress(b64decode(fields["packed"]), _LARGEST_UNPACKED)
        return {**fields, **from_json(content)}
    except (zlib.error, TypeError) as error:
        raise ValueError("the packed content is damaged") from error
