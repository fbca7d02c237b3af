"""What birthday entries mean for a turn: whose they are, who is congratulated, and who is dead."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from zoneinfo import ZoneInfo

from novaberg_contracts.briefing import Briefing
from novaberg_contracts.fakten import Entity, Resolve
from novaberg_contracts.timeline import Entry, ListBirthdays
from novaberg_contracts.triples import Mention
from novaberg_german.meaning.lifetimes.mentions import celebrant_of
from novaberg_sachlage.domain.answering.knowledge import Knowledge
from novaberg_sachlage.domain.turn import Turn

_AT_ONCE = 200
"""So many matches fit one NATS message."""


@dataclass(frozen=True)
class Celebrant:
    entry: Entry
    mention: Mention | None
    entity: Entity | None

    @property
    def is_dead(self) -> bool:
        return self.entity is not None and self.entity.gestorben is not None

    @property
    def is_user(self) -> bool:
        return self.entity is not None and self.entity.selbst == "user"


def today(turn: Turn) -> date:
    return turn.at.astimezone(ZoneInfo(turn.zone)).date()


def celebrant_lookups(knowledge: Knowledge) -> list[Resolve]:
    """Who the people of the birthdays are that this turn has read."""
    mentions = tuple(dict.fromkeys(filter(None, map(celebrant_of, _read(knowledge)))))
    return [Resolve(mentions=mentions[n : n + _AT_ONCE]) for n in range(0, len(mentions), _AT_ONCE)]


def celebrants(knowledge: Knowledge) -> list[Celebrant]:
    entities = {
        mention: matches[0].entity
        for query in knowledge.answers
        if isinstance(query, Resolve) and (resolved := knowledge.get(query))
        for mention, matches in zip(query.mentions, resolved.matches, strict=True)
        if len(matches) == 1
    }
    named = ((entry, celebrant_of(entry)) for entry in _read(knowledge))
    return [Celebrant(entry, who, entities.get(who) if who else None) for entry, who in named]


def observe_birthdays(
    turn: Turn, briefing: Briefing, knowledge: Knowledge, *, may_cheer: bool
) -> tuple[Turn, Briefing]:
    """She congratulates the user once, and reminds neither of that day nor of one of the dead."""
    termine, day = briefing.termine, today(turn)
    if termine is None or not (known := celebrants(knowledge)):
        return turn, briefing
    own = [c.entry for c in known if c.is_user and c.entry.zeit.local_start.date() == day]
    dead = {c.entry.id for c in known if c.is_dead}
    silent = [r for r in termine.erinnerungen if r.entry.id in dead or r.entry in own]
    termine = termine.model_copy(
        update={
            "eigene": tuple(e for e in termine.eigene if e.id not in dead and e not in own),
            "erinnerungen": tuple(r for r in termine.erinnerungen if r not in silent),
        }
    )
    # They count as sent, or the calendar would wake her for them all day.
    turn = turn.with_closing(erinnert=(*turn.lage.closing.erinnert, *silent))
    is_due = bool(own) and may_cheer and turn.text is not None and turn.lage.gratuliert != day
    turn = turn.with_lage(gratuliert=day) if is_due else turn
    return turn, briefing.model_copy(update={"termine": termine, "gratulieren": is_due})


def _read(knowledge: Knowledge) -> Iterator[Entry]:
    termine = knowledge.termine
    near = (*termine.eigene, *(r.entry for r in termine.erinnerungen)) if termine else ()
    listed = (entry for found in knowledge.of_kind(ListBirthdays) for entry in found.entries)
    return (entry for entry in dict.fromkeys((*listed, *near)) if entry.typ == "geburtstag")
