"""A client for any OpenAI-compatible model server, and helpers for writing prompts."""

from novaberg_models.chat.client import ModelClient, ModelStatus
from novaberg_models.chat.errors import ModelAnswerBroken, ModelError, ModelUnreachable
from novaberg_models.chat.prompts import Line, defuse, estimate_tokens, fit, load_prompt, quote
from novaberg_models.chat.protocol import ChatMessage
from novaberg_models.chat.settings import ModelSettings

__all__ = [
    "ChatMessage",
    "Line",
    "ModelAnswerBroken",
    "ModelClient",
    "ModelError",
    "ModelSettings",
    "ModelStatus",
    "ModelUnreachable",
    "defuse",
    "estimate_tokens",
    "fit",
    "load_prompt",
    "quote",
]
