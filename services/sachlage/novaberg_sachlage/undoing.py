"""The one path of a request to undo, from the chat, the page or the API."""

from novaberg_contracts.gateway import Edit
from novaberg_contracts.writes import (
    WRITE_QUERIES,
    EntriesUndone,
    FactsUndone,
    ItemsUndone,
    UndoOrdered,
)
from novaberg_mesh import Joined, Unavailable
from novaberg_sachlage.domain.situation import PropertiesChanged
from novaberg_sachlage.domain.turn import Turn
from novaberg_sachlage.domain.undoing import accounts, choosing
from novaberg_sachlage.sources import Ctx, stored_properties


def take_edit(turn: Turn) -> Turn:
    edit = turn.agenda.eingang.input
    if not isinstance(edit, Edit) or edit.zuruecknehmen is None:
        return turn
    return choosing.ordered(turn, UndoOrdered(turn=edit.zuruecknehmen, only=edit.nur))


async def take_request(ctx: Ctx, turn: Turn) -> Turn:
    offer, turn = turn.lage.ruecknahme, turn.with_lage(ruecknahme=None)
    if offer and turn.lage.offen:
        if answered := choosing.answered(turn, offer):
            return answered
        turn = turn.with_lage(offen=None).with_derivation(antwort=None)
    if (request := choosing.asked_in(turn)) is None:
        return turn
    turns = choosing.recent_turns(turn)
    try:
        writes = [w for kind in WRITE_QUERIES for w in (await ctx.ask(kind(turns=turns))).writes]
    except Unavailable:
        ctx.loud("a request to undo could not be looked into")
        turn = choosing.without_asking(turn, request).without("sachlage")
        bilanz = accounts.WORDING[turn.language]["ausfall"]
        return turn.with_results(zurueckgenommen="nichts", bilanz=bilanz)
    return choosing.choose(turn, request, writes)


def take_reports(turn: Turn, joined: Joined) -> Turn:
    entries = joined.get(EntriesUndone)
    reports = list(filter(None, (joined.get(ItemsUndone), entries, joined.get(FactsUndone))))
    failed = (report.event_type.partition(".")[0] for report in reports if report.failed)
    turn = turn.with_agenda(ruecknahme=None).with_closing(
        entries=entries.entries if entries else (),
        outdated=tuple(value for report in reports for value in report.outdated),
    )
    return accounts.reported(turn, reports, (*joined.failed, *failed))


async def property_changes(ctx: Ctx, report: FactsUndone | None) -> list[PropertiesChanged]:
    """Which of two parted people a property belongs to is not known. Their passages still tell."""
    survivors = [str(merge.survivor) for merge in report.parted] if report else []
    stored = await stored_properties(ctx, survivors)
    return [PropertiesChanged(dropped=tuple(each.id for each in stored))] if stored else []
