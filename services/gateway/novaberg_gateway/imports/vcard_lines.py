"""Cuts a vCard file into its cards and their lines, and checks that it is whole.

The library reads line by line, as its reader of whole cards drops the file for one bad value.
"""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import charset_normalizer
from vobject.base import ContentLine, VObjectError, getLogicalLines, textLineToContentLine

from novaberg_gateway.domain.refusal import Refused

MAX_CONTACTS_BYTES, MAX_CONTACTS = 100_000_000, 20_000
_LONGEST_LINE = 100_000
# A fold may fall inside a character. After "=", it is the library's to judge.
_FOLD = re.compile(rb"(?<![=\r])\r?\n[ \t]")
_SOFT_BREAK = re.compile(r"=[ \t]+(?=[\r\n])")
"""Quoted-printable allows spaces behind it, and the library does not."""
_MEDIA = re.compile(r"(?:[\w-]+\.)?(?:PHOTO|LOGO|SOUND|KEY)[;:]", re.IGNORECASE)


@dataclass
class CardLines:
    lines: list[ContentLine] = field(default_factory=list)
    is_damaged: bool = False


def cards_in(data: bytes) -> Iterator[CardLines]:
    """Raises `Refused`, at the latest after the last card."""
    opened: list[CardLines] = []
    count = 0
    for line, _ in getLogicalLines(io.StringIO(_text(data), newline=None), allowQP=True):
        mark = line[:20].strip().lstrip("\ufeff").upper()
        if mark == "BEGIN:VCARD":
            opened.append(CardLines())
        elif mark and not opened:
            raise _broken(f"{line[:40]!r} stands where BEGIN:VCARD should")
        elif mark == "END:VCARD":
            card, count = opened.pop(), count + 1
            if count > MAX_CONTACTS:
                raise Refused("too_long", f"the file has over {MAX_CONTACTS:,} contacts; split it")
            # In vCard 2.1, someone's assistant is a card within theirs.
            yield card
        elif mark and not _MEDIA.match(line):
            _add(opened[-1], line)
    if opened or not count:
        raise _broken("it stops before END:VCARD, so it is cut off" if opened else "it is empty")


def _add(card: CardLines, line: str) -> None:
    try:
        card.lines.append(textLineToContentLine(line[:_LONGEST_LINE]))
    except (VObjectError, ValueError, LookupError, TypeError):
        card.is_damaged = True


def _text(data: bytes) -> str:
    if len(data) > MAX_CONTACTS_BYTES:
        raise Refused("too_long", "the contacts file is over 100 MB; export it without photos")
    if data.startswith(b"PK\x03\x04"):
        raise Refused("bad_request", "this is a ZIP archive; unpack it, and import its .vcf file")
    # Its measure of noise would take the photos for a wrong encoding.
    found = charset_normalizer.from_bytes(
        _FOLD.sub(b"", data), cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100
    )
    if (best := found.best()) is None:
        raise _broken("it is not text")
    return _SOFT_BREAK.sub("=", str(best))


def _broken(cause: str) -> Refused:
    return Refused(
        "bad_request", f"this is no whole vCard file: {cause}; export your contacts as .vcf"
    )
