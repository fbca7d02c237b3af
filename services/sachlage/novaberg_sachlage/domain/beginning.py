"""Opening a turn: what the reader is shown, and what its reading starts from."""

from collections.abc import Sequence
from datetime import datetime

from novaberg_contracts.derivation import Derivation, DerivationRequest, Question
from novaberg_contracts.ei_calc import Assessed, NovaState, UserState
from novaberg_contracts.fakten import KnownName
from novaberg_contracts.gateway import Edit, TurnAdmitted
from novaberg_contracts.perception import Perception
from novaberg_sachlage.domain.expiry import cool
from novaberg_sachlage.domain.reference.mentions import USER
from novaberg_sachlage.domain.situation import Agenda, Closing, Sachlage
from novaberg_sachlage.domain.tuning import Tuning
from novaberg_sachlage.domain.turn import Turn
from novaberg_sachlage.domain.writing.orders import plan_edit


def request_for(
    text: str, eingang: TurnAdmitted, lage: Sachlage, namen: Sequence[KnownName], at: datetime
) -> DerivationRequest:
    request = DerivationRequest(
        text=text, at=at, zone=eingang.zone, character=eingang.character.name, namen=tuple(namen)
    )
    if eingang.text is None:
        return request
    conversation = {
        "exchanges": eingang.exchanges,
        "objekte": tuple(o.mention for o in lage.objekte if not o.mention.selbst),
        "tripel": tuple(said.tripel for said in lage.gesagt),
        "fragen": lage.fragen,
        "frage": lage.offen.frage if lage.offen else None,
        "rollenspiel": lage.rollenspiel,
        "agent": lage.agent,
    }
    return request.model_copy(update=conversation)


def begin(
    lage: Sachlage,
    eingang: TurnAdmitted,
    derivation: Derivation | None,
    assessed: Assessed | None,
    number: int,
    at: datetime,
    tuning: Tuning,
) -> Turn:
    user = assessed.user if assessed else None
    if derivation and derivation.gefahr:
        user = user or UserState(perception=Perception())
        felt = user.perception.model_copy(update={"gefahr": True})
        user = user.model_copy(update={"perception": felt})
    agenda = Agenda(
        eingang=eingang,
        derivation=derivation or Derivation(),
        user=user,
        nova=assessed.nova if assessed else NovaState(),
        zuletzt=lage.zuletzt,
        failed=() if assessed else ("ei_calc",),
    )
    closing = Closing(turn=number, phase="vorbereitung", art=eingang.input.art, zone=eingang.zone)
    turn = Turn(number, at, lage, agenda, tuning)
    turn = turn.with_lage(closing=closing, ausgefallen=derivation is None)
    if isinstance(eingang.input, Edit):
        return plan_edit(turn, eingang.input)
    if eingang.text is None:
        return turn
    turn = turn.with_lage(nachrichten=lage.nachrichten + 1, zuletzt=at)
    if derivation is None:
        return turn.without("sachlage")
    fragen = tuple(_completed(frage, lage.fragen) for frage in derivation.fragen)
    return turn.with_derivation(fragen=fragen).with_lage(
        thema=derivation.thema or lage.thema,
        rollenspiel=derivation.rollenspiel,
        objekte=tuple(map(cool, lage.objekte)),
    )


def _completed(frage: Question, earlier: Sequence[Question]) -> Question:
    """A question that names nobody is about the user, unless it continues one: "Und wann?"."""
    if frage.subjekt or frage.objekt or frage.art in ("rueckwaerts", "erinnerung", "herkunft"):
        return frage
    if frage.art == "wann" and (frage.ereignis or frage.stichwort):
        return frage
    if frage.art == "wann" and earlier:
        return earlier[-1].model_copy(update={"art": "wann", "text": frage.text})
    return frage.model_copy(update={"subjekt": USER})
