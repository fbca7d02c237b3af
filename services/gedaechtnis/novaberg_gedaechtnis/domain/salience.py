"""How much an utterance deserves remembering, and for how long."""

from datetime import timedelta
from math import pi, sin, sqrt

from novaberg_gedaechtnis.domain.tuning import Tuning


def curve(raw: float) -> float:
    return sqrt(sin(min(raw, 1) * pi / 2))


def nova_salience(rating: float, user_salience: float, nova_arousal: float) -> float:
    """What she says in a turn that matters to the user matters too."""
    return round(min(1, max(0.9 * user_salience, rating * (1 + 0.3 * nova_arousal))), 6)


def reinforced(salienz_eingang: float, haeufigkeit: int, tuning: Tuning) -> float:
    return round(salienz_eingang + tuning.reinforcement * (haeufigkeit - 1), 6)


def lifetime(raw: float, tuning: Tuning) -> timedelta:
    if raw >= tuning.salienz_high:
        return timedelta(days=tuning.ttl_high_days)
    return timedelta(
        days=tuning.ttl_mid_days if raw >= tuning.salienz_mid else tuning.ttl_minimum_days
    )
