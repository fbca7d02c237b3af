"""Embeddings as they travel in events and in statements."""

import base64
from collections.abc import Callable

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray
from pgvector.sqlalchemy import HALFVEC
from pydantic_core import to_json

from novaberg_models.encoder import DIMENSIONS

Vector = NDArray[np.float32]


class Embedding(HALFVEC):
    """pgvector's text is a JSON array, which pydantic writes many times faster than it does."""

    cache_ok = True

    def bind_processor(self, dialect: sa.Dialect) -> Callable[..., str]:
        return lambda vector: to_json(vector.tolist()).decode()


def packed(vector: Vector) -> str:
    """A signed byte for each number. Only the direction counts, so no scale is kept."""
    steps = np.rint(vector * (127 / np.abs(vector).max()))
    return base64.b64encode(steps.astype(np.int8).tobytes()).decode()


def unpacked(text: str) -> Vector:
    raw = base64.b64decode(text)
    if len(raw) != DIMENSIONS:
        return np.frombuffer(raw, "<f2").astype(np.float32)
    # The sum is one of integers, so that every machine rebuilds the same row.
    steps = np.frombuffer(raw, np.int8).astype(np.int64)
    unit: Vector = (steps / np.sqrt((steps * steps).sum())).astype(np.float32)
    return unit
