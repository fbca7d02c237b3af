"""The mood diary: how days, weeks and months felt."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import fmean
from typing import Literal

from novaberg_contracts import Value
from novaberg_contracts.emotions import EMOTIONS, canonical_emotion

Einheit = Literal["tag", "woche", "monat"]

_SIGNS = {"positiv": 1, "negativ": -1}


@dataclass(frozen=True)
class Felt:
    """One message."""

    day: date
    """Where the user was when they wrote it."""
    emotion: str
    arousal: float


class Period(Value):
    von: date
    bis: date
    nachrichten: int = 0
    gut: int = 0
    schwer: int = 0
    stimmung: float | None = None
    """From -1 to 1: the mean of its days. None if no message was pleasant or burdened."""
    emotion: str | None = None
    """The weightiest on the side to which `stimmung` leans."""


def as_corrected(emotion: str, arousal: float, corrected: str | None) -> tuple[str, float]:
    """The strength of a wrong reading says nothing, so the canon's usual one stands in."""
    emotion = canonical_emotion(emotion)
    if corrected is None or corrected == emotion:
        return emotion, arousal
    return corrected, EMOTIONS[corrected].arousal


def spans(einheit: Einheit, until: date, count: int) -> list[tuple[date, date]]:
    """The first and last day of each, oldest first. The last one holds `until`."""
    found = []
    for _ in range(count):
        found.append(_around(einheit, until))
        until = found[-1][0] - timedelta(days=1)
    return found[::-1]


def period(first: date, last: date, messages: Iterable[Felt]) -> Period:
    """Each day counts once, however much was said on it. Neutral messages do not count."""
    said = [each for each in messages if first <= each.day <= last]
    felt = [each for each in said if _sign(each)]
    days: dict[date, list[float]] = defaultdict(list)
    for each in felt:
        days[each.day].append(_sign(each) * each.arousal)
    stimmung = round(fmean(map(fmean, days.values())), 3) if days else None
    return Period(
        von=first,
        bis=last,
        nachrichten=len(said),
        gut=sum(_sign(each) > 0 for each in felt),
        schwer=sum(_sign(each) < 0 for each in felt),
        stimmung=stimmung,
        emotion=_weightiest([each for each in felt if _sign(each) * (stimmung or 0) >= 0]),
    )


def _around(einheit: Einheit, day: date) -> tuple[date, date]:
    if einheit == "tag":
        return day, day
    if einheit == "woche":
        monday = day - timedelta(days=day.weekday())
        return monday, monday + timedelta(days=6)
    first = day.replace(day=1)
    return first, (first + timedelta(days=31)).replace(day=1) - timedelta(days=1)


def _sign(felt: Felt) -> int:
    return _SIGNS.get(EMOTIONS[felt.emotion].group, 0)


def _weightiest(messages: Sequence[Felt]) -> str | None:
    weights: dict[str, float] = defaultdict(float)
    for each in messages:
        weights[each.emotion] += each.arousal
    return max(weights, key=weights.__getitem__, default=None)
