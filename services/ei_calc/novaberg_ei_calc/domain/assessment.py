"""The formulas in the order of a turn: the user's message, then Nova's reply."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from novaberg_contracts.ei_calc import (
    Assessed,
    NovaState,
    Raum,
    ReplyAssessed,
    UserState,
    UsualStyles,
)
from novaberg_contracts.emotions import canonical_emotion
from novaberg_contracts.gedaechtnis import Profiles
from novaberg_contracts.perception import Perceived, Perception, Segmented
from novaberg_ei_calc.domain.arithmetic import clamp
from novaberg_ei_calc.domain.empathie import empathie, mood
from novaberg_ei_calc.domain.gate import Gated, gate
from novaberg_ei_calc.domain.mikro import mikro
from novaberg_ei_calc.domain.raum import move, ziel
from novaberg_ei_calc.domain.state import AwaitingReply, PairState
from novaberg_ei_calc.domain.stil import profile_style, score, stil
from novaberg_ei_calc.domain.tuning import Tuning
from novaberg_ei_calc.domain.turns import Feeling, Rolle, Turn
from novaberg_ei_calc.domain.vektor import vektor
from novaberg_ei_calc.domain.verlauf import verlauf


class _Manner(NamedTuple):
    perception: Perception
    stil: str
    gated: Gated


def assess(state: PairState, heard: Perceived, at: datetime, tuning: Tuning) -> Assessed:
    """How the user feels and how Nova feels, before she replies."""
    turns = state.session.at(at)
    if heard.perception is None:
        raum = move(state.raum, state.own_ziel or state.raum, 1.0, tuning)
        return Assessed(text=heard.text, user=None, nova=_nova(turns, None, raum, tuning))

    scores = score(heard.text or "")
    manner = _manner(heard.perception, [*_scores(turns, "user"), scores], state.usual.user, tuning)
    raum = move(state.raum, ziel(manner.perception), heard.character.faktor, tuning)
    return Assessed(
        text=heard.text,
        user=_user(turns, manner, tuning),
        nova=_nova(turns, manner.perception, raum, tuning),
        stil_scores=scores,
    )


def assess_reply(
    state: PairState, said: Segmented, turn: int, at: datetime, tuning: Tuning
) -> ReplyAssessed:
    """Nova's own words, through the same style rules and gate as the user's."""
    turns = state.session.at(at)
    before = state.awaiting
    if before is None or before.turn != turn:
        # The message was never assessed, and the turn went on without that.
        before = AwaitingReply(turn=turn, user=None, nova=_nova(turns, None, state.raum, tuning))

    perception, nova, scores = None, before.nova, score(said.reply)
    if said.perception:
        scored = [*_scores(turns, "assistant"), scores]
        perception, regel_stil, gated = _manner(said.perception, scored, state.usual.nova, tuning)
        nova = nova.model_copy(
            update={"stil": regel_stil, "ei_arousal": gated.ei_arousal, "gemeldet": gated.gemeldet}
        )
    return ReplyAssessed(
        text=said.text,
        reply=said.reply,
        perception=perception,
        user=before.user,
        nova=nova,
        segments=said.segments,
        stil_scores=scores,
    )


def usual_styles(user: Profiles, nova: Profiles) -> UsualStyles:
    return UsualStyles(
        user=profile_style(f"{user.intentions_profil} {user.kern}"),
        nova=profile_style(f"{nova.intentions_profil} {nova.kern}"),
    )


def _scores(turns: Sequence[Turn], rolle: Rolle) -> list[dict[str, int] | None]:
    return [turn.stil_scores for turn in turns if turn.rolle == rolle]


def _manner(
    perception: Perception, scored: list[dict[str, int] | None], usual: str | None, tuning: Tuning
) -> _Manner:
    canonical = perception.model_copy(
        update={
            "emotion": canonical_emotion(perception.emotion),
            "arousal": clamp(perception.arousal),
        }
    )
    regel_stil = stil(scored, usual, tuning).stil
    gated = gate(canonical, regel_stil, tuning)
    corrected = {"modus": gated.modus, "sprach_stil": gated.sprach_stil}
    return _Manner(canonical.model_copy(update=corrected), regel_stil, gated)


def _user(turns: Sequence[Turn], manner: _Manner, tuning: Tuning) -> UserState:
    perception = manner.perception
    now = Feeling(emotion=perception.emotion, arousal=perception.arousal)
    direction = vektor(turns, "user", now, tuning).vektor
    user_turns = 1 + sum(turn.rolle == "user" for turn in turns)
    instruction = mikro(perception, direction, user_turns, tuning)
    return UserState(
        perception=perception,
        verlauf=verlauf(turns, "user", now, tuning),
        vektor=direction,
        stil=manner.stil,
        ei_arousal=manner.gated.ei_arousal,
        gemeldet=manner.gated.gemeldet,
        mikro=instruction.lines,
        mikro_bloecke=instruction.bloecke,
        max_saetze=instruction.max_saetze,
    )


def _nova(turns: Sequence[Turn], user: Perception | None, raum: Raum, tuning: Tuning) -> NovaState:
    own = verlauf(turns, "assistant", None, tuning)
    felt = empathie(own, user.emotion, user.arousal, tuning) if user else mood(own)
    return NovaState(
        emotion=felt.emotion,
        arousal=felt.arousal,
        konflikt=felt.konflikt,
        verlauf=felt.verlauf,
        vektor=vektor(turns, "assistant", None, tuning).vektor,
        raum=raum,
    )
