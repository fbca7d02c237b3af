"""The prompt, cut to the model's context. The new message is never cut."""

from collections.abc import Iterator, Sequence
from zoneinfo import ZoneInfo

from novaberg_contracts.derivation import DerivationRequest
from novaberg_contracts.relations import RELATIONS
from novaberg_contracts.timeline import Entry
from novaberg_german.times import render_short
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

ANSWER_TOKENS = 1000
TEMPLATE_TOKENS = 30
"""What the server's chat template adds."""


def messages(
    request: DerivationRequest, context_tokens: int, calendar: Sequence[Entry] = ()
) -> list[ChatMessage]:
    system = load_prompt(__package__, "prompt.txt").format(
        character=request.character,
        relations="; ".join(_relations()),
    )
    now = render_short(request.at.astimezone(ZoneInfo(request.zone)), "minute")
    message = f"[JETZT] {now}\n[NACHRICHT] {quote(request.text)}"
    room = context_tokens - ANSWER_TOKENS - TEMPLATE_TOKENS - estimate_tokens(system + message)
    if room < 0:
        raise ModelError("The message does not fit the model's context. Configure a larger one.")
    context = fit([*map(_entry, calendar), *_context(request)], room)
    return [ChatMessage("system", system), ChatMessage("user", "\n".join([*context, message]))]


def _relations() -> Iterator[str]:
    for name, relation in RELATIONS.items():
        if name != "typ" and not relation.errechnet:
            is_plain = relation.bedeutung.lower() in name
            yield name if is_plain else f"{name} ({relation.bedeutung})"


def _entry(entry: Entry) -> Line:
    when = render_short(entry.zeit.local_start, entry.zeit.praezision)
    return Line(f"[KALENDER] {when} {quote(entry.titel)}", priority=0.4)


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
