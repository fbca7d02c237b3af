"""The one reading of a message."""

from novaberg_contracts.derivation import Derivation, DerivationRequest
from novaberg_german.meaning import derive
from novaberg_german.meaning.router import route


def read(request: DerivationRequest) -> Derivation:
    """Blocking: call it in a worker thread."""
    return route(request, derive(request))
