"""Ends a turn: one question stays pending, and what was handled is remembered."""

from collections.abc import Sequence
from datetime import datetime
from functools import reduce
from uuid import UUID

from novaberg_auftraege.domain.confidence import learnt
from novaberg_auftraege.domain.state import Desk, DeskChanged, Focus, OrderAudited, Step
from novaberg_auftraege.domain.steps import changed, outcome_of, refused
from novaberg_auftraege.domain.wording import quoted, say
from novaberg_contracts import Envelope, Event
from novaberg_contracts.auftraege import Agent, Order, OrdersFinished
from novaberg_contracts.timeline import Entry


def evolve(desk: Desk, envelope: Envelope) -> Desk:
    return envelope.data.desk if isinstance(envelope.data, DeskChanged) else desk


def finish(
    desk: Desk, steps: Sequence[Step], at: datetime, turn: int, entries: Sequence[Entry] = ()
) -> list[Event]:
    asked = [step for step in steps if step.frage]
    if asked:
        wartend = tuple(step.order for step in asked[1:])
        desk = changed(desk, frage=asked[0].frage, gefragt=at, wartend=wartend)
    told = [step for step in steps if not step.frage]
    told += [_undone(step.order, "wartet") for step in asked[1:]]
    told += asked[:1]
    verben = reduce(learnt, steps, desk.verben)
    return [
        DeskChanged(desk=changed(focused(desk, steps, turn), laufend=(), verben=verben)),
        *(OrderAudited(step=step) for step in steps),
        OrdersFinished(outcomes=tuple(map(outcome_of, told)), entries=tuple(entries)),
    ]


def focused(desk: Desk, steps: Sequence[Step], turn: int) -> Desk:
    handled = {s.order.form.agent: Focus(id=id_, turn=turn) for s in steps if (id_ := _handled(s))}
    return changed(desk, fokus=desk.fokus | handled)


def _handled(step: Step) -> UUID | None:
    form, check = step.order.form, step.outcome and step.outcome.kalender
    if step.nachher or step.vorher:
        return (step.nachher or step.vorher)[-1].id
    if check and check.befund in ("ok", "vorhanden"):
        shown = [check.entry] if check.entry else check.andere
        return shown[0].id if len(shown) == 1 else None
    return form.kalender.target_id if form.kalender else form.target_id


def in_focus(desk: Desk, agent: Agent, since: int) -> UUID | None:
    """The agent's last item, if it was handled in that turn or later."""
    focus = desk.fokus.get(agent)
    return focus.id if focus and focus.turn >= since else None


def abandoned(order: Order) -> Step:
    """An order whose question was still to come when the user moved on."""
    return _undone(order, "verfallen")


def _undone(order: Order, grund: str) -> Step:
    form = order.form
    dated = form.kalender and (form.kalender.titel or form.kalender.target)
    was = (
        dated or form.anweisung or form.target or form.name or ", ".join(form.elemente) or form.text
    )
    about = quoted(was) if was else say("allgemein.weiterer")
    return refused(order, grund, say(f"allgemein.{grund}", was=about))
