"""She undoes the previous message at once. About anything earlier, or in doubt, she asks."""

from collections.abc import Sequence

from novaberg_contracts.conversation import Answer
from novaberg_contracts.forgetting import Clue, Part
from novaberg_contracts.writes import TURNS_AT_ONCE, UndoOrdered, Write
from novaberg_german.forgetting.clues import holds
from novaberg_german.undoing.requests import UndoRequest, undo_request
from novaberg_sachlage.domain.forgetting.asking import without_request
from novaberg_sachlage.domain.turn import Turn
from novaberg_sachlage.domain.undoing.accounts import WORDING, quoted
from novaberg_sachlage.domain.words import quotes


def asked_in(turn: Turn) -> UndoRequest | None:
    """An order that names its own target, such as restoring a note, is its agent's."""
    said, text = turn.derivation, turn.text or ""
    request = undo_request(said.segments, text)
    if request is None or turn.agenda.ergebnis.erbeten or said.rollenspiel or said.vergiss_das:
        return None
    own = " ".join(segment.words(text) for segment in request.segments)
    forms = (o.form for route in said.routes if quotes(own, route.text) for o in route.orders)
    is_an_order = any(form.action == "reactivate" and form.target for form in forms)
    return None if is_an_order and request.named else request


def recent_turns(turn: Turn) -> tuple[int, ...]:
    """Those that it may mean. A second request goes further back, rather than undo the first."""
    exchanges = turn.agenda.eingang.exchanges
    return tuple(e.turn for e in exchanges if e.text and e.turn not in turn.lage.undos)[
        -TURNS_AT_ONCE:
    ]


def choose(turn: Turn, request: UndoRequest, writes: Sequence[Write]) -> Turn:
    previous, words = turn.lage.letzte_nachricht, WORDING[turn.language]
    if turn.lage.offen and not any(write.turn == previous for write in writes):
        # Nothing is written yet, so taking it back is a no to her question.
        answer = Answer(art="nein", text=turn.text or "")
        return without_asking(turn, request).with_derivation(antwort=answer)
    turn = without_asking(turn, request).with_lage(offen=None)
    fits = {write: sum(_names(word, write) for word in request.named) for write in writes}
    best = max(fits.values(), default=0)
    is_withheld = previous and all(e.turn != previous for e in turn.agenda.eingang.exchanges)
    if is_withheld and not best:
        return turn.with_results(zurueckgenommen="nichts", bilanz=words["vergessen"])
    fitting = [w for w in writes if fits[w] == best and (w.zustand == "gilt" or w.turn == previous)]
    if not fitting:
        return turn.with_results(zurueckgenommen="nichts", bilanz=words["nichts"])
    newest = max(write.turn for write in fitting)
    meant = [write for write in fitting if write.turn == newest]
    is_a_part = len(meant) < sum(write.turn == newest for write in writes)
    order = UndoOrdered(turn=newest, only=tuple(write.id for write in meant if is_a_part))
    if request.is_sure and newest == previous and (best or not request.named):
        return ordered(turn, order)
    nachfrage = words["frage"].format(was=quoted(meant, turn.language))
    return turn.with_lage(ruecknahme=order).with_results(nachfrage=nachfrage)


def answered(turn: Turn, offer: UndoOrdered) -> Turn | None:
    """None if the message is no answer to her question."""
    answer, again = turn.derivation.antwort, asked_in(turn)
    turn = turn.with_lage(offen=None)
    if again and not again.named and not (answer and answer.art == "nein"):
        return ordered(without_asking(turn, again), offer)
    if again or answer is None or answer.art not in ("ja", "nein"):
        return None
    turn = turn.with_derivation(antwort=None, akte=())
    return ordered(turn, offer) if answer.art == "ja" else turn.with_results(abgelehnt="rueckfrage")


def ordered(turn: Turn, order: UndoOrdered) -> Turn:
    """The turn waits for the services' reports. Nothing that it holds may repeat what goes."""
    undos = (*turn.lage.undos, turn.number)[-TURNS_AT_ONCE:]
    turn = turn.with_lage(undos=undos, objekte=(), gesagt=(), geschrieben=())
    return turn.with_agenda(ruecknahme=order)


def without_asking(turn: Turn, request: UndoRequest) -> Turn:
    """The turn as if the message held only what it says besides."""
    spans = tuple((segment.start, segment.end) for segment in request.segments)
    rest = without_request(turn, Part(turn=turn.number, spans=spans)).derivation
    return turn.with_agenda(derivation=rest)


def _names(word: str, write: Write) -> bool:
    return holds(write.text, Clue(words=(word,)))
