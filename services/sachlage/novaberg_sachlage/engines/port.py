"""One reading of a message, by either engine."""

from novaberg_contracts.derivation import Derivation, DerivationRequest
from novaberg_german.meaning import derive
from novaberg_german.read import read
from novaberg_german.syntax import load_parser
from novaberg_mesh import Port
from novaberg_models.chat import ModelClient
from novaberg_sachlage.engines import llm


async def read_with_model(model: ModelClient, request: DerivationRequest) -> Derivation:
    return await llm.derive(model, request, derive)


DERIVE = Port("sachlage.derive", Derivation, read, read_with_model)


def warm_up() -> None:
    load_parser()
