"""Tells what the user said from what the client added, resent or asked for itself."""

import hashlib
import json
import re
import tomllib
from dataclasses import dataclass
from importlib.resources import files

from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.openai_api.protocol import ChatMessage, ChatRequest

_CLIENTS = tomllib.loads((files(__package__) / "clients.toml").read_text("utf-8"))
_DIRECTIONS = tuple(_CLIENTS["directions"])
_REGENERATING = frozenset(_CLIENTS["regenerating"])
_FIRST_USER_LINE = re.compile(r"^USER: *(.+)", re.MULTILINE)
_ATTACHED = re.compile(r"<attached_files>\n(?:<file .*\n)*</attached_files>")
_TITLE_WORDS = 5
_NOT_A_CHAT = (
    "this is a client's own request, and the character only holds conversations; "
    "give such tasks to another model"
)


@dataclass(frozen=True)
class Said:
    text: str
    mark: str
    """Stands for the chat up to and with this message."""
    previous: str | None
    """The mark of the user's message before it."""
    answered: bool
    """A reply follows it already, which the client wants continued."""


def read_request(request: ChatRequest) -> Said | str:
    """What the user said, or the answer to a request that is the client's own."""
    messages = [(message.role, _spoken(message)) for message in request.messages]
    # A message that held only a direction is gone. One that was empty is refused later.
    chat = [
        (role, text)
        for (role, text), sent in zip(messages, request.messages, strict=True)
        if role in ("user", "assistant") and (text or not sent.text.startswith(_DIRECTIONS))
    ]
    own = [place for place, (role, _) in enumerate(chat) if role == "user"]
    last = max((n for n, (role, _) in enumerate(messages) if role == "user"), default=0)
    for place, (role, text) in enumerate(messages):
        is_current = place >= last or (place == 0 and role == "system")
        if is_current and role != "assistant" and (answer := _own_request(text)) is not None:
            return answer
    if request.response_format and request.response_format.type != "text":
        raise Refused("bad_request", _NOT_A_CHAT)
    if not own:
        raise Refused("bad_request", "messages: none is the user's; write something")
    if len(own) > 1 and chat[own[-1]][1] in _REGENERATING:
        # Older releases send the reply that is to be rewritten, and newer ones leave it out.
        role, text = chat[own[-1] - 1]
        if role == "assistant":
            return text
        chat = chat[: own.pop()]
    return Said(
        text=chat[own[-1]][1],
        mark=_mark(chat[: own[-1] + 1]),
        previous=_mark(chat[: own[-2] + 1]) if len(own) > 1 else None,
        answered=any(text for _, text in chat[own[-1] + 1 :]),
    )


def _spoken(message: ChatMessage) -> str:
    text = _ATTACHED.sub("", message.text).strip()
    if text.startswith("### Task:") and "</context>" in text and "<chat_history>" not in text:
        # Open WebUI puts attached documents and its instructions before the user's words.
        text = text.rpartition("</context>")[2]
        if "<user_query>" in text:
            text = text.partition("<user_query>")[2].partition("</user_query>")[0]
    return "\n".join(line for line in text.split("\n") if not line.startswith(_DIRECTIONS)).strip()


def _own_request(text: str) -> str | None:
    instruction, tag, chat = text.partition("<chat_history>")
    for known in _CLIENTS["requests"]:
        if text.startswith(known.get("begins", "")) and known.get("holds", "") in instruction + tag:
            if "answer" not in known:
                raise Refused("bad_request", _NOT_A_CHAT)
            return str(known["answer"]).replace("TITLE", _title(chat))
    return None


def _title(chat: str) -> str:
    line = _FIRST_USER_LINE.search(chat)
    return json.dumps(" ".join(line[1].split()[:_TITLE_WORDS])[:80] if line else "Gespräch")


def _mark(chat: list[tuple[str, str]]) -> str:
    return f"openai-{hashlib.sha256(json.dumps(chat).encode()).hexdigest()[:32]}"
