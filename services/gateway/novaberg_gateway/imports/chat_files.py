"""Reads an export of chats one conversation at a time, so that its size costs no memory."""

import codecs
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO, Any

import ijson

from novaberg_gateway.domain.refusal import Refused

MAX_HISTORY_BYTES = 2_000_000_000
"""For the file, and for the conversations within a ZIP archive."""
_LARGEST_CONVERSATION = 100_000_000
# ChatGPT splits a large export into numbered files.
_CONVERSATIONS = re.compile(r"(?:.*/)?(?:conversations(?:-\d+)?|chat-export-\d+)\.json")
_AGAIN = "name the .zip or .json file that ChatGPT or Open WebUI exported"


def conversations_in(file: IO[bytes]) -> Iterator[Any]:
    """Raises `Refused`, at the latest after the last one."""
    _check_size(file.seek(0, 2))
    file.seek(0)
    is_zip = file.read(4) == b"PK\x03\x04"
    file.seek(0)
    try:
        yield from _unpacked(file) if is_zip else _items(file)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, NotImplementedError):
        raise _broken("the ZIP archive is damaged, cut off or encrypted") from None
    except (ijson.JSONError, UnicodeError):
        raise _broken("it is no whole JSON file in UTF-8") from None


def _unpacked(file: IO[bytes]) -> Iterator[Any]:
    with zipfile.ZipFile(file) as archive:
        members = [each for each in archive.infolist() if _CONVERSATIONS.fullmatch(each.filename)]
        if not members:
            raise _broken("the ZIP archive has no conversations.json")
        _check_size(sum(member.file_size for member in members))
        for member in members:
            with archive.open(member) as opened:
                yield from _items(opened)


def _items(file: IO[bytes]) -> Iterator[Any]:
    source = _Source(file)
    for item in ijson.items(source, "item", use_float=True):
        source.unparsed = 0
        yield item


class _Source:
    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._is_begun = file, False
        self.unparsed = 0

    def read(self, size: int) -> bytes:
        chunk = self._file.read(size)
        if chunk and not self._is_begun:
            chunk, self._is_begun = chunk.removeprefix(codecs.BOM_UTF8), True
        self.unparsed += len(chunk)
        if self.unparsed > _LARGEST_CONVERSATION:
            raise Refused("too_long", "one conversation of the file is over 100 MB; remove it")
        return chunk


def _check_size(size: int) -> None:
    if size > MAX_HISTORY_BYTES:
        message = "the file is over 2 GB; unpack it, and import its conversations files one by one"
        raise Refused("too_long", message)


def _broken(cause: str) -> Refused:
    return Refused("bad_request", f"the file cannot be read: {cause}; {_AGAIN}")
