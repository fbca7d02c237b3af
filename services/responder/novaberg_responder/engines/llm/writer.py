"""Streams the model's part of a reply, a sentence at a time, after what code has to say."""

import re
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing

from novaberg_models.chat import ModelClient, ModelError
from novaberg_responder.domain.assembly import before_the_model, may_ask
from novaberg_responder.domain.draft import Draft, DraftRequest
from novaberg_responder.domain.manner import manner_of
from novaberg_responder.domain.phrasebook import Voice
from novaberg_responder.domain.sentences import is_question, split_off, split_sentences
from novaberg_responder.domain.tasks import (
    is_beyond_a_small_model,
    is_unanswered,
    task_of,
    to_answer,
)
from novaberg_responder.engines.embedded.answers import answer
from novaberg_responder.engines.embedded.composing import compose
from novaberg_responder.engines.llm.notes import Setting
from novaberg_responder.engines.llm.prompt import Background, build_prompt
from novaberg_responder.engines.llm.speech import Speech

Listener = Callable[[str], Awaitable[None]]

_MARKUP = re.compile(r"\*\*|^#+ |^\[[^\]]*\d:\d\d\] ?")
"""Clients show plain text. The last is a copy of the times in the prompt."""


async def write(
    listener: Listener, background: Background, model: ModelClient, request: DraftRequest
) -> Draft | None:
    """A failure before the first sentence is raised, so that the embedded writer stands in."""
    task = task_of(request)
    if task == "talk" and model.is_slow and is_beyond_a_small_model(request):
        return _without_model(request)
    infers = task is None and model.settings.reads and is_unanswered(request)
    if task is None and not infers:
        return _without_model(request)
    task = task or "talk"
    voice, tuning = Voice(request), request.tuning
    answers = (s for finding in to_answer(request) for s in answer(finding, voice))
    draft = Draft(saetze=() if infers else tuple(dict.fromkeys(answers)))
    certain = before_the_model(request, draft)
    for sentence in certain:
        await listener(sentence)

    is_hushed = not manner_of(request.briefing.standing.direktiven).fragen
    asks = may_ask(request) and not (task == "talk" and (is_hushed or _has_just_asked(request)))
    setting = Setting(task, certain, may_ask=asks, is_slow=model.is_slow, infers=infers)
    prompt = build_prompt(request, setting, background, model.settings.context_tokens)
    speech, failure = Speech(request, setting, prompt), None
    stream = model.stream(
        prompt.messages, temperature=tuning.temperature, max_tokens=tuning.max_tokens
    )
    try:
        async with aclosing(_sentences(stream)) as sentences:
            async for sentence in sentences:
                if shown := await speech.take(sentence):
                    await listener(shown)
                if speech.is_complete:
                    break
    except ModelError as error:
        if not (certain or speech.shown):
            raise
        failure = f"{type(error).__name__}: {error}"
    if not (certain or speech.shown) and task == "talk":
        draft = compose(request)
    return draft.model_copy(
        update={
            "frei": tuple(speech.written),
            "erfunden": tuple(speech.invented),
            "zitiert": prompt.facts,
            "abbruch": failure,
        }
    )


def _without_model(request: DraftRequest) -> Draft | None:
    agents = {outcome.agent for outcome in request.briefing.ergebnis.auftraege}
    if agents & {"direktiven", "charakter"}:
        # The embedded engine would add that following the rule needs a model.
        return compose(request).model_copy(update={"nachsaetze": ()})
    return None


def _has_just_asked(request: DraftRequest) -> bool:
    return any(is_question(exchange.reply) for exchange in request.briefing.exchanges[-1:])


async def _sentences(stream: AsyncGenerator[str, None]) -> AsyncGenerator[str, None]:
    rest = ""
    async with aclosing(stream) as pieces:
        async for piece in pieces:
            complete, rest = split_off(rest + piece, with_breaks=True)
            for sentence in filter(str.strip, map(_plain, complete)):
                yield sentence
    for sentence in filter(str.strip, map(_plain, split_sentences(rest))):
        yield sentence


def _plain(sentence: str) -> str:
    return _MARKUP.sub("", sentence)
