"""A pair's passages as arrays, so that all of them can be scored at once. It holds no text."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

import numpy as np
from numpy.typing import NDArray

from novaberg_contracts.segments import Named
from novaberg_gedaechtnis.domain.dating import Period
from novaberg_gedaechtnis.domain.search.cards import CardLine, meant
from novaberg_gedaechtnis.domain.search.grams import Hashes, grams_of
from novaberg_gedaechtnis.domain.search.question import Question
from novaberg_german.people import is_role
from novaberg_models.encoder import Vectors

_SATURATION, _LENGTH_WEIGHT, _USUAL_GRAMS = 1.2, 0.5, 45
_GRAMS_A_WORD = 5
_FEWEST_PASSAGES = 150
"""Among a new user's few passages, no word that was said at all would count as rare."""
_VECTOR_SCALE = 400
"""Hardly any component of a unit vector is above 0.3, so this fills a byte."""


@dataclass(frozen=True)
class Indexed:
    id: UUID
    turn: int
    text: str
    people: Sequence[Sequence[str]]
    """The keys of each person."""
    days: tuple[datetime, datetime]
    """When it was said, and when it happened."""
    vector: NDArray[Any]
    is_card: bool = False


class Block:
    """The passages of a run of turns, in order."""

    def __init__(self, rows: Sequence[Indexed], digest: object = None) -> None:
        self.digest = digest
        """Of the rows that it was made from."""
        self.ids = [row.id for row in rows]
        self.turns = np.array([row.turn for row in rows])
        self.days = np.array([[day.timestamp() for day in row.days] for row in rows])
        scaled = np.array([row.vector for row in rows], np.float32) * _VECTOR_SCALE
        self.vectors = scaled.round().clip(-127, 127).astype(np.int8)
        self.grams, self.places = grams_of([row.text for row in rows])
        lengths = np.bincount(self.places, minlength=len(rows)) / _USUAL_GRAMS
        length_factor = 1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * lengths
        self.gain = (_SATURATION + 1) / (1 + _SATURATION * length_factor)
        self.cards = {n: CardLine.of(r.text, r.people) for n, r in enumerate(rows) if r.is_card}
        self.named: dict[str, list[int]] = defaultdict(list)
        self.aliases: dict[str, set[str]] = defaultdict(set)
        for place, row in enumerate(rows):
            for keys in row.people:
                for key in keys:
                    self.named[key].append(place)
                    self.aliases[key].update(other for other in keys if other != key)

    def holders(self, grams: Hashes) -> list[NDArray[np.int32]]:
        """For each gram, the places of the passages that have it."""
        starts, ends = (np.searchsorted(self.grams, grams, side) for side in ("left", "right"))
        return [self.places[start:end] for start, end in zip(starts, ends, strict=True)]


@dataclass(frozen=True)
class Weights:
    """How rare each gram of a question is."""

    grams: Hashes
    rarity: NDArray[np.float64]
    is_known: NDArray[np.bool_]

    def share_in(self, text: str) -> float:
        """How much of the question's weight the text holds."""
        held = np.isin(self.grams, grams_of([text])[0])
        return float(self.rarity[held].sum() / (self.rarity.sum() or 1))

    def rarest_in(self, text: str) -> float:
        """From 0 to 1: how telling the shared words are, however many others were asked."""
        held = np.sort(self.rarity[np.isin(self.grams, grams_of([text])[0])])[-_GRAMS_A_WORD:]
        return float(held.sum() / (_GRAMS_A_WORD * self.rarity.max(initial=1)))


class Index:
    def __init__(self, blocks: Sequence[Block] = ()) -> None:
        self.blocks = list(blocks)
        self.ids = [id_ for block in blocks for id_ in block.ids]
        self.turns = np.concatenate([np.zeros(0, int), *(block.turns for block in blocks)])

    def weights(self, text: str) -> Weights:
        grams = grams_of([text])[0]
        counts = np.sum([list(map(len, block.holders(grams))) for block in self.blocks], axis=0)
        size = max(len(self.ids), _FEWEST_PASSAGES)
        return Weights(grams, np.log1p((size - counts + 0.5) / (counts + 0.5)), counts > 0)

    def by_words(self, weights: Weights) -> Vectors:
        """BM25."""
        scores = []
        for block in self.blocks:
            scores.append(summed := np.zeros(len(block.ids), np.float32))
            for places, rarity in zip(block.holders(weights.grams), weights.rarity, strict=True):
                summed[places] += rarity * block.gain[places]
        return np.concatenate(scores)

    def by_meaning(self, vector: Vectors) -> Vectors:
        cosines = [block.vectors.astype(np.float32) @ vector for block in self.blocks]
        return np.concatenate(cosines) / np.float32(_VECTOR_SCALE)

    def vector(self, place: int) -> Vectors:
        for block in self.blocks:
            if place < len(block.ids):
                break
            place -= len(block.ids)
        vector: Vectors = block.vectors[place] / np.float32(_VECTOR_SCALE)
        return vector

    def by_person(self, keys: Collection[str]) -> NDArray[np.bool_]:
        found = []
        for block in self.blocks:
            found.append(named := np.zeros(len(block.ids), bool))
            named[[place for key in keys for place in block.named.get(key, ())]] = True
        return np.concatenate(found)

    def is_no_person(self, named: Named) -> bool:
        """The tagger may take "Krebs" for a name, which the passages know as a plain word."""
        if not self.blocks or any(map(is_role, named.keys)) or self.by_person(named.keys).any():
            return False
        return bool(self.weights(named.words).is_known.all())

    def may_mean(self, question: Question) -> NDArray[np.bool_]:
        """Any passage, but for most lines of the contacts' cards."""
        lines, start = dict[int, CardLine](), 0
        for block in self.blocks:
            lines |= {start + place: line for place, line in block.cards.items()}
            start += len(block.ids)
        found = np.ones(len(self.ids), bool)
        if lines:
            found[list(lines)] = meant(list(lines.values()), question)
        return found

    def by_time(self, period: Period) -> NDArray[np.bool_]:
        days = np.concatenate([block.days for block in self.blocks])
        inside = (days >= period[0].timestamp()) & (days < period[1].timestamp())
        return np.asarray(inside.any(axis=1))

    def with_aliases(self, keys: Collection[str]) -> set[str]:
        """A role brings its names. A name brings its role, unless others have that role too."""
        # "Mein Kollege Tim" means Tim alone.
        exact = {key for key in keys if not is_role(key) and self._is_one_person(key)} or set(keys)
        others = {other for key in exact for other in self._aliases(key)} | set(keys)
        return exact | set(filter(self._is_one_person, others))

    def _is_one_person(self, key: str) -> bool:
        """Whether all the names that go with this key have been said together."""
        names = {other for other in self._aliases(key) if not is_role(other)}
        return all(names - {name} <= self._aliases(name) for name in names)

    def _aliases(self, key: str) -> set[str]:
        return {other for block in self.blocks for other in block.aliases.get(key, ())}
