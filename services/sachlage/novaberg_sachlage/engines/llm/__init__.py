"""The language model as reader: one call for statements, questions and order forms."""

import asyncio
from collections.abc import Callable, Sequence

from novaberg_contracts.derivation import Derivation, DerivationRequest
from novaberg_contracts.timeline import Entry
from novaberg_models.chat import ModelClient
from novaberg_sachlage.engines.llm.forgetting import without_unfounded_forgetting
from novaberg_sachlage.engines.llm.joining import joined
from novaberg_sachlage.engines.llm.prompt import ANSWER_TOKENS, messages
from novaberg_sachlage.engines.llm.schema import Lage
from novaberg_sachlage.engines.llm.translation import translate

TEMPERATURE = 0.1


async def derive(
    model: ModelClient,
    request: DerivationRequest,
    embedded: Callable[[DerivationRequest], Derivation],
    calendar: Sequence[Entry] = (),
) -> Derivation:
    prompt = messages(request, model.settings.context_tokens, calendar)
    answer, parsed = await asyncio.gather(
        model.ask(prompt, Lage, temperature=TEMPERATURE, max_tokens=ANSWER_TOKENS),
        asyncio.to_thread(embedded, request),
        return_exceptions=True,
    )
    if isinstance(answer, BaseException):
        raise answer
    derivation = without_unfounded_forgetting(translate(answer, request), request.text)
    # The model's reading stands on its own if the parser trips over the message.
    return derivation if isinstance(parsed, BaseException) else joined(derivation, parsed, request)
