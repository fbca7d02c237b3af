"""What lasts of a turn's events. Pure."""

from collections.abc import Sequence
from uuid import uuid5

from novaberg.history.figures import Figures, is_answer
from novaberg_contracts import Envelope
from novaberg_contracts.gateway import Replied
from novaberg_contracts.summary import TurnSummarised
from novaberg_gateway.domain.summaries import summary_of


def condense(envelopes: Sequence[Envelope]) -> list[Envelope]:
    """A turn's summary takes the place of its first working event."""
    left: list[Envelope] = []
    summarised: set[int] = set()
    silent = {each.turn for each in envelopes if _is_silence(each)}
    for envelope in envelopes:
        if envelope.data.replayed_for_good and envelope.turn in silent:
            continue
        if lasting := envelope.lasting():
            left.append(lasting)
        elif not envelope.archived and envelope.turn not in summarised:
            summarised.add(envelope.turn)
            left += _summary(envelope, [each for each in envelopes if each.turn == envelope.turn])
    return left


def _is_silence(envelope: Envelope) -> bool:
    """Nobody spoke in its turn, so there are no readings to keep."""
    event = envelope.data
    return isinstance(event, Replied) and not (envelope.archived or event.text or event.reply.text)


def _summary(first: Envelope, turn: Sequence[Envelope]) -> list[Envelope]:
    counted = {
        "counts": Figures.expiring_with(turn),
        "answered": any(map(is_answer, turn)),
    }
    summary = summary_of(first.turn, turn).model_copy(update=counted)
    if summary == TurnSummarised():
        return []
    return [
        Envelope(
            **first.model_dump(include={"pair", "turn", "at", "recorded"}),
            id=uuid5(first.id, "summary"),
            type=summary.event_type,
            version=summary.event_version,
            service="gateway",
            data=summary,
            archived=True,
        )
    ]
