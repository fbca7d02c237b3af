"""The router: which agent takes each request of a message."""

from novaberg_contracts.derivation import Derivation, DerivationRequest
from novaberg_language.model import load_prompt


def agents_prompt() -> str:
    """What each agent is for and not for, as a language model is told it."""
    return load_prompt(__name__, "agents.txt")


def route(request: DerivationRequest, derivation: Derivation) -> Derivation:
    return derivation
