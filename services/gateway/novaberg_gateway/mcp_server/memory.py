"""What the tools do for one pair, and their typed results."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import UTC, datetime

from pydantic import AwareDatetime, Field

from novaberg_contracts import Query, Value
from novaberg_contracts.auftraege import FindNotes, ListNotes
from novaberg_contracts.base import AnswerT
from novaberg_contracts.conversation import Frage
from novaberg_contracts.fakten import Entity, FindNames, ReadMappe, Resolve
from novaberg_contracts.gedaechtnis import Beobachter, Search
from novaberg_contracts.report import EntryLine, FactLine, NoteLine
from novaberg_contracts.timeline import FindEntries
from novaberg_contracts.triples import Mention
from novaberg_gateway.domain.checks import checked_text
from novaberg_gateway.domain.lines import entry_line, fact_line
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.door import Door
from novaberg_gateway.store.addresses import Address
from novaberg_mesh import Unavailable

MOST_MAPPEN = 5
MOST_LINES = 50


class Told(Value):
    turn: int
    reply: str
    frage: Frage | None = Field(description="A question that waits for the next `tell`.")
    failed: tuple[str, ...] = Field(description="Services that failed, so that less was kept.")


class MappeLines(Value):
    name: str
    text: str = Field(description="The facts in German, ready for a prompt.")
    facts: tuple[FactLine, ...]
    left_out: int


class Mappen(Value):
    mappen: tuple[MappeLines, ...] = Field(description="One for each who has that name.")


class Episode(Value):
    text: str
    speaker: Beobachter
    said: AwareDatetime


class Recollection(Mappen):
    memories: tuple[Episode, ...]


class CalendarLine(EntryLine):
    details: str | None
    series: bool


class CalendarLines(Value):
    zone: str
    entries: tuple[CalendarLine, ...]
    more: bool


class NoteLines(Value):
    notes: tuple[NoteLine, ...]
    more: bool


@dataclass(frozen=True)
class Memory:
    """Only `tell` is a turn. The others read, and leave no trace."""

    door: Door
    address: Address
    count_message: Callable[[], Awaitable[None]]

    async def tell(self, text: str) -> Told:
        await self.count_message()
        report = await self.door.talk(self.address, text, holdings=False)
        return Told(turn=report.turn, reply=report.reply, frage=report.frage, failed=report.failed)

    async def recall(self, question: str) -> Recollection:
        text, (_, zone) = checked_text(question), await self._present()
        names = (await self._ask(FindNames(text=text))).names
        named = list({name.entity.id: name.entity for name in names}.values())
        found = await self._ask(Search(text=text, zone=zone))
        return Recollection(
            mappen=await self._mappen(named) if named else (await self.mappe(None)).mappen,
            memories=tuple(
                Episode(text=memory.inhalt, speaker=memory.beobachter, said=memory.gesagt)
                for memory in found.passages
            ),
        )

    async def mappe(self, name: str | None) -> Mappen:
        mention = Mention(name=checked_text(name).strip()) if name else Mention(selbst="user")
        (matches,) = (await self._ask(Resolve(mentions=(mention,)))).matches
        return Mappen(mappen=await self._mappen([match.entity for match in matches]))

    async def calendar(self, period: str | None, keyword: str | None) -> CalendarLines:
        _, zone = await self._present()
        query = FindEntries(
            zone=zone,
            zeitausdruck=period and checked_text(period),
            stichwort=keyword and checked_text(keyword),
            limit=MOST_LINES,
        )
        found = await self._ask(query)
        if found.unlesbar:
            message = f"{found.unlesbar} Give a German period such as 'nächste Woche'."
            raise Refused("bad_request", message)
        lines = (
            CalendarLine(
                **dict(entry_line(entry, zone)),
                details=entry.details,
                series=entry.wiederholung is not None,
            )
            for entry in found.entries
        )
        return CalendarLines(zone=zone, entries=tuple(lines), more=found.more)

    async def notes(self, keyword: str | None) -> NoteLines:
        found = await self._ask(
            FindNotes(text=checked_text(keyword), limit=MOST_LINES)
            if keyword
            else ListNotes(limit=MOST_LINES)
        )
        lines = (NoteLine(name=note.name, inhalt=note.inhalt) for note in found.notes)
        return NoteLines(notes=tuple(lines), more=found.more)

    async def _mappen(self, entities: list[Entity]) -> tuple[MappeLines, ...]:
        character, found = self.address.character.capitalize(), []
        for entity in entities[:MOST_MAPPEN]:
            mappe = await self._ask(ReadMappe(entity_id=entity.id))
            if mappe.status == "ausfall":
                raise Unavailable("the facts cannot be read")
            facts = tuple(fact_line(fact, character) for fact in mappe.facts)
            found.append(
                MappeLines(
                    name=entity.anzeige, text=mappe.text, facts=facts, left_out=mappe.gekuerzt
                )
            )
        return tuple(found)

    async def _present(self) -> tuple[datetime, str]:
        known = await self.door.whereabouts(self.address.user, self.address.character)
        now = datetime.now(UTC)
        return max(now, known.clock or now), known.zone

    async def _ask(self, query: Query[AnswerT]) -> AnswerT:
        at, _ = await self._present()
        return await self.door.mesh.client.ask(self.address.pair, at, query)
