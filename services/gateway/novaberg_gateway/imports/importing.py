"""Carries an import out, or takes it back, in parts. The pair's messages can come between them."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import IO
from uuid import UUID, uuid4

from novaberg_contracts import Event
from novaberg_contracts.fakten import Resolve
from novaberg_contracts.frames import MAX_MESSAGE_CHARACTERS
from novaberg_contracts.gateway import Edit
from novaberg_contracts.imports import (
    FIRST_TURN,
    ImportPart,
    ListLookalikes,
    Lookalikes,
    TextsImported,
    TextsWithdrawn,
)
from novaberg_contracts.timeline import Imported, ListBirthdays
from novaberg_gateway.domain.queue import Queue
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.door import Door
from novaberg_gateway.imports.contacts import plan_contacts
from novaberg_gateway.imports.history import plan_history
from novaberg_gateway.imports.plan import Ground, Item, Plan, in_parts
from novaberg_gateway.imports.report import ImportReport
from novaberg_gateway.service import GatewayContext
from novaberg_gateway.store import imported
from novaberg_gateway.store.addresses import Address
from novaberg_german.meaning.lifetimes.mentions import USER
from novaberg_mesh import Unavailable

Progress = Callable[[float], object]

_MESSAGES_A_PART, _CARDS_A_PART, _WITHDRAWN_A_PART = (100, 8000), (100, 40_000), (200, 100_000)
"""How many, and how many characters. Each makes a turn of a second or two."""


@dataclass(frozen=True)
class Importer:
    """Each method raises `Refused` or `Unavailable`. Planning writes nothing."""

    door: Door
    address: Address

    async def plan_contacts(self, data: bytes) -> Plan:
        ground = await self._ground()
        client, pair, now = self.door.mesh.client, ground.pair, ground.now
        birthdays = await client.ask(pair, now, ListBirthdays())
        ((user,),) = (await client.ask(pair, now, Resolve(mentions=(USER,)))).matches
        return await asyncio.to_thread(plan_contacts, data, ground, birthdays.entries, user.entity)

    async def plan_history(self, file: IO[bytes]) -> Plan:
        ground = await self._ground()
        return await asyncio.to_thread(plan_history, file, ground, self.address.character)

    async def carry_out(self, plan: Plan, progress: Progress = bool) -> ImportReport:
        limits = _CARDS_A_PART if plan.report.quelle == "Kontakte" else _MESSAGES_A_PART
        done = 0
        try:
            await self._withdraw(dict.fromkeys(plan.ground.failed, MAX_MESSAGE_CHARACTERS // 10))
            for part in in_parts(plan.items, lambda item: len(item.text.text), *limits):
                await self._wait_for(await self._send(plan, part))
                progress((done := done + len(part)) / len(plan.items))
        except Unavailable as error:
            message = f"the import is incomplete ({error}), and reading the file again completes it"
            raise Unavailable(message) from error
        return plan.report.model_copy(update={"id": plan.ground.import_id if done else None})

    async def undo(self, import_id: UUID, progress: Progress = bool) -> int:
        """How many contacts or messages went."""
        texts = await imported.lengths(self.door.db, self.address.pair, import_id)
        if not texts:
            raise Refused("not_found", "there is no such import; it may have been undone")
        try:
            await self._withdraw(texts, progress)
        except Unavailable as error:
            raise Unavailable(f"the import is not all undone ({error}); undo it again") from error
        return len(texts)

    async def lookalikes(self) -> Lookalikes:
        now = (await self._queue()).not_before_clock(datetime.now(UTC))
        return await self.door.mesh.client.ask(self.address.pair, now, ListLookalikes())

    async def _queue(self) -> Queue:
        queue: Queue = await self.door.gateway.view(self.address.pair, datetime.now(UTC)).state()
        return queue

    async def _ground(self) -> Ground:
        pair, now = self.address.pair, datetime.now(UTC)
        queue = await self._queue()
        known = await imported.known(self.door.db, pair)
        if any(each.is_running for each in known):
            await self.door.settled(self.address, queue.accepted)
            known = await imported.known(self.door.db, pair)
        return Ground(
            pair=pair,
            zone=queue.zone,
            now=queue.not_before_clock(now),
            import_id=uuid4(),
            next_turn=FIRST_TURN + queue.imported,
            known=[each for each in known if each.is_done or each.cleaned],
            failed=[each.turn for each in known if not (each.is_done or each.cleaned)],
        )

    async def _send(self, plan: Plan, items: Sequence[Item]) -> int:
        """The texts and the turn that reads them are committed together."""
        texts, ground = tuple(item.text for item in items), plan.ground
        contacts = tuple(item.contact for item in items if item.contact)
        edit = Edit(
            einlesen=ImportPart(first=texts[0].turn, last=texts[-1].turn, kontakte=contacts),
            kalender=tuple(Imported(entry=entry) for item in items for entry in item.entries),
        )
        stored = TextsImported(
            import_id=ground.import_id,
            quelle=plan.report.quelle,
            total=len(plan.items),
            zone=ground.zone,
            texts=texts,
        )

        def still_next(queue: Queue) -> Event:
            if FIRST_TURN + queue.imported != texts[0].turn:
                raise Refused("busy", "another import is running; try again when it has ended")
            return stored

        return await self.door.send(self.address, edit, beside=still_next)

    async def _withdraw(self, lengths: Mapping[int, int], progress: Progress = bool) -> None:
        done = 0
        for part in in_parts(lengths, lengths.__getitem__, *_WITHDRAWN_A_PART):
            await self._wait_for(
                await self.door.send(self.address, Edit(zurueckziehen=tuple(part)))
            )
            await self._record(TextsWithdrawn(turns=tuple(part)))
            progress((done := done + len(part)) / len(lengths))

    async def _record(self, event: Event) -> None:
        async def decide(_: GatewayContext) -> list[Event]:
            return [event]

        await self.door.gateway.submit(self.address.pair, "withdraw", decide)

    async def _wait_for(self, turn: int) -> None:
        settled = await self.door.settled(self.address, turn)
        if failed := set(settled.failed or ()).difference(imported.UNNEEDED):
            raise Unavailable(f"no answer from {', '.join(sorted(failed))}")
