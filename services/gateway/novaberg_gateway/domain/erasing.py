"""Takes out of the gateway's events what later ones took out of the transcript."""

from novaberg_contracts import Envelope, Event
from novaberg_contracts.eraser import Eraser
from novaberg_contracts.forgetting import InputsEmptied, Replacement, TranscriptCleaned
from novaberg_contracts.gateway import InputAccepted, Message, Replied, without_words
from novaberg_contracts.imports import TextsImported
from novaberg_contracts.responder import Reply
from novaberg_contracts.summary import TurnSummarised
from novaberg_gateway.domain.closing import WITHHELD, without_topic


class TranscriptEraser(Eraser):
    def __init__(self) -> None:
        self._texts: dict[int, str] = {}
        """By turn: what is left of its message."""
        self._replied: set[int] = set()
        # The next three hold only turns that had their reply when they were cleaned.
        self._topics: set[int] = set()
        self._replies: set[int] = set()
        self._recalls: set[int] = set()

    def learn(self, envelope: Envelope) -> None:
        match event := envelope.data:
            case Replied():
                self._replied.add(envelope.turn)
            case InputsEmptied():
                self._take(TranscriptCleaned(emptied=event.turns))
            case TranscriptCleaned():
                self._take(event)

    def clean(self, envelope: Envelope) -> Event | None:
        turn = envelope.turn
        is_touched = turn in self._texts or turn in self._replies
        match event := envelope.data:
            case InputAccepted() if is_touched:
                return self._input(event, turn)
            case Replied():
                return self._reply(event, turn)
            case TranscriptCleaned() if event.replaced:
                left = (Replacement(turn=r.turn, text=self._texts[r.turn]) for r in event.replaced)
                return event.model_copy(update={"replaced": tuple(left)})
            case TextsImported():
                texts = (
                    each.model_copy(update={"text": self._texts.get(each.turn, each.text)})
                    for each in event.texts
                )
                return event.model_copy(update={"texts": tuple(texts)})
            case TurnSummarised() if is_touched:
                counts = {name: n for name, n in event.counts.items() if name != "outside_canon"}
                return TurnSummarised(answered=event.answered, counts=counts)
        return event

    def _take(self, event: TranscriptCleaned) -> None:
        texts = dict.fromkeys(event.emptied, "") | {r.turn: r.text for r in event.replaced}
        self._texts |= texts
        self._topics |= self._replied.intersection(texts)
        self._replies |= self._replied.intersection((*texts, *event.replies))
        self._recalls |= self._replied.intersection(event.recalls)

    def _input(self, event: InputAccepted, turn: int) -> InputAccepted:
        left = event.input
        if turn in self._texts and isinstance(left, Message):
            left = left.model_copy(update={"text": self._texts[turn]})
        elif turn in self._texts:
            left = without_words(left)
        return event.model_copy(update={"input": left, "cleaned": True})

    def _reply(self, event: Replied, turn: int) -> Replied:
        if turn in self._recalls:
            event = event.model_copy(update={"recalled": ()})
        if turn in self._topics:
            event = event.model_copy(update={"user": without_topic(event.user)})
        if turn in self._replies and event.reply.text:
            reply = Reply(text=WITHHELD, engine=event.reply.engine)
            event = event.model_copy(update={"reply": reply, "recalled": (), "cleaned": True})
        return event
