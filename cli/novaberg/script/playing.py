"""Plays a script's pairs side by side, and reports in script order."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from novaberg.errors import CommandError
from novaberg.script.clock import Clock, place_in_time
from novaberg.script.reading import Line
from novaberg.session import require_gateway
from novaberg_contracts.report import Report
from novaberg_gateway.clock import set_all_back
from novaberg_gateway.domain.checks import DEFAULT_ZONE
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.door import Door
from novaberg_mesh import Mesh, Unavailable


def check_as_first_words(lines: Sequence[Line]) -> None:
    """Where no pair has a past, bad times can be refused before any server starts."""
    clock = Clock(ZoneInfo(DEFAULT_ZONE))
    place_in_time(lines, {line.pair: clock for line in lines}, datetime.now(UTC))


async def play_script(
    mesh: Mesh, lines: Sequence[Line], parallel: int, show: Callable[[Line, Report], None]
) -> None:
    await require_gateway(mesh)
    door = Door(mesh)
    await set_all_back(door.gateway)
    clocks = {pair: await _clock_of(door, *pair) for pair in {line.pair for line in lines}}
    conversations = defaultdict(list)
    for line in place_in_time(lines, clocks, datetime.now(UTC)):
        conversations[line.pair].append(line)
    unplayed = iter(conversations.values())
    reports: defaultdict[tuple[str, str], asyncio.Queue[Report]] = defaultdict(asyncio.Queue)

    async def play_conversations() -> None:
        for conversation in unplayed:
            for line in conversation:
                reports[line.pair].put_nowait(await _play_line(door, line))

    try:
        async with asyncio.TaskGroup() as players:
            for _ in range(min(parallel, len(conversations))):
                players.create_task(play_conversations())
            for line in lines:
                show(line, await reports[line.pair].get())
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None


async def _clock_of(door: Door, user: str, character: str) -> Clock:
    known = await door.whereabouts(user, character)
    return Clock(ZoneInfo(known.zone), known.clock)


async def _play_line(door: Door, line: Line) -> Report:
    try:
        address = await door.address(*line.pair)
        return await door.talk(address, line.text, at=line.at, perception=line.perception)
    except (Refused, Unavailable) as error:
        raise CommandError(f"The script stopped at line {line.number}: {error}") from error
