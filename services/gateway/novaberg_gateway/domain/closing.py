"""Stores a turn's one reply, and ends the turn."""

import tomllib
from collections.abc import Mapping
from datetime import datetime, timedelta
from importlib.resources import files

from novaberg_contracts.ei_calc import UserState
from novaberg_contracts.gateway import Replied, TurnSettled
from novaberg_contracts.responder import Reply, ReplyComposed
from novaberg_gateway.domain.queue import OpenTurn, Queue
from novaberg_gateway.domain.tuning import Tuning

_WORDING: dict[str, str] = tomllib.loads((files(__package__) / "wording.toml").read_text("utf-8"))
NO_REPLY, WITHHELD, FINAL = _WORDING["no_reply"], _WORDING["withheld"], _WORDING["final"]
TEST_PUSH = _WORDING["test_push"]


def store_reply(turn: OpenTurn, composed: ReplyComposed | None) -> Replied:
    if composed is None:
        fixed = Reply(text=(turn.notice or "") if turn.text is None else NO_REPLY)
        return Replied(
            text=turn.text,
            zone=turn.zone,
            character=turn.character,
            reply=fixed,
            failed=("responder",),
            cleaned=turn.cleaned,
        )
    return Replied(
        text=turn.text,
        zone=turn.zone,
        character=turn.character,
        reply=_with_notice(composed.reply, turn.notice),
        user=without_topic(composed.user) if turn.cleaned else composed.user,
        nova=composed.nova,
        recalled=composed.recalled,
        failed=composed.failed,
        cleaned=turn.cleaned,
    )


def _with_notice(reply: Reply, notice: str | None) -> Reply:
    return reply.model_copy(update={"text": f"{notice} {reply.text}".strip()}) if notice else reply


def without_topic(user: UserState | None) -> UserState | None:
    if user is None:
        return None
    return user.model_copy(update={"perception": user.perception.without_topic()})


def settle(
    queue: Queue,
    turn: OpenTurn,
    next_due: Mapping[str, datetime | None],
    failed: tuple[str, ...],
    at: datetime,
    tuning: Tuning,
) -> TurnSettled:
    """A service that did not close keeps the due time that it last gave."""
    due = {**queue.next_due, **next_due}
    wake_at = min(filter(None, due.values()), default=None)
    retry = at + timedelta(seconds=tuning.wake_retry_seconds)
    if wake_at and turn.art == "tick" and wake_at <= at:
        # The tick did not do its work. Waking again at once would spin.
        wake_at = retry
    failed = tuple(dict.fromkeys((*turn.failed, *failed)))
    if "timeline" not in next_due or (failed and turn.art != "tick"):
        # An entry may have been written whose reminder the calendar has not announced.
        wake_at = min(wake_at or retry, retry)
    return TurnSettled(
        failed=failed,
        next_due=due,
        wake_at=None if queue.scripted else wake_at,
    )
