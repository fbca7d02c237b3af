"""Removes the `<think>` blocks that reasoning models put into their text."""

import re

_OPEN, _CLOSE = "<think>", "</think>"
_TAG = re.compile(f"({_OPEN}|{_CLOSE})")


class ThinkFilter:
    """Passes on the visible text of a stream, wherever the chunks split a tag.

    A chat template may open the block itself, and then only the closing tag tells thoughts from
    the answer. With `may_be_open`, text is held back until a tag or the end has decided it.
    """

    def __init__(self, *, may_be_open: bool = False) -> None:
        self.was_open = False
        """Whether the stream began inside a block."""
        self._undecided: str | None = "" if may_be_open else None
        self._held = ""
        self._thinking = False
        self._begun = False

    def feed(self, chunk: str) -> str:
        text = self._held + chunk
        cut = _start_of_partial_tag(text)
        self._held = text[cut:]
        return self._visible(text[:cut])

    def release(self) -> str:
        """What was undecided, now that it is known to be the answer."""
        text, self._undecided = self._undecided or "", None
        return self._visible(text)

    def flush(self) -> str:
        """What was held back as a possible tag, now that the stream has ended."""
        held, self._held = self._held, ""
        return self._visible(held)

    def _visible(self, text: str) -> str:
        shown = ""
        for part in _TAG.split(text):
            if part in (_OPEN, _CLOSE):
                self.was_open |= part == _CLOSE and not self._thinking
                self._thinking, self._undecided = part == _OPEN, None
            elif self._undecided is not None:
                self._undecided += part
            elif not self._thinking:
                shown += part
        if not self._begun:
            shown = shown.lstrip()
            self._begun = bool(shown)
        return shown


def _start_of_partial_tag(text: str) -> int:
    start = text.rfind("<")
    tail = text[start:]
    partial = start >= 0 and any(tag.startswith(tail) and tag != tail for tag in (_OPEN, _CLOSE))
    return start if partial else len(text)


def after_thinking(text: str) -> str:
    """The JSON part of a whole answer.

    Some chat templates open the block themselves, so a closing tag is enough. An answer that
    starts as JSON has no block, and a tag inside it is quoted text.
    """
    text = text.strip()
    if text.startswith(("{", "```")):
        return text
    _, closed, answer = text.partition(_CLOSE)
    return answer.strip() if closed else text
