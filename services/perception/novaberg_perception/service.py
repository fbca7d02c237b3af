"""Perceives each message, and after the reply the whole exchange. It keeps no state."""

from datetime import timedelta

from novaberg_contracts.gateway import Message, Replied, TurnAdmitted
from novaberg_contracts.perception import Perceived, Segmented
from novaberg_mesh import Context, Service
from novaberg_perception.domain.readings import Turn, Utterance
from novaberg_perception.domain.vetting import Report, overridden, vet_labels, vet_passages
from novaberg_perception.engines.embedded.labelling import warm_up
from novaberg_perception.engines.ports import PERCEIVE, SEGMENT

_CLOSELY = timedelta(minutes=30)

service = Service(
    "perception",
    warm_up=warm_up,
    field_names={"perceived.perception.": "", "segmented.perception.": "nova."},
)


@service.on(TurnAdmitted)
async def perceive(admitted: TurnAdmitted, ctx: Context) -> list[Perceived]:
    message, character = admitted.input, admitted.character
    if not isinstance(message, Message):
        return [Perceived(text=None, character=character, perception=None)]
    before = next((e.text for e in admitted.exchanges[-1:] if ctx.at - e.at <= _CLOSELY), None)
    reading = await ctx.read(PERCEIVE, Utterance(text=message.text, before=before))
    labels = overridden(reading.answer, message.perception or {}, _report(ctx))
    perception = vet_labels(labels, _report(ctx))
    return [
        Perceived(
            text=message.text, character=character, perception=perception, engine=reading.engine
        )
    ]


@service.on(Replied)
async def segment(replied: Replied, ctx: Context) -> list[Segmented]:
    text, reply = replied.text, replied.reply.text
    if not (text or reply):
        return [Segmented(text=text, reply=reply, perception=None)]
    reading = await ctx.read(SEGMENT, Turn(text=text or "", reply=reply))
    labels = reading.answer.reply
    if meant := replied.reply.gemeint:
        # Her words of comfort name the user's feeling, which is not hers.
        labels = overridden(labels, meant.model_dump(), _report(ctx))
    return [
        Segmented(
            text=text,
            reply=reply,
            perception=vet_labels(labels, _report(ctx)) if reply else None,
            segments=vet_passages(reading.answer.passages, _report(ctx)),
            engine=reading.engine,
        )
    ]


def _report(ctx: Context) -> Report:
    return lambda field, value: ctx.loud(f"a value for {field} was not usable", value=value)
