"""The sentence encoder: texts in, unit vectors out."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from novaberg_models.network import DIMENSIONS, END, START, Network, Vectors, once, pieces
from novaberg_models.published import GRAPH, encoder_folder

__all__ = ["DIMENSIONS", "Vectors", "encode", "encode_layers", "load_encoder", "token_ids"]

# The model was trained on this many tokens. The rest of a text is not read.
_MAX_TOKENS = 128
_MAX_CHARACTERS = 2000


@once
def load_encoder() -> Network:
    """The process's one encoder, fetched first if need be. Raises DownloadError."""
    folder = encoder_folder()
    return Network(folder / GRAPH, folder)


def encode(texts: Sequence[str]) -> Vectors:
    """One row of unit length for each text. It blocks for some milliseconds a text."""
    rows = [encode_layers(text)[-1] for text in texts]
    return np.array(rows, np.float32).reshape(len(rows), DIMENSIONS)


def encode_layers(text: str) -> Vectors:
    """A unit row for each of the 12 layers. The last keeps the topic, lower ones more manner."""
    return _layers(text[:_MAX_CHARACTERS])


def token_ids(text: str) -> list[int]:
    return [START, *pieces(text)[: _MAX_TOKENS - 2], END]


@lru_cache(maxsize=256)
def _layers(text: str) -> Vectors:
    (means,) = load_encoder().run(token_ids(text))
    unit: Vectors = means / np.linalg.norm(means, axis=1, keepdims=True)
    unit.flags.writeable = False
    return unit
