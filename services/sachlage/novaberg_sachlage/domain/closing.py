"""After the reply: the passive orders, and what the services that close later must know."""

from novaberg_contracts.fakten import Binding, FactsOrdered
from novaberg_contracts.gateway import Replied
from novaberg_contracts.sachlage import SachlageClosed
from novaberg_contracts.timeline import EventResult, EventsOrdered
from novaberg_sachlage.domain.clarifying.cases import asked
from novaberg_sachlage.domain.reference.objects import acute_entities
from novaberg_sachlage.domain.situation import Closing, Notices, Sachlage
from novaberg_sachlage.domain.writing.orders import may_be_event


def replied(lage: Sachlage, event: Replied, number: int) -> Sachlage:
    """The gateway's fixed reply may come before the turn was situated, or even derived."""
    closing, reply = lage.closing, event.reply
    if closing.turn != number:
        art = "tick" if event.text is None else "message"
        closing = Closing.model_validate({"turn": number, "art": art, "zone": event.zone})
    if closing.phase != "antwort":
        closing = closing.model_copy(update={"failed": ("sachlage",)})
        lage = lage.model_copy(update={"ausgefallen": True})
    if closing.frage and reply.frage:
        lage = asked(lage, closing.frage)
    erinnert = (*closing.erinnert, *reply.erinnert)
    closing = closing.model_copy(
        update={"zitiert": reply.zitiert, "erinnert": erinnert, "follow_up": reply.follow_up}
    )
    return lage.model_copy(update={"closing": closing, "agenda": None})


def event_order(lage: Sachlage) -> EventsOrdered | None:
    closing = lage.closing
    if not any(map(may_be_event, closing.kandidaten)):
        return None
    return EventsOrdered(anlass="passiv", zone=closing.zone, kandidaten=closing.kandidaten)


def fact_order(lage: Sachlage, ereignisse: tuple[EventResult, ...] = ()) -> FactsOrdered:
    closing = lage.closing
    return FactsOrdered(
        anlass="passiv",
        kandidaten=closing.kandidaten,
        ereignisse=ereignisse,
        ausgefallen=lage.ausgefallen,
        entries=closing.entries,
        zitiert=closing.zitiert,
    )


def close(lage: Sachlage, bindungen: tuple[Binding, ...]) -> tuple[Sachlage, SachlageClosed]:
    closing, notices = lage.closing, lage.notices
    is_read = closing.art == "message" and not lage.ausgefallen
    bound = (
        Binding(mention=o.mention, entity=o.entity) for o in lage.objekte if o.akut and o.entity
    )
    closed = SachlageClosed(
        art=closing.art,
        zone=closing.zone,
        entities=tuple(e.id for e in acute_entities(lage) if is_read and not e.selbst),
        bindungen=(*bindungen, *(bound if is_read else ())),
        merges=notices.merges,
        withheld=notices.withheld,
        forgot=notices.forgot,
        entries=closing.entries,
        erinnert=closing.erinnert,
        segments=closing.segments,
        outdated=closing.outdated,
        follow_up=closing.follow_up,
        failed=closing.failed,
    )
    return done(lage, closing.turn), closed


def done(lage: Sachlage, turn: int) -> Sachlage:
    """`SachlageClosed` has handed on what the turn gathered."""
    return lage.model_copy(update={"closing": Closing(turn=turn), "notices": Notices()})


def with_closing(lage: Sachlage, **changes: object) -> Sachlage:
    return lage.model_copy(update={"closing": lage.closing.model_copy(update=changes)})
