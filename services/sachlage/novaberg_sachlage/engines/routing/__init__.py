"""The router: which agent takes each request of a message."""

from novaberg_language.model import load_prompt
from novaberg_sachlage.engines.routing.router import route

__all__ = ["agents_prompt", "route"]


def agents_prompt() -> str:
    """What each agent is for and not for, as a language model is told it."""
    return load_prompt(__name__, "agents.txt")
