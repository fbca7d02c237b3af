"""The frames of the chat WebSocket."""

from typing import Literal

from pydantic import Field

from novaberg_contracts.base import Value
from novaberg_contracts.conversation import Frage
from novaberg_contracts.report import Report

MAX_MESSAGE_CHARACTERS = 8_000
MAX_FRAME_BYTES = 1 << 20

ErrorCode = Literal[
    "bad_request",
    "too_long",
    "busy",
    "rate_limited",
    "unauthorized",
    "forbidden",
    "not_found",
    "unavailable",
]


class MessageFrame(Value):
    type: Literal["message"]
    id: str = Field(min_length=1, max_length=200, pattern=r"^[^\x00]+$", coerce_numbers_to_str=True)
    text: str
    zone: str | None = None


class AcceptedFrame(Value):
    type: Literal["accepted"] = "accepted"
    id: str
    turn: int


class SentenceFrame(Value):
    type: Literal["sentence"] = "sentence"
    turn: int
    text: str


class ReplyFrame(Value):
    type: Literal["reply"] = "reply"
    turn: int
    id: str | None
    text: str
    frage: Frage | None


class SettledFrame(Value):
    type: Literal["settled"] = "settled"
    turn: int
    report: Report
    failed: tuple[str, ...]


Notice = Literal["alive", "changed", "forgotten"]


class NoticeFrame(Value):
    """Only on request. `changed`: a turn has settled. `forgotten`: earlier turns lost words."""

    type: Literal["notice"] = "notice"
    what: Notice


class ErrorFrame(Value):
    type: Literal["error"] = "error"
    code: ErrorCode
    message: str
    id: str | None = None


def gap_after(sentence: str) -> str:
    """What stands between a sentence and the next. A list keeps its last line to itself."""
    return "" if sentence.endswith("\n") else "\n" if "\n" in sentence else " "
