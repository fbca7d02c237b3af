"""How near two texts are in meaning, by the sentence encoder."""

from functools import lru_cache

from novaberg_models.encoder import encode
from novaberg_models.network import Vectors


def near(one: str, other: str) -> float:
    """Blocking: call it in a worker thread."""
    return float(_vector(one) @ _vector(other))


@lru_cache(maxsize=64)
def _vector(text: str) -> Vectors:
    vector: Vectors = encode([text])[0]
    return vector
