"""What a message asks her to forget, what it answers to her offer, and what else it says."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from novaberg_contracts.auftraege import Route
from novaberg_contracts.conversation import Answer
from novaberg_contracts.derivation import Derivation
from novaberg_contracts.forgetting import Clue, Meant, Part, Proposal
from novaberg_contracts.segments import ORDERING, TaggedSegment
from novaberg_contracts.triples import Candidate, Triple
from novaberg_german.forgetting.clues import codes_in, holds_any
from novaberg_german.forgetting.pieces import Piece, blanked, concerned, holding, pieces_of
from novaberg_german.forgetting.requests import (
    Request,
    asking_to_forget,
    deletes_a_memory,
    heard,
    numbers_in,
    read_request,
)
from novaberg_german.text.words import words
from novaberg_sachlage.domain.forgetting.messages import Message
from novaberg_sachlage.domain.reference.binding import Resolution
from novaberg_sachlage.domain.reference.mentions import label, pinned
from novaberg_sachlage.domain.turn import Turn
from novaberg_sachlage.domain.words import quotes

_COURTESIES = ("gruss", "dank", "abschied", "entschuldigung")
_RULES = ("direktiven", "charakter")


@dataclass(frozen=True)
class Asked:
    request: Request
    message: Message
    asking: Collection[int]
    """The places of the pieces that ask for it."""
    tripel: tuple[Triple, ...]
    """The facts that the grammar takes it to name."""
    may_be_rule: bool
    """ "Vergiss das mit den Emojis" lifts a rule, if there is one about them."""
    may_be_reminder: bool
    """ "Lösch die Erinnerung an die Miete" deletes an entry, if there is one of that name."""

    @property
    def lead_in(self) -> list[Piece]:
        before = self.message.pieces[: min(self.asking, default=0)]
        return [piece for piece in before if piece.tells and not piece.is_empty]


def asked_in(turn: Turn, resolution: Resolution) -> Asked | None:
    """The tagger or the grammar may hear it. If either is in doubt, she asks first."""
    said, text = turn.derivation, turn.text or ""
    wishes = [candidate for candidate in said.kandidaten if candidate.bitte == "vergessen"]
    segments = heard(said.segments, text)
    parsed = [s for s in segments if any(_is_in(wish, s, text) for wish in wishes)]
    tagged = [segment for segment in segments if segment.act == "forget"]
    is_parsed = bool(parsed or said.vergiss_das)
    if not (asking := tagged or parsed or (segments[:1] if said.vergiss_das else [])):
        return None
    request = read_request(text, asking, turn.at, turn.zone)
    if said.vergiss_das and not tagged:
        request = replace(request, topics=(), is_sure=len(segments) == 1)
    request = replace(request, is_sure=request.is_sure or bool(parsed or (tagged and is_parsed)))
    segments = [s.model_copy(update={"act": "forget"}) if s in asking else s for s in segments]
    routes = [route for route in said.routes if any(_overlaps(route, s, text) for s in asking)]
    dated = [route for route in routes if _is_only_if_entered(route)]
    if _is_for_an_agent(turn, request, [r for r in routes if r not in dated], is_parsed=is_parsed):
        return None
    message = Message(turn.number, turn.at, text, pieces_of(text, segments))
    return Asked(
        request=request,
        message=message,
        asking=message.within([(segment.start, segment.end) for segment in asking]),
        tripel=tuple(t for c in wishes for each in c.tripel for t in _bound(each, resolution)),
        may_be_rule=any(route.agent in _RULES for route in routes),
        may_be_reminder=bool(dated),
    )


def own_part(asked: Asked, said: Derivation, secrets: Sequence[Clue]) -> Part:
    """The request goes too, but not what its message orders, or tells as news."""
    message, pieces = asked.message, asked.message.pieces
    changes = message.within([(s.start, s.end) for s in said.segments if "change" in s.marks])
    belege = [beleg for c in said.kandidaten if c.bitte != "vergessen" for beleg in c.belege[-1:]]

    def is_news(place: int, piece: Piece) -> bool:
        is_stated = any(quotes(piece.text, beleg) for beleg in belege)
        is_new = place in changes or is_stated or bool(codes_in(piece.text))
        return is_new and place > min(asked.asking) and not holds_any(piece.text, secrets)

    spared = {n for n, piece in enumerate(pieces) if piece.act in ORDERING or is_news(n, piece)}
    hits = holding(pieces, [*secrets, *(topic.clue for topic in asked.request.topics)])
    hits |= set(range(min(asked.asking))) if asked.request.is_bare else set()
    spared -= set(asked.asking)
    return Part(turn=message.turn, spans=concerned(pieces, {*hits, *asked.asking}, spared=spared))


def without_request(turn: Turn, part: Part) -> Turn:
    """The turn as if the message held only what stays of it."""
    said = turn.derivation
    left = blanked(turn.text or "", part.spans) if part.spans else ""
    rest = Derivation(
        segments=tuple(s for s in said.segments if s.words(left) == s.words(turn.text or "")),
        objekte=tuple(o for o in said.objekte if quotes(left, label(o.mention))),
        kandidaten=tuple(
            c for c in said.kandidaten if c.bitte != "vergessen" and quotes(left, c.belege[-1])
        ),
        fragen=tuple(frage for frage in said.fragen if quotes(left, frage.text)),
        routes=tuple(route for route in said.routes if quotes(left, route.text)),
        akte=tuple(akt for akt in said.akte if akt in _COURTESIES),
        termin=said.termin if said.termin and quotes(left, said.termin.titel) else None,
        rollenspiel=said.rollenspiel,
    )
    return turn.with_agenda(derivation=rest).with_lage(objekte=(), thema="")


def without_wishes(turn: Turn) -> Turn:
    kandidaten = tuple(c for c in turn.derivation.kandidaten if c.bitte != "vergessen")
    return turn.with_derivation(kandidaten=kandidaten, vergiss_das=False)


def chosen_from(proposal: Proposal, turn: Turn) -> Sequence[Meant] | None:
    """None if the message is no answer. Only a plain yes, or a number, chooses anything."""
    answer, text, options = turn.derivation.antwort, turn.text or "", proposal.options
    numbers, is_excluding = numbers_in(text, len(options))
    if numbers and len(options) > 1:
        return [each for n, each in enumerate(options, 1) if (n in numbers) != is_excluding]
    if answer and answer.art in ("nein", "keine"):
        return ()
    return options if _agrees(answer, turn) else None


def answer_part(turn: Turn) -> Part:
    """Her question's answer goes with the request, but not what its message says besides."""
    pieces = pieces_of(turn.text or "", turn.derivation.segments)
    if len(pieces) < 2:
        return Part(turn=turn.number)
    spared = {n for n, piece in enumerate(pieces) if n and not piece.is_empty}
    return Part(turn=turn.number, spans=concerned(pieces, {0}, spared=spared))


