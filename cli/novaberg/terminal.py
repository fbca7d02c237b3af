"""Text for a terminal."""

import re
import sys
from contextlib import suppress

# What a user said must not move the cursor or retitle the window.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def say(text: str, end: str = "\n") -> None:
    print(_CONTROL.sub("\N{REPLACEMENT CHARACTER}", text), end=end, flush=True)


def notice(text: str) -> None:
    """One line on standard error, unless that is a file on a full disk."""
    with suppress(OSError):
        print("novaberg:", _CONTROL.sub("", " ".join(text.split())), file=sys.stderr, flush=True)
