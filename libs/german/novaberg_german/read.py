"""The one reading of a message."""

from novaberg_contracts.derivation import Derivation, DerivationRequest
from novaberg_german.meaning import derive
from novaberg_german.meaning.inquiry.reconciling import reconcile
from novaberg_german.meaning.lifetimes.reading import with_lifetimes
from novaberg_german.meaning.router import route
from novaberg_german.segments import tag


def read(request: DerivationRequest) -> Derivation:
    """Blocking: call it in a worker thread."""
    derivation = reconcile(route(request, derive(request)), tag(request.text), request.text)
    return with_lifetimes(derivation, request)
