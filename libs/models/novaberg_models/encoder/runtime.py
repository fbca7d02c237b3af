"""Run the converted encoder."""

import os
import threading
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from novaberg_models.encoder.files import GRAPH, TOKEN_TABLE, TOKENIZER, encoder_folder

DIMENSIONS = 384
# The model was trained on this many tokens. The rest of a text is not read.
MAX_TOKENS = 128

_MAX_CHARACTERS = 2000
_ROW_BYTES = DIMENSIONS * np.dtype(np.float16).itemsize
_START, _END, _UNKNOWN = 0, 2, 3

Vectors = NDArray[np.float32]


class Encoder:
    def __init__(self, folder: Path) -> None:
        import onnxruntime  # type: ignore[import-untyped]
        import sentencepiece

        options = onnxruntime.SessionOptions()
        # One thread has no pool that would spin on the cores which the other services need.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        threadpool_limits(1, user_api="blas")
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(
            folder / GRAPH, options, providers=["CPUExecutionProvider"]
        )
        self._pieces = sentencepiece.SentencePieceProcessor(model_file=str(folder / TOKENIZER))
        # Rows are read as needed, so the table's 190 MB never count as our memory.
        self._table = os.open(folder / TOKEN_TABLE, os.O_RDONLY)

    def token_ids(self, text: str) -> list[int]:
        pieces = self._pieces.encode(text.encode(errors="replace"))[: MAX_TOKENS - 2]
        # The model's vocabulary is SentencePiece's shifted by one, with the unknown piece moved.
        return [_START, *(piece + 1 if piece else _UNKNOWN for piece in pieces), _END]

    def layers(self, text: str) -> Vectors:
        """Texts go one by one: in a batch, each would change the others' quantisation."""
        ids = self.token_ids(text)
        rows = b"".join(os.pread(self._table, _ROW_BYTES, id_ * _ROW_BYTES) for id_ in ids)
        tokens = np.frombuffer(rows, np.float16).reshape(-1, DIMENSIONS).astype(np.float32)
        (means,) = self._session.run(None, {"tokens": tokens, "positions": np.arange(len(ids))})
        unit: Vectors = means / np.linalg.norm(means, axis=1, keepdims=True)
        unit.flags.writeable = False
        return unit


_loading = threading.Lock()


def load_encoder() -> Encoder:
    """The process's one encoder, fetched first if need be. Raises DownloadError."""
    with _loading:
        return _encoder()


def encode(texts: Sequence[str]) -> Vectors:
    """One row of unit length for each text. It blocks for some milliseconds a text."""
    rows = [encode_layers(text)[-1] for text in texts]
    return np.array(rows, np.float32).reshape(len(rows), DIMENSIONS)


def encode_layers(text: str) -> Vectors:
    """A unit row for each of the 12 layers. The last keeps the topic, lower ones more manner."""
    return _layers(text[:_MAX_CHARACTERS])


@cache
def _encoder() -> Encoder:
    return Encoder(encoder_folder())


@lru_cache(maxsize=256)
def _layers(text: str) -> Vectors:
    return load_encoder().layers(text)