def _agrees(answer: Answer | None, turn: Turn) -> bool:
    text = turn.text or ""
    asking = asking_to_forget(turn.derivation.segments, text)
    again = read_request(text, asking, turn.at, turn.zone) if asking else None
    if answer and answer.art == "ja":
        return not {"aber", "nur", "ausser"} & set(words(text))
    return again is not None and again.is_bare and again.is_sure and not again.is_about_the_user


def _is_only_if_entered(route: Route) -> bool:
    is_loose = deletes_a_memory(route.text) or all(order.beilaeufig for order in route.orders)
    return route.agent == "timeline" and is_loose


def _is_for_an_agent(
    turn: Turn, request: Request, routes: Sequence[Route], *, is_parsed: bool
) -> bool:
    order = turn.agenda.auftrag
    if order and order.antwort and request.is_bare:
        return True
    if is_parsed or request.names_memory:
        return False
    # "Lösch das" after an order takes back that order.
    is_last = any(route.agent == turn.lage.agent for route in routes)
    return bool(routes) and (is_last if request.is_bare else not request.is_sure)


def _bound(tripel: Triple, resolution: Resolution) -> list[Triple]:
    """Once for each of several who may be meant."""
    matches = () if tripel.subjekt.selbst else resolution.of(tripel.subjekt)
    subjects = [pinned(tripel.subjekt, match.entity.id) for match in matches] or [tripel.subjekt]
    return [tripel.model_copy(update={"subjekt": subjekt}) for subjekt in subjects]


def _is_in(candidate: Candidate, segment: TaggedSegment, text: str) -> bool:
    said = segment.words(text)
    return any(quotes(said, beleg) or quotes(beleg, said) for beleg in candidate.belege)


def _overlaps(route: Route, segment: TaggedSegment, text: str) -> bool:
    start = text.find(route.text)
    return start < segment.end and segment.start < start + len(route.text)
