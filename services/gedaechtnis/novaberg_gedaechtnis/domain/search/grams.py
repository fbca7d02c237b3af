"""Words as overlapping runs of letters, which find a compound's parts and survive a typo."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from novaberg_german.text.words import content_words

Hashes = NDArray[np.uint32]

GRAM = 5
_SPACE = ord(" ")
_MULTIPLIER = np.uint32(0x01000193)


def grams_of(texts: Sequence[str]) -> tuple[Hashes, NDArray[np.int32]]:
    """Each text's distinct grams as hashes, in rising order, with the place of their text."""
    padded = [
        " ".join(("", *(w.ljust(GRAM - 2, "_") for w in content_words(t)), "")) for t in texts
    ]
    letters = np.frombuffer(("".join(padded) + " " * GRAM).encode("utf-32-le"), np.uint32)
    windows = np.lib.stride_tricks.sliding_window_view(letters, GRAM)[:-1]
    hashes = np.zeros(len(windows), np.uint32)
    for column in windows.T:
        hashes = (hashes ^ column) * _MULTIPLIER
    places = np.repeat(np.arange(len(texts), dtype=np.uint64), list(map(len, padded)))
    in_a_word = (windows[:, 1:-1] != _SPACE).all(axis=1)
    both = np.sort((hashes.astype(np.uint64) << np.uint64(32) | places)[in_a_word])
    both = both[np.diff(both, prepend=~both[:1]) != 0]
    return (both >> np.uint64(32)).astype(np.uint32), both.astype(np.uint32).astype(np.int32)
