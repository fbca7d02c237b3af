"""What has lapsed by the time a turn begins."""

from datetime import datetime

from novaberg_sachlage.domain.situation import Objekt, Sachlage
from novaberg_sachlage.domain.tuning import Tuning


def is_after_pause(zuletzt: datetime | None, at: datetime, tuning: Tuning) -> bool:
    return zuletzt is not None and abs(at - zuletzt) >= tuning.lifetime


def expire(lage: Sachlage, at: datetime, tuning: Tuning) -> Sachlage:
    if is_after_pause(lage.zuletzt, at, tuning):
        # Only an agent's question outlasts this, so that the agent can say the answer is too late.
        offen = lage.offen if lage.offen and lage.offen.objekt is None else None
        lage = Sachlage(
            offen=offen,
            nachrichten=lage.nachrichten,
            zuletzt=lage.zuletzt,
            verschieden=lage.verschieden,
            gratuliert=lage.gratuliert,
            undos=lage.undos,
            closing=lage.closing,
            notices=lage.notices,
        )
    objekte = tuple(
        o for o in lage.objekte if lage.nachrichten - o.erwaehnt < tuning.object_lifetime
    )
    lage = lage.model_copy(update={"objekte": objekte})
    return lage if _is_still_open(lage, tuning) else lage.model_copy(update={"offen": None})


def _is_still_open(lage: Sachlage, tuning: Tuning) -> bool:
    """After a change of subject, only a choice among options can still be answered."""
    offen = lage.offen
    if offen is None:
        return False
    if offen.objekt and not any(o.key == offen.objekt and o.fall for o in lage.objekte):
        return False
    age = lage.nachrichten - offen.nachricht
    return age == 0 or (bool(offen.frage.optionen) and age < tuning.object_lifetime)


def cool(objekt: Objekt) -> Objekt:
    """The object as a new message finds it: not acute, with nothing open or merely optional."""
    fall = objekt.fall
    if fall and fall.faellig and not fall.noetig:
        fall = None
    known = tuple(p for p in objekt.eigenschaften if p.zustand == "genannt")
    return objekt.model_copy(update={"akut": False, "eigenschaften": known, "fall": fall})


def waiting(lage: Sachlage) -> int:
    """How many candidates wait for an answer."""
    return sum(len(o.fall.kandidaten) for o in lage.objekte if o.fall)
