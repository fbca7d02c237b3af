"""The one question that the responder asks."""

from functools import partial

from novaberg_mesh import Port
from novaberg_responder.domain.draft import Draft, DraftRequest
from novaberg_responder.engines.embedded.composing import compose
from novaberg_responder.engines.llm.prompt import Background
from novaberg_responder.engines.llm.writer import Listener, write


def drafting(listener: Listener, background: Background) -> Port[DraftRequest, Draft]:
    """`listener` hears a language model's sentences while it is still writing."""
    return Port("draft", Draft, compose, partial(write, listener, background), threaded=False)
