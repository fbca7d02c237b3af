"""The Raum: how deep and how close Nova talks. It follows the labels one step a turn."""

from novaberg_contracts.ei_calc import Raum
from novaberg_contracts.perception import Perception
from novaberg_ei_calc.domain.arithmetic import clamp, half_up
from novaberg_ei_calc.domain.tuning import Tuning

_TIEFE = {
    "philosophischer_austausch": 0.9,
    "fachgespraech": 0.8,
    "emotional": 0.7,
    "lernmodus": 0.7,
    "arbeitsmodus": 0.6,
    "beratend": 0.6,
    "kreativ": 0.5,
    "spielerisch": 0.4,
    "berichtend": 0.4,
    "alltag": 0.3,
}
_NAEHE_BY_DYNAMIK = {
    "vertrauen": 1.0,
    "dankbar": 0.8,
    "hilfesuchend": 0.6,
    "neutral": 0.5,
    "angriff": 0.3,
    "distanz": 0.2,
}
_NAEHE_BY_STIL = {
    "locker": 0.9,
    "jugendlich": 0.85,
    "emotional": 0.7,
    "neutral": 0.5,
    "fachlich": 0.4,
    "formell": 0.2,
}


def ziel(labels: Perception) -> Raum:
    """Where these labels draw the Raum. An unknown label counts as the everyday one."""
    by_dynamik = _NAEHE_BY_DYNAMIK.get(labels.beziehungs_dynamik, _NAEHE_BY_DYNAMIK["neutral"])
    by_stil = _NAEHE_BY_STIL.get(labels.sprach_stil, _NAEHE_BY_STIL["neutral"])
    return Raum(
        tiefe=_TIEFE.get(labels.modus, _TIEFE["alltag"]),
        naehe=half_up((by_dynamik + by_stil) / 2, 2),
    )


def move(raum: Raum, towards: Raum, faktor: float, tuning: Tuning) -> Raum:
    """One step on each axis. `faktor` is the character's willingness to follow."""
    return Raum(
        tiefe=_step(raum.tiefe, towards.tiefe, faktor, tuning),
        naehe=_step(raum.naehe, towards.naehe, faktor, tuning),
    )


def _step(value: float, target: float, faktor: float, tuning: Tuning) -> float:
    pull = tuning.raum_pull_up if target > value else tuning.raum_pull_down
    moved = half_up(value + clamp(pull * faktor) * (target - value), 2)
    # Rounded steps would stall just short of the target.
    return target if half_up(abs(target - moved), 2) < tuning.raum_arrival else moved
