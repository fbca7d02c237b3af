"""The user's own messages in a conversation of ChatGPT or Open WebUI."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, Field

from novaberg_contracts.imports import Quelle

_MILLISECONDS_FROM = 1e11


@dataclass(frozen=True)
class Written:
    id: str
    seconds: float | None
    text: str
    is_current: bool
    """False once the user has edited it, which starts another branch."""
    models: tuple[str, ...] = ()


@dataclass(frozen=True)
class Conversation:
    quelle: Quelle
    title: str
    messages: list[Written]


class _Author(BaseModel):
    role: str


class _Content(BaseModel):
    parts: list[Any] | None = None


class _GptMessage(BaseModel):
    author: _Author
    create_time: float | None = None
    content: _Content | None = None
    metadata: dict[str, Any] | None = None


class _GptNode(BaseModel):
    parent: str | None = None
    message: _GptMessage | None = None


class _GptChat(BaseModel):
    title: str | None = None
    create_time: float | None = None
    mapping: dict[str, _GptNode]
    current_node: str | None = None


class _WebUiMessage(BaseModel):
    id: str | None = None
    parent: str | None = Field(default=None, alias="parentId")
    role: str = ""
    content: str | list[Any] | None = None
    timestamp: float | None = None
    models: list[Any] | None = None


class _WebUiHistory(BaseModel):
    messages: dict[str, _WebUiMessage] = {}
    current: str | None = Field(default=None, alias="currentId")


class _WebUiChat(BaseModel):
    title: str | None = None
    timestamp: float | None = None
    history: _WebUiHistory = _WebUiHistory()
    messages: list[_WebUiMessage] = []


def conversation_in(item: Any) -> Conversation:
    """Raises `ValueError` if it is neither's."""
    if isinstance(item, dict) and "mapping" in item:
        gpt = _GptChat.model_validate(item)
        return Conversation("ChatGPT", gpt.title or "", list(_of_chatgpt(gpt)))
    # Open WebUI's older exports hold the chat itself.
    inner = item.get("chat", item) if isinstance(item, dict) else None
    if not isinstance(inner, dict) or inner.keys().isdisjoint(("history", "messages")):
        raise ValueError("no conversation")
    chat = _WebUiChat.model_validate({"timestamp": item.get("created_at"), **inner})
    return Conversation("Open WebUI", chat.title or "", list(_of_open_webui(chat)))


def _of_chatgpt(chat: _GptChat) -> Iterator[Written]:
    shown = _branch({key: node.parent for key, node in chat.mapping.items()}, chat.current_node)
    for key, node in chat.mapping.items():
        message = node.message
        if message is None or message.author.role != "user":
            continue
        # Such as the custom instructions, which ChatGPT puts before each conversation.
        if not (message.metadata or {}).get("is_visually_hidden_from_conversation"):
            text = _text(message.content.parts if message.content else None)
            yield Written(
                key, _seconds(message.create_time or chat.create_time), text, key in shown
            )


def _of_open_webui(chat: _WebUiChat) -> Iterator[Written]:
    listed = {message.id or str(place): message for place, message in enumerate(chat.messages)}
    messages = chat.history.messages or listed
    shown = _branch({key: m.parent for key, m in messages.items()}, chat.history.current)
    for key, message in messages.items():
        if message.role == "user":
            seconds, text = _seconds(message.timestamp or chat.timestamp), _text(message.content)
            yield Written(key, seconds, text, key in shown, tuple(map(str, message.models or ())))


def _branch(parents: Mapping[str, str | None], last: str | None) -> set[str]:
    """The messages that lead to the last one shown; all of them, if that is not known."""
    branch: set[str] = set()
    while last is not None and last in parents and last not in branch:
        branch.add(last)
        last = parents[last]
    return branch or set(parents)


def _seconds(stamp: float | None) -> float | None:
    return stamp / 1000 if stamp and stamp > _MILLISECONDS_FROM else stamp


def _text(content: str | list[Any] | None) -> str:
    """Typed or dictated. A picture or a file is a part without text."""
    parts = [content] if isinstance(content, str) else content or []
    texts = (part.get("text") if isinstance(part, dict) else part for part in parts)
    return "\n".join(text for text in texts if isinstance(text, str))
