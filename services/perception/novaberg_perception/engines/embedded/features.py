"""What the heads see of a text. Training and reading share this code."""

import math
import textwrap
from collections import Counter
from itertools import pairwise

import numpy as np

from novaberg_models.encoder import Vectors, encode_layers
from novaberg_perception.domain.readings import Rolle
from novaberg_perception.engines.embedded.cues import anlass_cues, danger_cues, feeling_cues, tokens

# About as many characters as the encoder reads.
_WINDOW = 450
_GRAM = 4
_LAYERS = [2, 5, 7, 9, 11]


def meaning(text: str) -> Vectors:
    """Several layers of the encoder in one row. Of a long text it reads the start and the end."""
    # The encoder has seen few words in capitals, and breaks them into letters.
    calm = text.capitalize() if text.isupper() else text
    windows = textwrap.wrap(calm, _WINDOW) or [""]
    both = encode_layers(windows[0]) + encode_layers(windows[-1])
    return unit_rows(both[_LAYERS]).ravel()


def unit_rows(rows: Vectors) -> Vectors:
    lengths: Vectors = np.linalg.norm(rows, axis=-1, keepdims=True)
    return rows / lengths


def terms(text: str, rolle: Rolle) -> dict[str, float]:
    """Features named `kind:what`. The encoder is nearly blind to form and to negation."""
    words = tokens(text)
    feelings = Counter(feeling_cues(words))
    return {
        **_unit({f"word:{word}" for word in words} | _bigrams(words)),
        **_unit({f"gram:{gram}" for word in words for gram in _grams(word)}),
        **{f"feeling:{cue}": math.sqrt(min(n, 4)) for cue, n in feelings.items()},
        **{f"anlass:{cue}": 1.0 for cue in anlass_cues(words)},
        **{f"danger:{cue}": 1.0 for cue in danger_cues(words)},
        **{f"form:{name}": 1.0 for name, holds in _form(text, rolle).items() if holds},
    }


def _form(text: str, rolle: Rolle) -> dict[str, bool]:
    return {
        "assistant": rolle == "assistant",
        "question": "?" in text,
        "exclamation": "!" in text,
        "exclamations": text.count("!") > 1,
        "capitals": sum(map(str.isupper, text)) > max(4, sum(map(str.islower, text))),
    }


def _bigrams(words: list[str]) -> set[str]:
    return {f"word:{one} {other}" for one, other in pairwise(["^", *words])}


def _grams(word: str) -> list[str]:
    marked = f"<{word}>"
    return [marked[start : start + _GRAM] for start in range(len(marked) - _GRAM + 1)]


def _unit(names: set[str]) -> dict[str, float]:
    return {name: len(names) ** -0.5 for name in sorted(names)}
