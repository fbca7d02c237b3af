"""Embeddings as they travel in events and in statements."""

import base64
from collections.abc import Callable
from typing import Any

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray
from pgvector.sqlalchemy import HALFVEC

Vector = NDArray[np.float32]


class Embedding(HALFVEC):
    """Is sent as an array of numbers, as writing and parsing them as text takes longer."""

    cache_ok = True

    def bind_processor(self, dialect: sa.Dialect) -> Callable[..., Any]:
        return np.ndarray.tolist

    def bind_expression(self, bindvalue: sa.BindParameter[Any]) -> sa.ColumnElement[Any]:
        return sa.cast(sa.cast(bindvalue, sa.ARRAY(sa.REAL)), HALFVEC)


def packed(vector: Vector) -> str:
    return base64.b64encode(vector.astype("<f2").tobytes()).decode()


def unpacked(text: str) -> Vector:
    return np.frombuffer(base64.b64decode(text), "<f2").astype(np.float32)
