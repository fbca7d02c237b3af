"""Removes the `<think>` blocks that reasoning models put into their text."""

import re

_OPEN, _CLOSE = "<think>", "</think>"
_TAG = re.compile(f"({_OPEN}|{_CLOSE})")


class ThinkFilter:
    """Passes on the visible text of a stream, wherever the chunks split a tag."""

    def __init__(self) -> None:
        self._held = ""
        self._thinking = False
        self._begun = False

    def feed(self, chunk: str) -> str:
        text = self._held + chunk
        cut = _start_of_partial_tag(text)
        self._held = text[cut:]
        return self._visible(text[:cut])

    def flush(self) -> str:
        """What was held back as a possible tag, now that the stream has ended."""
        held, self._held = self._held, ""
        return self._visible(held)

    def _visible(self, text: str) -> str:
        shown = ""
        for part in _TAG.split(text):
            if part in (_OPEN, _CLOSE):
                self._thinking = part == _OPEN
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
