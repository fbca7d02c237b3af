"""Answers every briefing with one reply, and streams its sentences as they pass the check."""

import asyncio
from uuid import uuid4

from novaberg_contracts.auftraege import Standing
from novaberg_contracts.conversation import Character
from novaberg_contracts.fakten import Fact, ReadHousehold
from novaberg_contracts.gateway import ReadTranscript
from novaberg_contracts.responder import ReplyComposed, Sentence
from novaberg_contracts.sachlage import Situated
from novaberg_mesh import Context, Processor, ReadersFailed, Service, Unavailable
from novaberg_responder.domain.assembly import assemble
from novaberg_responder.domain.draft import Draft, DraftRequest
from novaberg_responder.domain.state import Recent, evolve
from novaberg_responder.domain.tasks import starts_anew, task_of
from novaberg_responder.domain.tuning import Tuning
from novaberg_responder.engines.llm.grounding import Grounds
from novaberg_responder.engines.llm.prompt import MOST_EXCHANGES, Background, identity, next_opening
from novaberg_responder.engines.port import drafting

service = Service("responder", state=Recent, evolve=evolve, tuning=Tuning)


@service.on(Situated)
async def respond(situated: Situated, ctx: Context[Recent, Tuning]) -> list[ReplyComposed]:
    request = DraftRequest(
        briefing=situated.briefing, at=ctx.at, turn=ctx.turn, recent=ctx.state, tuning=ctx.tuning
    )
    stream, background = _Stream(ctx), await _background(request, ctx)
    draft, engine = Draft(), None
    if request.briefing.text is not None:
        try:
            reading = await ctx.read(drafting(stream.send, background), request)
            draft, engine = reading.answer, reading.engine
        except ReadersFailed as error:
            # The outcomes and the help line must reach the user even so.
            draft = Draft(abbruch=str(error))
    if draft.abbruch:
        ctx.loud("the draft is incomplete", cause=draft.abbruch)

    assembled = assemble(request, draft)
    for sentence, reason in assembled.withheld:
        ctx.note("a sentence was withheld", sentence=sentence, reason=reason)
    for sentence in assembled.sentences[stream.sent :]:
        await stream.send(sentence)
    if ctx.model and (assembled.text or starts_anew(request.briefing)):
        context = ctx.model.settings.context_tokens
        ctx.model.warm(next_opening(request, background, assembled.text, context))
    return [assembled.event(request.briefing, engine)]


@service.task
async def prepare_for_model(responder: Processor) -> None:
    if responder.model:
        responder.model.warm([identity(Character(), Standing())])
        await asyncio.to_thread(Grounds("").lacks_person, "Hallo Ada")
    await asyncio.Event().wait()


async def _background(request: DraftRequest, ctx: Context[Recent, Tuning]) -> Background:
    speaks = task_of(request) is not None
    if ctx.model is None or not (speaks or (ctx.model.is_slow and request.briefing.text)):
        return Background()
    household: tuple[Fact, ...] = ()
    try:
        household = (await ctx.ask(ReadHousehold())).facts if speaks else ()
        transcript = await ctx.ask(ReadTranscript(limit=MOST_EXCHANGES, characters=1000))
    except Unavailable:
        ctx.loud("the model's prompt lacks a source")
        return Background(household=household)
    return Background(transcript.exchanges, household)


class _Stream:
    """Sends a model's sentences while it writes. The reply is checked again from the draft."""

    def __init__(self, ctx: Context[Recent, Tuning]) -> None:
        self._ctx = ctx
        # Chance, not `ctx.new_id`: two runs must differ here, and it never enters the log.
        self._attempt = uuid4().hex
        self.sent = 0

    async def send(self, sentence: str) -> None:
        self.sent += 1
        await self._ctx.say(Sentence(turn=self._ctx.turn, attempt=self._attempt, text=sentence))
