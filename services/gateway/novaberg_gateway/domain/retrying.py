"""What a dead letter means for its user, and what a retry of it does."""

import re
import tomllib
from dataclasses import dataclass
from datetime import datetime
from importlib.resources import files
from typing import Literal
from zoneinfo import ZoneInfo

from novaberg_contracts import Value
from novaberg_contracts.forgetting import Forgotten
from novaberg_contracts.mesh import DeadLetter

_WORDING = tomllib.loads((files(__package__) / "retrying.toml").read_text("utf-8"))
_OF_THE_DATABASE = re.compile(r"\w*(Violation|Integrity|DBAPI|Postgres|RaiseError|WriteFailed)")

Outcome = Literal["made_up", "told", "dropped"]


class Kind(Value):
    lost: str
    make_up: bool = False
    done: str | None = None
    sorry: str | None = None


KIND_OF: dict[str, str] = _WORDING["kind_of"]
KINDS = {name: Kind.model_validate(kind) for name, kind in _WORDING["kinds"].items()}


@dataclass(frozen=True)
class FailedTurn:
    user: str
    character: str
    art: str
    at: datetime
    zone: str
    withheld: bool


class Judged(DeadLetter):
    """Its sentences are German, for the operator's page."""

    service: str
    user: str | None
    character: str | None
    lost: str
    """What did not happen."""
    why: str
    retry: Literal["make_up", "tell"] | None
    """`make_up` falls back on telling the user. Null if there is nothing to retry."""
    retry_does: str | None
    discard_does: str
    refusal: str | None
    """Why there is nothing to retry."""


@dataclass(frozen=True)
class Case:
    service: str
    letter: DeadLetter
    turn: FailedTurn | None
    """None if the event is unreadable, or its turn unknown."""

    @property
    def kind(self) -> Kind:
        if (event := self.letter.type) is None:
            return KINDS["unreadable"]
        keys = (f"{self.service} {event}", event, self.service)
        return KINDS[next((KIND_OF[key] for key in keys if key in KIND_OF), "other")]

    @property
    def is_forgetting(self) -> bool:
        """Whatever was forgotten since, this must still be."""
        return self.letter.type == Forgotten.event_type

    @property
    def refusal(self) -> str | None:
        if self.turn and self.turn.withheld and not self.is_forgetting:
            return _say("refusal", "forgotten")
        is_of_use = self.turn and (self.kind.make_up or self.notice(made_up=False))
        return None if is_of_use else _say("refusal", "nothing")

    def notice(self, *, made_up: bool) -> str | None:
        """What she tells the user. A wake-up is nothing that they did."""
        turn, sentence = self.turn, self.kind.done if made_up else self.kind.sorry
        if not (turn and sentence and turn.art in _WORDING["von"]):
            return None
        return sentence.format(
            von=_say("von", turn.art, at=turn.at.astimezone(ZoneInfo(turn.zone)))
        )

    def result(self, outcome: Outcome) -> str:
        return _say("result", outcome, user=self.turn and self.turn.user)

    def judged(self) -> Judged:
        user, refusal, make_up = self.turn and self.turn.user, self.refusal, self.kind.make_up
        tells = self.notice(made_up=False) is not None
        does = "make_up_or_tell" if make_up and tells else "make_up" if make_up else "tell"
        why = "database" if _OF_THE_DATABASE.match(self.letter.error) else "other"
        return Judged(
            **dict(self.letter),
            service=self.service,
            user=self.turn.user if self.turn else None,
            character=self.turn.character if self.turn else None,
            lost=self.kind.lost,
            why=_say("why", why if self.letter.type else "unreadable"),
            retry=None if refusal else "make_up" if make_up else "tell",
            retry_does=None if refusal else _say("retry_does", does, user=user),
            discard_does=_say("discard_does", "any"),
            refusal=refusal,
        )


def failed_again(error: str | None) -> str:
    return _say("result", "failed", error=error)


def _say(table: str, key: str, **values: object) -> str:
    return str(_WORDING[table][key].format(**values))
