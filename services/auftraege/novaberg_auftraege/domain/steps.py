"""The ways in which an order can end its turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar
from uuid import UUID

from novaberg_auftraege.domain.state import Step
from novaberg_auftraege.domain.tuning import Tuning
from novaberg_auftraege.domain.wording import lines, say
from novaberg_contracts.auftraege import Item, Option, Order, Outcome, Rueckfrage
from novaberg_contracts.base import Value
from novaberg_german.questioning import allows_questions

ValueT = TypeVar("ValueT", bound=Value)


@dataclass(frozen=True)
class Occasion:
    at: datetime
    turn: int
    new_id: UUID
    tuning: Tuning


def changed(value: ValueT, **changes: Any) -> ValueT:
    return value.model_copy(update=changes)


def with_form(order: Order, **changes: Any) -> Order:
    return changed(order, form=changed(order.form, **changes))


def next_version(item: Item, **changes: Any) -> Item:
    return changed(item, version=item.version + 1, **changes)


def needs_confirmation(order: Order) -> bool:
    form = order.form
    # To ask whether she should stop asking would be one question too many.
    is_hushed = (form.agent, form.action) == ("direktiven", "create") and (
        allows_questions(form.anweisung or "") is False
    )
    always = form.agent in ("direktiven", "charakter") and not is_hushed
    return not order.bestaetigt and (always or order.konfidenz != "hoch")


def done(
    order: Order, text: str, vorher: Sequence[Item] = (), nachher: Sequence[Item] = (), **shown: Any
) -> Step:
    """`nachher` is what has to be written before the outcome may be told."""
    shown = {"geaendert": bool(nachher), **shown}
    step = _ended(order, ausgang="abgeschlossen", text=text, **shown)
    return changed(step, vorher=tuple(vorher), nachher=tuple(nachher))


def refused(order: Order, grund: str, text: str, **shown: Any) -> Step:
    if order.beilaeufig and grund == "kein_ziel":
        grund, text, shown = "kein_auftrag", "", {}
    return _ended(order, ausgang="abgelehnt", grund=grund, text=text, **shown)


def failed(order: Order, grund: str, wording: str = "fehler") -> Step:
    return _ended(order, ausgang="fehler", grund=grund, text=say(f"allgemein.{wording}"))


def asking(
    order: Order, grund: str, text: str, optionen: Sequence[Option] = (), **answers: Any
) -> Step:
    text = lines(text, (f"{n}. {option.label}" for n, option in enumerate(optionen, start=1)))
    frage = Rueckfrage(order=order, grund=grund, text=text, optionen=tuple(optionen), **answers)
    return Step(order=order, frage=frage)


def outcome_of(step: Step) -> Outcome:
    if step.outcome:
        return step.outcome
    assert step.frage is not None, "a step that awaits the calendar has no outcome yet"
    form = step.frage.ja or step.order.form
    return Outcome(
        target_id=(form.kalender or form).target_id,
        agent=step.order.form.agent,
        action=step.order.form.action,
        ausgang="rueckfrage",
        grund=step.frage.grund,
        text=step.frage.text,
        optionen=tuple(option.label for option in step.frage.optionen),
    )


def awaits_calendar(step: Step) -> bool:
    return step.outcome is None and step.frage is None


def _ended(order: Order, **fields: Any) -> Step:
    outcome = Outcome(agent=order.form.agent, action=order.form.action, **fields)
    return Step(order=order, outcome=outcome)
