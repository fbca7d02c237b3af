from collections.abc import Iterator
from datetime import timedelta
from json import dumps
from typing import TYPE_CHECKING, Annotated

import typer

from novaberg import options
from novaberg.errors import CommandError
from novaberg.terminal import say

if TYPE_CHECKING:
    from novaberg.history.progress import Bars
    from novaberg_contracts import Envelope
    from novaberg_contracts.envelope import Trace
    from novaberg_gateway.door import Door


def trace(
    turn: Annotated[int | None, typer.Argument(min=1, help="By default the last message.")] = None,
    data: options.Data = None,
    user: options.User = options.DEFAULT_USER,
    character: options.Character = options.DEFAULT_CHARACTER,
    json: options.Json = False,
) -> None:
    """Print the events of one turn, with cause, engine and time taken."""
    from novaberg.history.access import read_log
    from novaberg_gateway.tracing import events_of_turn

    async def read(door: "Door", _: "Bars") -> list["Envelope"]:
        pair = (await door.whereabouts(user, character)).pair
        return await events_of_turn(door, pair, turn) if pair else []

    events = read_log(data, "trace", read)
    if not events:
        raise CommandError(f"{user} and {character} have no such turn. Check the turn and --user.")
    say(dumps([each.model_dump(mode="json") for each in events]) if json else as_text(events))


def as_text(events: list["Envelope"]) -> str:
    numbers = {each.id: number for number, each in enumerate(events, start=1)}
    lines = [
        f"Turn {events[0].turn}",
        *_exchange(events),
        *(["Its working events have expired."] if any(e.archived for e in events[1:]) else []),
        "",
        f"{'#':>3} {'after':>9}  {'event':32}{'cause':>5}  {'handler':21}{'took':>9}  engine",
    ]
    for number, event in enumerate(events, start=1):
        after = (event.recorded - events[0].recorded) / timedelta(milliseconds=1)
        cause = numbers.get(event.cause, "") if event.cause else ""
        lines.append(f"{number:3} {after:6.0f} ms  {event.type:32}{cause:>5}")
        if run := event.trace:
            engines = ", ".join(dict.fromkeys(call.engine for call in run.calls if call.engine))
            lines[-1] += f"  {run.handler:21}{run.ms:6.1f} ms  {engines}"
            lines += [f"{'':17}{note}" for note in _notes(run)]
    return "\n".join(line.rstrip() for line in lines)


def _exchange(events: list["Envelope"]) -> Iterator[str]:
    from novaberg_contracts.gateway import InputAccepted, Message, Replied

    for envelope in events:
        match envelope.data:
            case InputAccepted(input=Message(text=text)):
                yield f"Message: {text}"
            case InputAccepted(input=other):
                yield f"Input:   {other.art}"
            case Replied(reply=reply) if reply.text:
                yield f"Reply:   {reply.text}"


def _notes(run: "Trace") -> Iterator[str]:
    for name in run.missing:
        yield f"did not come: {name}"
    for call in run.calls:
        if cause := call.error or call.fallback:
            yield f"{call.name}: {cause}"
    for remark in run.remarks:
        details = " ".join(f"{name}={value}" for name, value in remark.details.items())
        yield f"{remark.level}: {remark.what} {details}"
