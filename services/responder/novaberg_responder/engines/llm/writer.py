"""Streams the model's reply, a sentence at a time."""

from collections.abc import Awaitable, Callable
from contextlib import aclosing

from novaberg_models.chat import ModelClient, ModelError
from novaberg_responder.domain.draft import Draft, DraftRequest
from novaberg_responder.domain.sentences import split_off, split_sentences
from novaberg_responder.engines.llm.prompt import build_prompt

Listener = Callable[[str], Awaitable[None]]


async def write(listener: Listener, model: ModelClient, request: DraftRequest) -> Draft:
    """A failure before the first sentence is raised, so that the embedded writer stands in."""
    tuning = request.tuning
    messages = build_prompt(request, model.settings.context_tokens - tuning.max_tokens)
    stream = model.stream(messages, temperature=tuning.temperature, max_tokens=tuning.max_tokens)
    sentences: list[str] = []
    rest = ""

    async def pass_on(complete: list[str]) -> None:
        for sentence in complete:
            sentences.append(sentence)
            await listener(sentence)

    try:
        async with aclosing(stream) as pieces:
            async for piece in pieces:
                complete, rest = split_off(rest + piece)
                await pass_on(complete)
    except ModelError as error:
        if not sentences:
            raise
        return Draft(saetze=tuple(sentences), abbruch=f"{type(error).__name__}: {error}")
    await pass_on(split_sentences(rest))
    if not sentences:
        raise ModelError("the model's reply was empty")
    return Draft(saetze=tuple(sentences))
