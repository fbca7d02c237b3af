"""The one reading of a message."""

from novaberg_contracts.derivation import Derivation, DerivationRequest
from novaberg_german.meaning import derive
from novaberg_german.meaning.inquiry.reconciling import reconcile
from novaberg_german.meaning.lifetimes.reading import with_lifetimes
from novaberg_german.meaning.router import route
from novaberg_german.segments import tag
from novaberg_german.text.language import is_english


def read(request: DerivationRequest) -> Derivation:
    """Blocking: call it in a worker thread."""
    derivation = reconcile(route(request, derive(request)), tag(request.text), request.text)
    if is_english(request.text):
        # German grammar makes wrong facts of English words. The passage keeps what was said.
        events = tuple(kandidat for kandidat in derivation.kandidaten if kandidat.ereignis)
        derivation = derivation.model_copy(update={"kandidaten": events, "nacherzaehlt": None})
    return with_lifetimes(derivation, request)
