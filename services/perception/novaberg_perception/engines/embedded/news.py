"""From the heads' scores to the kind of news, and to whether it is good or bad."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from novaberg_contracts.emotions import ANLAESSE, OPPOSITE, Group, group_of
from novaberg_perception.engines.embedded.cues import anlass_cues
from novaberg_perception.engines.embedded.heads import Scores

NO_ANLASS = "keiner"
GRAVE = frozenset(
    {"sorge", "trauer", "vermissen", "streit", "schuld", "bedrueckt", "gekraenkt", "schwer"}
)

# A logistic fit on the scores that each training message got when it was left out.
_VOTE, _CUE, _FEELING, _NONE = 8.7, 1.0, 1.1, -0.4
# In a message of a few words, a cue is most of what is said.
_TERSE, _TERSE_CUE = 4, 2.5
# A side is sure at the lower share only if one kind of news carries it, and the feeling agrees.
# Misplaced cheer hurts more than misplaced sympathy.
_SURE, _CARRIES = 0.8, 0.3
_SURE_IF_CARRIED: Mapping[Group, float] = {"negativ": 0.62, "positiv": 0.68, "neutral": 0.62}
# A kind that is this likely, and has its cue, settles the side by itself.
_SPELT_OUT = 0.55
_SURE_KIND, _SURE_IF_CUED, _MOST = 0.6, 0.45, 0.75
# A long message holds side matters that mislead. Below these, its kind was right less than half
# the time, and one cheer in six met bad news. Grief and worry must not be shrugged off even so.
_LONG, _SURE_KIND_IF_LONG, _SURE_CHEER_IF_LONG = 24, 0.75, 0.85
_NEVER_PASSED_OVER = ("trauer", "sorge")
_TIRESOME = frozenset({"laestig", "panne", "unfair", "zaeh", "geld", "misserfolg"})


@dataclass(frozen=True)
class News:
    chances: Mapping[str, float]
    """Of each Anlass, and of none. They add up to 1."""
    cues: frozenset[str]
    felt: Group
    """The side to which the feeling leans."""
    is_long: bool = False

    def share(self, group: Group) -> float:
        return self._of([name for name in self.chances if _group(name) == group])

    @property
    def group(self) -> Group:
        """`neutral` unless it is clearly good or bad."""
        side = self._side
        is_rash = side == "positiv" and self.is_long and self.share(side) < _SURE_CHEER_IF_LONG
        return "neutral" if is_rash else side

    @property
    def _side(self) -> Group:
        side = _group(self._best)
        if self._best in self.cues and self.chances[self._best] >= _SPELT_OUT:
            return side
        is_carried = self.chances[self._best] >= _CARRIES and OPPOSITE.get(side) != self.felt
        if is_carried and self.share(side) >= _SURE_IF_CARRIED[side]:
            return side
        return next((side for side in OPPOSITE if self.share(side) >= _SURE), "neutral")

    @property
    def anlass(self) -> str | None:
        """Bad news of no clear kind may still be clearly grave, or clearly a mere nuisance."""
        best, bad = self._best, self.share("negativ")
        needed = _SURE_IF_CUED if best in self.cues else _SURE_KIND
        if self.is_long and best not in _NEVER_PASSED_OVER:
            needed = _SURE_KIND_IF_LONG
        if self.chances[best] >= needed and _group(best) == self.group:
            return None if best == NO_ANLASS else best
        broad = (("schwer", GRAVE), ("laestig", _TIRESOME))
        fitting = (name for name, kinds in broad if self._of(kinds) >= _MOST * bad)
        return next(fitting, None) if bad >= _SURE else None

    @property
    def _best(self) -> str:
        return max(self.chances, key=self.chances.__getitem__)

    def _of(self, names: Collection[str]) -> float:
        return sum(chance for name, chance in self.chances.items() if name in names)


def news(scores: Scores, words: list[str]) -> News:
    cues, cue = frozenset(anlass_cues(words)), _TERSE_CUE if len(words) <= _TERSE else _CUE
    felt = dict.fromkeys(_SURE_IF_CARRIED, 0.0)
    for emotion, vote in scores.votes("emotion").items():
        felt[group_of(emotion)] += vote

    def evidence(name: str, vote: float) -> float:
        prior = _NONE if name == NO_ANLASS else cue * (name in cues)
        return _VOTE * math.sqrt(max(vote, 0)) + _FEELING * felt[_group(name)] + prior

    odds = {name: math.exp(evidence(name, vote)) for name, vote in scores.votes("anlass").items()}
    total = sum(odds.values())
    chances = {name: odd / total for name, odd in odds.items()}
    return News(chances, cues, max(felt, key=felt.__getitem__), len(words) > _LONG)


def _group(name: str) -> Group:
    return ANLAESSE.get(name, "neutral")
