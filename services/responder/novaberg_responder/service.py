"""Answers every briefing with one reply, and streams its sentences as they pass the check."""

from uuid import uuid4

from novaberg_contracts.responder import ReplyComposed, Sentence
from novaberg_contracts.sachlage import Situated
from novaberg_mesh import Context, ReadersFailed, Service
from novaberg_responder.domain.assembly import Censor, assemble
from novaberg_responder.domain.draft import Draft, DraftRequest
from novaberg_responder.domain.state import Recent, evolve
from novaberg_responder.domain.tuning import Tuning
from novaberg_responder.engines.port import drafting

service = Service("responder", state=Recent, evolve=evolve, tuning=Tuning)


@service.on(Situated)
async def respond(situated: Situated, ctx: Context[Recent, Tuning]) -> list[ReplyComposed]:
    request = DraftRequest(
        briefing=situated.briefing, at=ctx.at, turn=ctx.turn, recent=ctx.state, tuning=ctx.tuning
    )
    stream = _Stream(ctx, Censor(request))
    draft, engine = Draft(), None
    if request.briefing.text is not None:
        try:
            reading = await ctx.read(drafting(stream.offer), request)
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
    return [assembled.event(request.briefing, engine)]


class _Stream:
    """Sends a model's sentences while it writes. The reply is checked again from the draft."""

    def __init__(self, ctx: Context[Recent, Tuning], censor: Censor) -> None:
        self._ctx, self._censor = ctx, censor
        # Chance, not `ctx.new_id`: two runs must differ here, and it never enters the log.
        self._attempt = uuid4().hex
        self.sent = 0

    async def offer(self, sentence: str) -> None:
        if self._censor.objection(sentence) is None:
            await self.send(sentence)

    async def send(self, sentence: str) -> None:
        self.sent += 1
        await self._ctx.say(Sentence(turn=self._ctx.turn, attempt=self._attempt, text=sentence))
