"""The sentence encoder: texts in, unit vectors out."""

from novaberg_models.encoder.runtime import (
    DIMENSIONS,
    Vectors,
    encode,
    encode_layers,
    load_encoder,
)

__all__ = ["DIMENSIONS", "Vectors", "encode", "encode_layers", "load_encoder"]
