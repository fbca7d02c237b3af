"""Puts a turn's words back into its archived events, for a replay. Only one event keeps each."""

from collections import defaultdict, deque
from functools import partial

from novaberg_contracts import Envelope
from novaberg_contracts.conversation import Exchange
from novaberg_contracts.gateway import InputAccepted, Message, Replied, TurnAdmitted, TurnSettled
from novaberg_contracts.perception import Perceived, Segmented

TYPES = (InputAccepted.event_type, Replied.event_type, TurnSettled.event_type)
EXCHANGES = 5


class Restorer:
    def __init__(self) -> None:
        self._accepted: dict[tuple[str, int], InputAccepted] = {}
        self._exchanges = defaultdict[str, deque[Exchange]](partial(deque, maxlen=EXCHANGES))

    def restored(self, envelope: Envelope) -> Envelope | None:
        """None if the words are gone, so that nothing can be run on it again."""
        key, event = (envelope.pair, envelope.turn), envelope.data
        if not envelope.archived:
            return envelope
        if isinstance(event, InputAccepted):
            self._accepted[key] = event
        elif isinstance(event, TurnSettled):
            self._accepted.pop(key, None)
        accepted = self._accepted.get(key)
        if accepted is None or accepted.cleaned:
            return None
        text = accepted.input.text if isinstance(accepted.input, Message) else None
        exchanges = self._exchanges[envelope.pair]
        words: dict[str, object] = {}
        match event:
            case TurnAdmitted():
                words = {"input": accepted.input, "exchanges": tuple(exchanges)}
            case Perceived():
                words = {"text": text}
            case Replied(reply=reply):
                words = {"text": text}
                if reply.text:
                    said = Exchange(turn=envelope.turn, at=envelope.at, text=text, reply=reply.text)
                    exchanges.append(said)
            case Segmented():
                has_reply = exchanges and exchanges[-1].turn == envelope.turn
                words = {"text": text, "reply": exchanges[-1].reply if has_reply else ""}
        return envelope.model_copy(update={"data": event.model_copy(update=words)})
