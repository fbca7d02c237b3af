"""Questions that ask her to think back, and what they are about."""

import re
from itertools import dropwhile

from novaberg_contracts.derivation import Question
from novaberg_german.text.names import fold
from novaberg_sachlage.domain.turn import Turn
from novaberg_sachlage.domain.words import WORDING, words

_ROWS = WORDING["rueckblick"]
_FRAME = frozenset(map(fold, _ROWS["rahmen"]))


def looks_back(frage: Question, text: str) -> bool:
    if frage.art not in ("offen", "auskunft"):
        return frage.art == "erinnerung"
    is_own = frage.subjekt is None or bool(frage.subjekt.selbst)
    cues = (*_ROWS["bitten"], *(_ROWS["vergangen"] if is_own else ()))
    said = f" {' '.join(words(text))} "
    return any(f" {fold(cue)} " in said for cue in cues)


def sought(turn: Turn) -> str | None:
    """The message without its frame, which would make all such questions mean much the same."""
    text = turn.text or ""
    if not any(looks_back(frage, text) for frage in turn.derivation.fragen):
        return None
    opened = list(dropwhile(_is_frame, re.findall(r"\w+", text)))
    closed = list(dropwhile(_is_frame, reversed(opened)))
    return " ".join(reversed(closed)) or None


def _is_frame(word: str) -> bool:
    return fold(word) in _FRAME
