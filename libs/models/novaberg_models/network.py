"""What the encoder, the tagger and the ranker share: their tokenizer, and how a graph is run."""

import os
import threading
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, wraps
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from novaberg_models.published import TOKEN_TABLE, TOKENIZER, encoder_folder

DIMENSIONS = 384
START, END = 0, 2

_UNKNOWN = 3
_ROW_BYTES = DIMENSIONS * np.dtype(np.float16).itemsize
_KEPT = 2048
"""Each look-up of a row or a word gives up the interpreter, which is slow to get back."""
_MOST_PIECES_A_WORD = 10

Vectors = NDArray[np.float32]
T = TypeVar("T")


def once(load: Callable[[], T]) -> Callable[[], T]:
    """Like `cache`, but threads that ask at the same time wait for the one load."""
    lock, cached = threading.Lock(), cache(load)

    @wraps(load)
    def locked() -> T:
        with lock:
            return cached()

    return locked


@once
def _tokenizer() -> Any:
    import sentencepiece

    return sentencepiece.SentencePieceProcessor(model_file=str(encoder_folder() / TOKENIZER))


def pieces(text: str) -> list[int]:
    found = _tokenizer().encode(text.encode(errors="replace"))
    # The models' vocabulary is SentencePiece's shifted by one, with the unknown piece moved.
    return [piece + 1 if piece else _UNKNOWN for piece in found]


def word_pieces(words: Sequence[str]) -> list[list[int]]:
    """At least one piece for each word. The models have seen few words in capitals."""
    calm = (word.lower() if len(word) > 3 and word.isupper() else word for word in words)
    return [list(_pieces_of_word(word)) for word in calm]


@lru_cache(_KEPT)
def _pieces_of_word(word: str) -> tuple[int, ...]:
    return tuple(pieces(word)[:_MOST_PIECES_A_WORD]) or (_UNKNOWN,)


class Network:
    def __init__(self, graph: Path, folder: Path, first_position: int = 0) -> None:
        """`folder` holds the table of token vectors that the graph starts from."""
        import onnxruntime  # type: ignore[import-untyped]

        options = onnxruntime.SessionOptions()
        # One thread has no pool that would spin on the cores which the other services need.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        threadpool_limits(1, user_api="blas")
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(
            graph, options, providers=["CPUExecutionProvider"]
        )
        # Rows are read as needed, so the table's 190 MB never count as our memory.
        table = os.open(folder / TOKEN_TABLE, os.O_RDONLY)
        self._row = lru_cache(_KEPT)(lambda id_: os.pread(table, _ROW_BYTES, id_ * _ROW_BYTES))
        self._first_position = first_position

    def run(self, ids: Sequence[int]) -> list[Vectors]:
        """Texts go one by one: in a batch, each would change the others' quantisation."""
        rows = b"".join(map(self._row, ids))
        tokens = np.frombuffer(rows, np.float16).reshape(-1, DIMENSIONS).astype(np.float32)
        positions = np.arange(len(ids)) + self._first_position
        return list(self._session.run(None, {"tokens": tokens, "positions": positions}))
