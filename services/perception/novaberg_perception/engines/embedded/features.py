"""What the heads see of a text. Training and reading share this code."""

import math
import textwrap
from collections import Counter
from itertools import combinations, pairwise

import numpy as np

from novaberg_language.encoder import Vectors, encode
from novaberg_perception.domain.readings import Rolle
from novaberg_perception.engines.embedded.cues import danger_cues, feeling_cues, tokens

# About as many characters as the encoder reads.
_WINDOW = 450
_GRAM = 4
_CUE_WEIGHT = 0.4
_PAIR_WEIGHT = 0.2


def meaning(text: str) -> Vectors:
    """The encoder's vector. Of a long text it reads the beginning and the end."""
    # The encoder has seen few words in capitals, and breaks them into letters.
    calm = text.capitalize() if text.isupper() else text
    windows = textwrap.wrap(calm, _WINDOW) or [""]
    total: Vectors = encode([windows[0], windows[-1]]).sum(axis=0)
    return total / np.linalg.norm(total)


def terms(text: str, rolle: Rolle) -> dict[str, float]:
    """Named features with their values. The encoder is nearly blind to form and to negation."""
    words = tokens(text)
    feelings = Counter(feeling_cues(words))
    dangers = danger_cues(words)
    return {
        **_unit({f"word:{word}" for word in words} | _bigrams(words)),
        **_unit({f"gram:{gram}" for word in words for gram in _grams(word)}),
        **{f"feeling:{cue}": _CUE_WEIGHT * math.sqrt(min(n, 4)) for cue, n in feelings.items()},
        **{f"danger:{cue}": _CUE_WEIGHT for cue in dangers},
        **{f"danger:{one}+{other}": _PAIR_WEIGHT for one, other in combinations(dangers, 2)},
        **{f"form:{name}": _CUE_WEIGHT for name, holds in _form(text, rolle).items() if holds},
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
