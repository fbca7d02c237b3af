"""The part of the chat completions protocol that the client speaks."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from novaberg_models.chat.errors import ModelAnswerBroken, ModelUnreachable
from novaberg_models.chat.thinking import after_thinking

Answer = TypeVar("Answer", bound=BaseModel)


@dataclass(frozen=True)
class ChatMessage:
    role: Literal["system", "user", "assistant"]
    content: str


class _Content(BaseModel):
    content: str | None = None
    reasoning_content: str | None = None
    reasoning: Any = None


class Choice(BaseModel):
    """A whole answer or one streamed piece."""

    message: _Content | None = None
    delta: _Content | None = None
    finish_reason: str | None = None

    @property
    def text(self) -> str:
        part = self.message or self.delta
        return (part.content or "") if part else ""

    @property
    def thoughts(self) -> str:
        part = self.message or self.delta
        thoughts = part and (part.reasoning_content or part.reasoning)
        return thoughts if isinstance(thoughts, str) else ""


class _Completion(BaseModel):
    choices: list[Choice] | None = None
    error: Any = None


class _Strict(GenerateJsonSchema):
    """As OpenAI's strict mode wants it: every field required, no other allowed, no defaults.

    It suits small models too, which answer `{}` if the grammar allows it.
    """

    def field_is_required(self, field: Any, total: bool) -> bool:
        return True

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def model_schema(self, schema: Any) -> JsonSchemaValue:
        return {**super().model_schema(schema), "additionalProperties": False}


@cache
def response_format(answer: type[BaseModel]) -> dict[str, Any]:
    schema = answer.model_json_schema(schema_generator=_Strict)
    described = {"name": answer.__name__, "strict": True, "schema": schema}
    return {"type": "json_schema", "json_schema": described}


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
    if not text and choice.thoughts.lstrip().startswith("{"):
        # LM Studio holds a thinking model to the schema from its first thought.
        text = choice.thoughts.strip()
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
