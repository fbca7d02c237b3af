"""spaCy's German model, cut down to what holds on chat: tags, word ranks and vectors."""

import threading
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from novaberg_models.downloads import parser_folder

UNKNOWN = 1_000_000
"""The rank of a word that the vocabulary lacks."""

# Words are looked up by their hash, so the model's million strings need not be in memory.
_LEFT_OUT = ["parser", "ner", "senter", "morphologizer", "lemmatizer", "attribute_ruler", "strings"]
_loading = threading.Lock()


class GermanModel:
    def __init__(self) -> None:
        import spacy
        from spacy.strings import get_string_id

        self._nlp = spacy.load(parser_folder(), exclude=_LEFT_OUT)
        for label in self._nlp.pipe_labels["tagger"]:
            self._nlp.vocab.strings.add(label)
        self._hash = get_string_id
        self._lock = threading.Lock()
        # Two services read each message, with different names known.
        self._tags = lru_cache(maxsize=64)(self._run_tagger)
        self._vectors = self._nlp.vocab.vectors
        # The vector table lists its words from the most frequent to the rarest.
        keys = np.fromiter(self._vectors.key2row, dtype=np.uint64)
        self._ranks = np.argsort(keys).astype(np.int32)
        self._keys = keys[self._ranks]

    def rank(self, word: str) -> int:
        """How common this exact spelling is, from 0 for the commonest word to `UNKNOWN`."""
        key = self._hash(word)
        if key not in self._vectors.key2row:
            return UNKNOWN
        return int(self._ranks[self._keys.searchsorted(np.uint64(key))])

    def knows(self, word: str) -> bool:
        return self._hash(word) in self._vectors.key2row

    def vector(self, word: str) -> NDArray[np.float32] | None:
        row = self._vectors.key2row.get(self._hash(word))
        if row is None:
            return None
        vector = np.asarray(self._vectors.data[row], dtype=np.float32)
        return vector / np.float32(np.linalg.norm(vector))

    def tag(self, words: Sequence[str]) -> list[str]:
        """The STTS tag of each word."""
        return list(self._tags(tuple(words)))

    def _run_tagger(self, words: tuple[str, ...]) -> list[str]:
        from spacy.tokens import Doc

        # The zone frees the words afterwards; otherwise the vocabulary grows with every message.
        with self._lock, self._nlp.memory_zone():
            tagged = self._nlp(Doc(self._nlp.vocab, words=list(words)))
            return [token.tag_ for token in tagged]


@cache
def _model() -> GermanModel:
    return GermanModel()


def load_parser() -> GermanModel:
    """The process's one model. The first call loads it, which takes a few seconds."""
    with _loading:
        return _model()


class Prototypes:
    """Sorts words into kinds by the examples that their vectors lie nearest to."""

    _NEIGHBOURS = 2

    def __init__(self, examples: Mapping[str, Sequence[str]], floor: float) -> None:
        self._model = load_parser()
        self._floor = floor
        self._examples = {
            kind: np.stack([v for word in words if (v := self._model.vector(word)) is not None])
            for kind, words in examples.items()
        }

    def kind_of(self, word: str) -> str | None:
        vector = self._model.vector(word)
        if vector is None:
            return None
        closeness, kind = max(
            (float(np.sort(examples @ vector)[-self._NEIGHBOURS :].mean()), kind)
            for kind, examples in self._examples.items()
        )
        return kind if closeness >= self._floor else None
