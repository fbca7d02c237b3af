"""Fits the briefing, the last exchanges and the message into the model's context."""

from collections.abc import Sequence

from novaberg_contracts.conversation import Exchange
from novaberg_models.chat import ChatMessage, ModelError, estimate_tokens, fit, load_prompt
from novaberg_responder.domain.draft import DraftRequest
from novaberg_responder.engines.llm.blocks import Keep, blocks

_TOKENS_PER_MESSAGE = 8
_SHORTEST_MESSAGE = 100
_GAP = " … "


def build_prompt(request: DraftRequest, budget: int) -> list[ChatMessage]:
    rules = load_prompt("novaberg_responder.engines.llm", "reply.txt")
    by_heading = blocks(request)
    lines = [line for block in by_heading.values() for line in block]
    fixed = [rules, *by_heading, *(line.text for line in lines if line.priority == Keep.ALWAYS)]
    budget -= sum(estimate_tokens(f"{text}\n") for text in fixed) + 2 * _TOKENS_PER_MESSAGE
    if budget < _SHORTEST_MESSAGE:
        raise ModelError("the outcomes and directives alone exceed NOVABERG_CONTEXT_TOKENS")

    message = _shortened(request.briefing.text or "", max(budget * 2 // 3, _SHORTEST_MESSAGE))
    budget -= estimate_tokens(message)
    optional = {line.text: line for line in lines if line.priority < Keep.ALWAYS}
    kept = set(fit(optional.values(), budget))
    budget -= sum(estimate_tokens(f"{text}\n") for text in kept)

    parts = [rules]
    for heading, block in by_heading.items():
        texts = (line.text for line in block if line.priority == Keep.ALWAYS or line.text in kept)
        if shown := list(dict.fromkeys(texts)):
            parts.append("\n".join((heading, *shown)))
    history = _history(request.briefing.exchanges, budget) if kept == set(optional) else []
    system = ChatMessage(role="system", content="\n\n".join(parts))
    return [system, *history, ChatMessage(role="user", content=message)]


def _history(exchanges: Sequence[Exchange], budget: int) -> list[ChatMessage]:
    """The newest exchanges that fit, without a gap."""
    messages: list[ChatMessage] = []
    for exchange in reversed(exchanges):
        pair = [ChatMessage(role="user", content=exchange.text)] if exchange.text else []
        pair += [ChatMessage(role="assistant", content=exchange.reply)] if exchange.reply else []
        budget -= sum(estimate_tokens(m.content) + _TOKENS_PER_MESSAGE for m in pair)
        if budget < 0:
            break
        messages = pair + messages
    return messages


def _shortened(text: str, budget: int) -> str:
    """A message that is too long loses its middle: the request tends to stand at one end."""
    shown, half = text, len(text) // 2
    while estimate_tokens(shown) > budget:
        half = half * 4 // 5
        shown = text[:half] + _GAP + text[len(text) - half :]
    return shown
