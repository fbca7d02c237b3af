"""One reading of a message, by either engine."""

from novaberg_contracts.derivation import Derivation, DerivationRequest
from novaberg_language.clauses import load_parser
from novaberg_language.model import ModelClient
from novaberg_mesh import Port
from novaberg_sachlage.engines import embedded, llm
from novaberg_sachlage.engines.routing import route


def read_embedded(request: DerivationRequest) -> Derivation:
    return route(request, embedded.derive(request))


async def read_with_model(model: ModelClient, request: DerivationRequest) -> Derivation:
    return await llm.derive(model, request, embedded.derive)


DERIVE = Port("sachlage.derive", Derivation, read_embedded, read_with_model)


def warm_up() -> None:
    load_parser()
