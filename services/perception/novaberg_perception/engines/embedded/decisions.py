"""From the heads' scores to labels."""

from collections import defaultdict

from novaberg_contracts.emotions import EMOTIONS
from novaberg_perception.engines.embedded.heads import Scores

# Well under one half: a missed danger costs more than a needless help line.
DANGER_THRESHOLD = 0.4
_FURTHER_INTENTION = 0.2


def emotion(scores: Scores) -> str:
    """The sector is chosen first, so that its two emotions do not split its vote."""
    chances = scores.chances("emotion")
    sectors: dict[int | None, float] = defaultdict(float)
    for label, chance in chances.items():
        sectors[EMOTIONS[label].sector] += chance
    sector = max(sectors, key=sectors.__getitem__)
    return next(label for label in chances if EMOTIONS[label].sector == sector)


def intentionen(scores: Scores) -> tuple[str, ...]:
    primary, *others = (chances := scores.chances("intentionen"))
    return (primary, *(label for label in others[:2] if chances[label] >= _FURTHER_INTENTION))


def gefahr(scores: Scores) -> bool:
    return scores.chances("gefahr")["ja"] >= DANGER_THRESHOLD
