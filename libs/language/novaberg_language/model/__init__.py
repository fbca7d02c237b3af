"""A client for any OpenAI-compatible model server, and helpers for writing prompts."""

from novaberg_language.model.client import ModelClient, ModelStatus
from novaberg_language.model.errors import ModelAnswerBroken, ModelError, ModelUnreachable
from novaberg_language.model.prompts import Line, estimate_tokens, fit, load_prompt, quote
from novaberg_language.model.protocol import ChatMessage
from novaberg_language.model.settings import ModelSettings

__all__ = [
    "ChatMessage",
    "Line",
    "ModelAnswerBroken",
    "ModelClient",
    "ModelError",
    "ModelSettings",
    "ModelStatus",
    "ModelUnreachable",
    "estimate_tokens",
    "fit",
    "load_prompt",
    "quote",
]
