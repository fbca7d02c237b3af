"""Streams the model's part of a reply, a sentence at a time, after what code has to say."""

import asyncio
import re
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing

from novaberg_german.text.words import content_words
from novaberg_models.chat import ModelClient, ModelError
from novaberg_responder.domain.assembly import Censor, before_the_model, may_ask
from novaberg_responder.domain.draft import Draft, DraftRequest
from novaberg_responder.domain.manner import manner_of
from novaberg_responder.domain.phrasebook import Voice
from novaberg_responder.domain.sentences import is_question, split_off, split_sentences
from novaberg_responder.domain.tasks import is_english, is_unanswered, task_of, to_answer
from novaberg_responder.engines.embedded.answers import answer
from novaberg_responder.engines.embedded.composing import compose
from novaberg_responder.engines.llm.english import in_english
from novaberg_responder.engines.llm.grounding import Grounds
from novaberg_responder.engines.llm.notes import Setting, wording
from novaberg_responder.engines.llm.prompt import Background, Prompt, build_prompt

Listener = Callable[[str], Awaitable[None]]

_LONGEST_REACTION, _LONGEST_ANSWER = 4, 6
"""In sentences of talk. A small model gets half, and does not stop when it is told to."""
_EXCLAMATION = 3
"""So few words do not count as a sentence."""
_RETOLD = 0.7
_MARKUP = re.compile(r"\*\*|^#+ |^\[[^\]]*\d:\d\d\] ?")
"""Clients show plain text. The last is a copy of the times in the prompt."""


async def write(
    listener: Listener, background: Background, model: ModelClient, request: DraftRequest
) -> Draft | None:
    """A failure before the first sentence is raised, so that the embedded writer stands in."""
    task = task_of(request)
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
    speech, failure = _Speech(request, setting, prompt), None
    stream = model.stream(
        prompt.messages, temperature=tuning.temperature, max_tokens=tuning.max_tokens
    )
    try:
        async with aclosing(_sentences(stream)) as sentences:
            async for sentence in sentences:
                if await speech.take(sentence):
                    await listener(sentence)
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
    if is_english(request.briefing.text or "") and (draft := in_english(request)):
        return draft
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


class _Speech:
    """What the model has said so far, and whether that is enough."""

    def __init__(self, request: DraftRequest, setting: Setting, prompt: Prompt) -> None:
        briefing, task = request.briefing, setting.task
        self.written: list[str] = []
        self.shown: list[str] = []
        self.invented: list[str] = []
        self._task, self._may_ask, self._heard = task, setting.may_ask, 0
        self._censor, self._grounds = Censor(request), Grounds(prompt.text)
        self._prompt, self._is_in_notes = prompt.text, False
        self._message = set(content_words(briefing.text or ""))
        self._is_english = is_english(briefing.text or "")
        self._said_before = " ".join(exchange.reply for exchange in briefing.exchanges)
        people = (o.entity for o in briefing.objekte if o.entity and o.entity.link)
        self._is_about_life = task == "talk" or (task == "explain" and any(people))
        is_brief = setting.is_slow or manner_of(briefing.standing.direktiven).kurz
        most = _LONGEST_ANSWER if "?" in (briefing.text or "") else _LONGEST_REACTION
        self._most = most // 2 if is_brief else most

    @property
    def is_complete(self) -> bool:
        is_listing = any(sentence.rstrip().endswith(":") for sentence in self.shown)
        if self._task != "talk" or is_listing:
            return False
        has_asked = len(self.shown) > 1 and is_question(self.shown[-1])
        said = [sentence for sentence in self.shown if len(sentence.split()) > _EXCLAMATION]
        return has_asked or len(said) >= self._most or self._heard > self._most + 1

    async def take(self, sentence: str) -> bool:
        """Whether it may be shown."""
        self._heard += 1
        if self._repeats_the_notes(sentence) or (self._task == "talk" and self._parrots(sentence)):
            return False
        is_needless = self._task == "talk" and self.shown and self._is_needless(sentence)
        if is_needless or re.search(wording()["angebot"], sentence):
            return False
        if await asyncio.to_thread(self._is_invented, sentence):
            self.invented.append(sentence)
            return False
        self.written.append(sentence)
        if self._censor.objection(sentence):
            return False
        self.shown.append(sentence)
        return True

    def _repeats_the_notes(self, sentence: str) -> bool:
        opens = sentence.startswith("[") and sentence.strip().rstrip("]") in self._prompt
        is_inside = self._is_in_notes or opens
        self._is_in_notes = is_inside and "]" not in sentence
        return is_inside

    def _parrots(self, sentence: str) -> bool:
        """Once she has only retold a message, the model sees that in the prompt and keeps to it."""
        said = set(content_words(sentence))
        is_retold = len(said) > _EXCLAMATION and len(said & self._message) >= _RETOLD * len(said)
        return is_retold or wording()["notizwort"] in sentence[1:]

    def _is_needless(self, sentence: str) -> bool:
        return sentence.strip() in self._said_before or (
            is_question(sentence) and not self._may_ask
        )

    def _is_invented(self, sentence: str) -> bool:
        if self._is_about_life:
            return self._grounds.lacks_detail(sentence, is_english=self._is_english)
        is_advice = self._task == "advise" and not self._is_english
        return is_advice and self._grounds.lacks_person(sentence)
