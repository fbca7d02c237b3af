"""A script file, read into lines."""

import io
import json
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel, JsonValue, ValidationError, field_validator

from novaberg.errors import CommandError, describe
from novaberg_contracts.conversation import Character
from novaberg_contracts.frames import MAX_MESSAGE_CHARACTERS
from novaberg_gateway.domain.checks import checked_character, checked_text, checked_user
from novaberg_gateway.domain.refusal import Refused

MAX_BYTES = 100 * 1024 * 1024


class Line(BaseModel, frozen=True):
    number: int
    text: str
    user: str
    character: str
    at: datetime | None = None
    perception: dict[str, JsonValue] | None = None

    @property
    def pair(self) -> tuple[str, str]:
        return self.user, self.character

    @field_validator("at", mode="before")
    @classmethod
    def _is_iso_8601(cls, value: object) -> datetime:
        return parse_time(value)

    @field_validator("perception")
    @classmethod
    def _is_a_few_labels(cls, labels: dict[str, JsonValue]) -> dict[str, JsonValue]:
        written = json.dumps(labels, allow_nan=False, ensure_ascii=False)
        if (
            len(written) > MAX_MESSAGE_CHARACTERS
            or not written.isprintable()
            or r"\u0000" in written
        ):
            raise ValueError('expected a few labels, such as {"emotion": "wut", "arousal": 0.8}')
        return labels


class BadLine(CommandError):
    def __init__(self, number: int, cause: str) -> None:
        super().__init__(
            f"Script line {number}: {cause.rstrip('.')}. Nothing was played; correct the line."
        )


def parse_time(value: object) -> datetime:
    try:
        time = datetime.fromisoformat(value.strip() if isinstance(value, str) else "")
    except ValueError:
        raise ValueError(f"{value!r} is no ISO 8601 time, such as 2027-06-12T14:30") from None
    if not 1900 <= time.year <= 2999:
        raise ValueError("the year must lie between 1900 and 2999")
    return time


def read_script(
    path: Path, user: str, character: str, characters: Mapping[str, Character]
) -> list[Line]:
    """Read every line. `user` and `character` stand in where a line names none."""
    kind = path.suffix.lower()
    if kind not in (".txt", ".jsonl"):
        raise CommandError(
            f"{path} is no script. Give a .txt file with one message a line, "
            "or a .jsonl file with one object a line."
        )
    lines = []
    for number, raw in enumerate(io.StringIO(_text_of(path), newline=None), start=1):
        if raw.strip():
            fields = _object_in(raw, number) if kind == ".jsonl" else {"text": raw.strip()}
            fields = {"user": user, "character": character, **fields}
            lines.append(_checked_line(fields, number, characters))
    if not lines:
        raise CommandError(f"{path} holds no message. Write one a line.")
    return lines


def _text_of(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise CommandError(f"{path} is larger than {MAX_BYTES >> 20} MB. Split the script.")
        return path.read_bytes().decode("utf-8-sig")
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    except UnicodeDecodeError as error:
        number = error.object.count(b"\n", 0, error.start) + 1
        raise BadLine(number, "not UTF-8; save the file in that encoding") from None


def _object_in(raw: str, number: int) -> dict[str, object]:
    try:
        fields = json.loads(raw.rstrip())
    except json.JSONDecodeError as error:
        raise BadLine(number, f"not JSON ({error.msg}, column {error.colno})") from None
    except (RecursionError, ValueError):
        raise BadLine(number, "its JSON is nested too deeply, or holds too long a number") from None
    if not isinstance(fields, dict):
        raise BadLine(number, 'not an object, such as {"text": "Hallo"}')
    return {key: value for key, value in fields.items() if value is not None}


def _checked_line(
    fields: Mapping[str, object], number: int, characters: Mapping[str, Character]
) -> Line:
    """Whatever the gateway would refuse in mid-run is refused now."""
    try:
        line = Line.model_validate({**fields, "number": number})
        checked_text(line.text)
        checked_character(line.character, characters)
        return line.model_copy(update={"user": checked_user(line.user)})
    except Refused as refusal:
        raise BadLine(number, str(refusal)) from None
    except ValidationError as error:
        raise BadLine(number, describe(error)) from None
