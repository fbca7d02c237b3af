"""The part of the chat completions protocol that the client speaks."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic.json_schema import GenerateJsonSchema

from novaberg_models.chat.errors import ModelAnswerBroken, ModelUnreachable
from novaberg_models.chat.thinking import after_thinking

Answer = TypeVar("Answer", bound=BaseModel)


@dataclass(frozen=True)
class ChatMessage:
    role: Literal["system", "user", "assistant"]
    content: str


class _Content(BaseModel):
    content: str | None = None


class Choice(BaseModel):
    """A whole answer or one streamed piece. Reasoning fields are left unread."""

    message: _Content | None = None
    delta: _Content | None = None
    finish_reason: str | None = None

    @property
    def text(self) -> str:
        part = self.message or self.delta
        return (part.content or "") if part else ""


class _Completion(BaseModel):
    choices: list[Choice] | None = None
    error: Any = None


class _EveryFieldRequired(GenerateJsonSchema):
    """A grammar that allows `{}` gets `{}` from small models, which would read as no findings."""

    def field_is_required(self, field: Any, total: bool) -> bool:
        return True


@cache
def response_format(answer: type[BaseModel]) -> dict[str, Any]:
    schema = answer.model_json_schema(schema_generator=_EveryFieldRequired)
    return {"type": "json_schema", "json_schema": {"name": answer.__name__, "schema": schema}}


def read_choice(body: bytes) -> Choice | None:
    """The choice in a response or stream event; None for one that only carries statistics."""
    try:
        completion = _Completion.model_validate_json(body)
    except ValidationError:
        raise ModelAnswerBroken(
            "The server's response is no chat completion. "
            "Check that the URL names an OpenAI-compatible server."
        ) from None
    if completion.error:
        raise ModelUnreachable("The model server reported an error in its answer. See its log.")
    return completion.choices[0] if completion.choices else None


async def read_events(chunks: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """The data of each server-sent event, without comments and pings.

    Lines are split as bytes: httpx's `aiter_lines` also splits at U+2028 inside a JSON string.
    """
    pending = b""
    async for chunk in chunks:
        *lines, pending = (pending + chunk).split(b"\n")
        for line in lines:
            field, _, value = line.partition(b":")
            if field == b"error":
                raise ModelUnreachable("The model server failed in mid-answer. See its log.")
            if field == b"data" and value.strip():
                yield value.strip()


def require_complete(finish_reason: str | None, *, has_text: bool) -> None:
    if finish_reason == "length":
        raise ModelAnswerBroken(
            "The model's answer was cut off at its token limit. "
            "Give the server a larger context, or use a model that does not think aloud."
        )
    if finish_reason in ("content_filter", "error", "abort"):
        raise ModelAnswerBroken(f"The server stopped the answer ({finish_reason}). See its log.")
    if not has_text:
        raise ModelAnswerBroken("The model's answer is empty. Try another model.")


def read_answer(choice: Choice, answer: type[Answer]) -> Answer:
    """Validate here, since a server may ignore parts of the schema, or all of it."""
    text = after_thinking(choice.text)
    require_complete(choice.finish_reason, has_text=bool(text))
    unfenced = text.removeprefix("```json").removeprefix("```").removesuffix("```")
    try:
        return answer.model_validate_json(unfenced)
    except ValidationError as error:
        # Pydantic's own message quotes the answer, and with it what the user wrote.
        raise ModelAnswerBroken(
            f"The model's answer is no valid {answer.__name__} ({_faults(error, answer)}). "
            "Use a server that supports JSON schemas, or a larger model."
        ) from None


def _faults(error: ValidationError, answer: type[BaseModel]) -> str:
    faults = {
        f"{fault['loc'][0]}: {fault['type']}"
        if fault["loc"] and fault["loc"][0] in answer.model_fields
        else fault["type"]
        for fault in error.errors()
    }
    return ", ".join(sorted(faults))
