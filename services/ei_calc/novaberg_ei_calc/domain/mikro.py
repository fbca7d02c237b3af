"""EI-MIKRO: the few instructions that say what this reply should do."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files

from novaberg_contracts.perception import Perception
from novaberg_ei_calc.domain.tuning import Tuning

_WORDING = tomllib.loads(files(__package__).joinpath("mikro.toml").read_text("utf-8"))
_LINES: dict[str, str] = _WORDING["lines"]
_KRISE = ("absturz", "spirale")


@dataclass(frozen=True)
class Mikro:
    bloecke: tuple[str, ...]
    lines: tuple[str, ...]
    max_saetze: int


def mikro(perception: Perception, vektor: str, user_turns: int, tuning: Tuning) -> Mikro:
    """The blocks that apply, in prompt order. `user_turns` includes the running turn."""
    arousal = perception.arousal
    laenge = _laenge(arousal, tuning)
    came_a_way = user_turns >= tuning.mikro_rueckblick_turns and vektor in (*_KRISE, "erholung")
    candidates = (
        laenge,
        "energie" if arousal >= tuning.mikro_high else None,
        f"haltung_{vektor}",
        _intention(perception, tuning),
        "anti_therapeut" if vektor in _KRISE and arousal >= tuning.mikro_krise else None,
        "rueckblick" if came_a_way else None,
        f"beziehung_{perception.beziehungs_dynamik}",
    )
    # A plateau and a neutral or unknown dynamic have no line.
    bloecke = tuple(block for block in candidates if block and block in _LINES)
    return Mikro(bloecke, tuple(_LINES[block] for block in bloecke), _WORDING["max_saetze"][laenge])


def _laenge(arousal: float, tuning: Tuning) -> str:
    if arousal > tuning.mikro_high:
        return "laenge_wach"
    return "laenge_normal" if arousal >= tuning.mikro_low else "laenge_knapp"


def _intention(perception: Perception, tuning: Tuning) -> str | None:
    arousal, intentionen = perception.arousal, perception.intentionen
    if "hilferuf" in intentionen:
        return "intention_halt" if arousal >= tuning.mikro_hilferuf else "intention_dasein"
    if "emotionaler_ausdruck" in intentionen and arousal >= tuning.mikro_high:
        return "intention_luft"
    return None
