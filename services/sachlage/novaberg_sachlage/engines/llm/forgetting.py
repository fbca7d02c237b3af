"""Forgetting cannot be undone, so the model's word alone is not enough for it."""

from novaberg_contracts.derivation import Derivation
from novaberg_german.text.names import fold
from novaberg_models.chat import load_prompt

_STEMS = fold(load_prompt(__package__, "forgetting.txt")).split()


def without_unfounded_forgetting(derivation: Derivation, text: str) -> Derivation:
    """It stands only if the message speaks of forgetting, keeping or taking back."""
    if any(stem in fold(text) for stem in _STEMS):
        return derivation
    kandidaten = tuple(c for c in derivation.kandidaten if c.bitte != "vergessen")
    return derivation.model_copy(update={"kandidaten": kandidaten, "vergiss_das": False})
