from collections.abc import Iterator
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated

import typer

from novaberg import options
from novaberg.terminal import say

if TYPE_CHECKING:
    from novaberg_contracts.base import Value
    from novaberg_contracts.derivation import Derivation


def read(
    text: Annotated[str, typer.Argument(metavar="TEXT", help="One message, in quotes.")],
    json: options.Json = False,
) -> None:
    """Show how a message is read. Nothing is stored, and no server is needed."""
    from novaberg_contracts.derivation import DerivationRequest
    from novaberg_german.read import read as read_message
    from novaberg_german.times.resolver import DEFAULT_ZONE

    # Bytes that are no UTF-8 arrive as surrogates, which no model can read.
    text = text.encode(errors="replace").decode()
    derivation = read_message(DerivationRequest(text=text, at=datetime.now(UTC), zone=DEFAULT_ZONE))
    if json:
        print(derivation.model_dump_json())
        return
    for line in (*_segments(derivation, text), "", *_results(derivation)):
        say(line)


def _segments(derivation: "Derivation", text: str) -> Iterator[str]:
    for segment in derivation.segments:
        label = "+".join((segment.act, *segment.marks))
        yield f"{label:<14}{segment.confidence:.2f}  {' '.join(segment.words(text).split())}"
        yield from (f"{'':<20}{s.kind:<8}{text[s.start : s.end]}" for s in segment.spans)


def _results(derivation: "Derivation") -> Iterator[str]:
    for order in (order for route in derivation.routes for order in route.orders):
        form = order.form
        doubt = " (unsure)" * (order.konfidenz != "hoch") + " (if it exists)" * order.beilaeufig
        yield f"{'order':<14}{form.agent} {form.action}{doubt}  {_fields(form.kalender or form)}"
    for termin in filter(None, (derivation.termin, *derivation.weitere_termine)):
        yield f"{'offer':<14}{_fields(termin)}"
    yield from (f"{'statement':<14}{candidate.aussage}" for candidate in derivation.kandidaten)
    yield from (f"{'question':<14}{frage.art}  {frage.text}" for frage in derivation.fragen)


def _fields(value: "Value") -> str:
    said = value.model_dump(
        mode="json", exclude_defaults=True, exclude={"agent", "action", "normalisiert"}
    )
    return " ".join(f"{name}={content!r}" for name, content in said.items())
