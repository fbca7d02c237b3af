"""All that the service keeps of a pair, and how its events change that."""

from datetime import datetime, timedelta

from pydantic import AwareDatetime

from novaberg_contracts.base import Value
from novaberg_contracts.ei_calc import (
    Assessed,
    NovaState,
    Raum,
    ReplyAssessed,
    UserState,
    UsualStyles,
    UsualStylesChanged,
)
from novaberg_contracts.envelope import Envelope
from novaberg_contracts.perception import Perception
from novaberg_ei_calc.domain.raum import ziel
from novaberg_ei_calc.domain.turns import Rolle, Turn

# Not tunable: the state must follow from the events alone.
SESSION_SILENCE = timedelta(hours=4)
SESSION_TURNS = 25


class Session(Value):
    turns: tuple[Turn, ...] = ()
    written: AwareDatetime | None = None

    def at(self, now: datetime) -> tuple[Turn, ...]:
        """The turns that still count: none after a long silence."""
        if self.written is None or abs(now - self.written) >= SESSION_SILENCE:
            return ()
        return self.turns

    def plus(self, turn: Turn, now: datetime) -> "Session":
        return Session(turns=(*self.at(now), turn)[-SESSION_TURNS:], written=now)


class AwaitingReply(Value):
    turn: int
    user: UserState | None
    nova: NovaState


class PairState(Value):
    session: Session = Session()
    raum: Raum = Raum()
    own_ziel: Raum | None = None
    """Where her last reply pointed, which the Raum follows when she speaks first."""
    usual: UsualStyles = UsualStyles()
    awaiting: AwaitingReply | None = None


def evolve(state: PairState, envelope: Envelope) -> PairState:
    match envelope.data:
        case Assessed() as assessed:
            return with_assessment(state, assessed, envelope.turn, envelope.at)
        case ReplyAssessed() as reply:
            return with_reply(state, reply, envelope.at)
        case UsualStylesChanged(styles=styles):
            return state.model_copy(update={"usual": styles})
    return state


def with_assessment(state: PairState, event: Assessed, turn: int, at: datetime) -> PairState:
    awaiting = AwaitingReply(turn=turn, user=event.user, nova=event.nova)
    if event.user is None:
        # She may yet stay silent, and then this turn leaves no mark.
        return state.model_copy(update={"awaiting": awaiting})
    spoken = _turn("user", event.user.perception, event.stil_scores)
    session = state.session.plus(spoken, at)
    return state.model_copy(
        update={"awaiting": awaiting, "session": session, "raum": event.nova.raum}
    )


def with_reply(state: PairState, event: ReplyAssessed, at: datetime) -> PairState:
    if event.perception is None:
        return state.model_copy(update={"awaiting": None})
    spoken = _turn("assistant", event.perception, event.stil_scores)
    return PairState(
        session=state.session.plus(spoken, at),
        raum=event.nova.raum,
        own_ziel=ziel(event.perception),
        usual=state.usual,
    )


def _turn(rolle: Rolle, perception: Perception, stil_scores: dict[str, int] | None) -> Turn:
    return Turn(
        rolle=rolle, emotion=perception.emotion, arousal=perception.arousal, stil_scores=stil_scores
    )
