"""Embeddings as they travel in events and in statements."""

import base64
from collections.abc import Callable

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray
from pgvector.sqlalchemy import HALFVEC
from pydantic_core import to_json

Vector = NDArray[np.float32]


class Embedding(HALFVEC):
    """pgvector's text is a JSON array, which pydantic writes many times faster than it does."""

    cache_ok = True

    def bind_processor(self, dialect: sa.Dialect) -> Callable[..., str]:
        return lambda vector: to_json(vector.tolist()).decode()


def packed(vector: Vector) -> str:
    return base64.b64encode(vector.astype("<f2").tobytes()).decode()


def unpacked(text: str) -> Vector:
    return np.frombuffer(base64.b64decode(text), "<f2").astype(np.float32)
