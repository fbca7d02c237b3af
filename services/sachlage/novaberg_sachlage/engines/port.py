"""One reading of a message, by either engine."""

import asyncio

from novaberg_contracts.derivation import Derivation, DerivationRequest
from novaberg_german.meaning import derive
from novaberg_german.meaning.inquiry.reconciling import reconcile
from novaberg_german.meaning.lifetimes.reading import with_lifetimes
from novaberg_german.meaning.router import with_forms
from novaberg_german.read import read
from novaberg_german.segments import tag
from novaberg_german.syntax import load_parser
from novaberg_mesh import Port
from novaberg_models.chat import ModelClient
from novaberg_models.ranker import load_ranker
from novaberg_models.tagger import load_tagger
from novaberg_sachlage.engines import llm


async def read_with_model(model: ModelClient, request: DerivationRequest) -> Derivation | None:
    if not model.settings.reads:
        return None
    derivation = await llm.derive(model, request, derive)
    derivation = await asyncio.to_thread(with_forms, request, derivation)
    derivation = reconcile(derivation, await asyncio.to_thread(tag, request.text), request.text)
    return await asyncio.to_thread(with_lifetimes, derivation, request)


DERIVE = Port("sachlage.derive", Derivation, read, read_with_model)


def warm_up() -> None:
    load_parser()
    load_tagger()
    load_ranker()
