"""Opening a case on an object, and choosing the one question that a reply asks."""

from typing import get_args

from novaberg_contracts.briefing import Clarification
from novaberg_contracts.conversation import Frage, QuestionKind
from novaberg_contracts.triples import Mention
from novaberg_sachlage.domain.clarifying.scoring import holds_back, is_ready
from novaberg_sachlage.domain.reference.objects import object_for, with_objects
from novaberg_sachlage.domain.situation import Case, Objekt, Pending, Sachlage
from novaberg_sachlage.domain.turn import Turn, change_object

_ORDER: tuple[QuestionKind, ...] = get_args(QuestionKind)


def open_case(lage: Sachlage, mention: Mention, case: Case) -> Sachlage:
    """Hang `case` on the mention's object. Only a necessary case displaces one that matters."""
    objekt = object_for(lage.objekte, mention)
    if objekt is None:
        now = lage.nachrichten
        key = f"fall.{now}.{len(lage.objekte)}"
        new = Objekt(key=key, mention=mention, fall=case, erwaehnt=now, zuletzt_akut=now)
        return with_objects(lage, (*lage.objekte, new))
    old = objekt.fall
    if old and not case.noetig and (old.faellig or old.frage.art == "bestimmung"):
        return lage
    lage = change_object(lage, objekt, fall=case)
    is_outdated = lage.offen is not None and lage.offen.objekt == objekt.key
    return lage.model_copy(update={"offen": None}) if is_outdated else lage


def choose(turn: Turn) -> tuple[Clarification, Pending] | None:
    user, now = turn.agenda.user, turn.lage.nachrichten
    if turn.text is None or (user and user.perception.gefahr):
        return None
    if nachfrage := turn.agenda.ergebnis.nachfrage:
        frage = Clarification(art="rueckfrage", text=nachfrage)
        return frage, Pending(frage=_short(frage), nachricht=now)
    for outcome in turn.agenda.ergebnis.auftraege:
        if outcome.ausgang == "rueckfrage":
            frage = Clarification(art="rueckfrage", text=outcome.text, optionen=outcome.optionen)
            return frage, Pending(frage=_short(frage), nachricht=now)
    due = [(o.key, o.fall) for o in turn.lage.objekte if o.fall and _may_ask(turn, o.fall)]
    if not due:
        return None
    key, case = min(due, key=lambda d: (not d[1].noetig, _ORDER.index(d[1].frage.art)))
    pending = Pending(frage=_short(case.frage), objekt=key, nachricht=now, optional=not case.noetig)
    return case.frage, pending


def asked(lage: Sachlage, pending: Pending) -> Sachlage:
    """The reply has put the question, so the next message may answer it."""
    for objekt in lage.objekte:
        if objekt.key == pending.objekt and objekt.fall:
            lage = change_object(
                lage, objekt, fall=objekt.fall.model_copy(update={"faellig": False})
            )
    last_optional = pending.nachricht if pending.optional else lage.optional_gefragt
    return lage.model_copy(update={"offen": pending, "optional_gefragt": last_optional})


def _may_ask(turn: Turn, case: Case) -> bool:
    if not case.faellig:
        return False
    if holds_back(turn.agenda):
        return case.noetig and case.frage.art != "merkangebot"
    last = turn.lage.optional_gefragt
    has_rested = last is None or turn.lage.nachrichten - last >= turn.tuning.optional_every
    return case.noetig or (has_rested and is_ready(turn))


def _short(frage: Clarification) -> Frage:
    return Frage(art=frage.art, optionen=frage.optionen)
