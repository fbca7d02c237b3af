"""Embeddings as they travel in events and in statements."""

import base64

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]


def packed(vector: Vector) -> str:
    return base64.b64encode(vector.astype("<f2").tobytes()).decode()


def unpacked(text: str) -> Vector:
    return np.frombuffer(base64.b64decode(text), "<f2").astype(np.float32)
