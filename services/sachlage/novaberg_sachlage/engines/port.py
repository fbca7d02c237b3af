"""One reading of a message, by either engine."""

import asyncio
from collections.abc import Sequence
from functools import partial

from novaberg_contracts.derivation import Derivation, DerivationRequest
from novaberg_contracts.timeline import Entry
from novaberg_german.meaning.lifetimes.reading import with_lifetimes
from novaberg_german.read import read
from novaberg_german.syntax import load_parser
from novaberg_mesh import Port
from novaberg_models.chat import ModelClient
from novaberg_models.ranker import load_ranker
from novaberg_models.tagger import load_tagger
from novaberg_sachlage.engines import llm


def deriving(calendar: Sequence[Entry]) -> Port[DerivationRequest, Derivation]:
    """`calendar` is shown to a language model."""
    return Port("sachlage.derive", Derivation, read, partial(_read_if_wanted, calendar))


async def read_with_model(
    model: ModelClient, request: DerivationRequest, calendar: Sequence[Entry] = ()
) -> Derivation:
    derivation = await llm.derive(model, request, read, calendar)
    return await asyncio.to_thread(with_lifetimes, derivation, request)


async def _read_if_wanted(
    calendar: Sequence[Entry], model: ModelClient, request: DerivationRequest
) -> Derivation | None:
    return await read_with_model(model, request, calendar) if model.settings.reads else None


def warm_up() -> None:
    load_parser()
    load_tagger()
    load_ranker()
