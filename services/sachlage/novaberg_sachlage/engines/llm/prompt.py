"""The prompt, cut to the model's context. The new message is never cut."""

from novaberg_contracts.derivation import DerivationRequest
from novaberg_contracts.relations import RELATIONS
from novaberg_models.chat import (
    ChatMessage,
    Line,
    ModelError,
    estimate_tokens,
    fit,
    load_prompt,
    quote,
)
from novaberg_sachlage.domain.reference.mentions import label

ANSWER_TOKENS = 900
TEMPLATE_TOKENS = 30
"""What the server's chat template adds."""


def messages(request: DerivationRequest, context_tokens: int) -> list[ChatMessage]:
    system = load_prompt(__package__, "prompt.txt").format(
        character=request.character,
        agents=load_prompt(__package__, "agents.txt"),
        relations=", ".join(n for n, row in RELATIONS.items() if n != "typ" and not row.errechnet),
    )
    message = f"[NACHRICHT] {quote(request.text)}"
    room = context_tokens - ANSWER_TOKENS - TEMPLATE_TOKENS - estimate_tokens(system + message)
    if room < 0:
        raise ModelError("The message does not fit the model's context. Configure a larger one.")
    context = fit(_context(request), room)
    return [ChatMessage("system", system), ChatMessage("user", "\n".join([*context, message]))]


def _context(request: DerivationRequest) -> list[Line]:
    """Old exchanges go first, and the pending question last."""
    lines = []
    if request.objekte:
        named = (
            f"{m.link.wort} {m.name}" if m.link and m.name else label(m) for m in request.objekte
        )
        lines.append(Line(f"[IM GESPRAECH] {', '.join(map(quote, named))}", priority=2))
    if request.rollenspiel:
        lines.append(Line("[ROLLENSPIEL] läuft", priority=2))
    for age, exchange in zip(range(len(request.exchanges), 0, -1), request.exchanges, strict=True):
        if exchange.text:
            lines.append(Line(f"[NUTZER] {quote(exchange.text)}", priority=1 / age))
        lines.append(Line(f"[ANTWORT] {quote(exchange.reply)}", priority=1 / age))
    if request.frage:
        options = (f"{n}. {quote(o)}" for n, o in enumerate(request.frage.optionen, start=1))
        lines.append(Line(" ".join(["[OFFENE FRAGE]", request.frage.art, *options]), priority=3))
    return lines
