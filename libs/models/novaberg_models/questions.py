"""The meaning of a question, moved to where the encoder puts its answers.

The encoder knows paraphrases. To it, "welches Instrument spielt er" lies near other questions, and
not near "er übt auf der Bratsche".
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from novaberg_models.encoder import Vectors, encode
from novaberg_models.published import QUESTION_MAP


def encode_questions(texts: Sequence[str]) -> Vectors:
    """One row of unit length for each text. It blocks for some milliseconds a text."""
    moved = encode(texts) @ _question_map()
    unit: Vectors = moved / np.linalg.norm(moved, axis=1, keepdims=True)
    return unit


@cache
def _question_map() -> Vectors:
    matrix: Vectors = np.load(QUESTION_MAP).astype(np.float32)
    return matrix
