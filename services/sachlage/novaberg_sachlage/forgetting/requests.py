"""The one path of a request to forget, from the chat, the page or the API."""

from collections.abc import Awaitable, Callable, Sequence

from novaberg_contracts.derivation import Derivation
from novaberg_contracts.forgetting import Clue, Forgotten, Meant, Part, Proposal
from novaberg_contracts.gateway import Edit
from novaberg_contracts.segments import is_private
from novaberg_german.forgetting.requests import is_plain_plea, secrecy_points
from novaberg_mesh import Context, Unavailable
from novaberg_sachlage.domain.forgetting import aftermath, asking
from novaberg_sachlage.domain.forgetting.accounts import (
    MOST_LISTED,
    WORDING,
    account,
    question,
)
from novaberg_sachlage.domain.forgetting.candidates import Verdict, together
from novaberg_sachlage.domain.forgetting.messages import united
from novaberg_sachlage.domain.reference.binding import Resolution
from novaberg_sachlage.domain.turn import Turn
from novaberg_sachlage.forgetting import finding, imported
from novaberg_sachlage.forgetting.scoping import sample_of, scope_of, scope_of_verdict
from novaberg_sachlage.forgetting.stores import Stores
from novaberg_sachlage.sources import Ctx

OwnPart = Callable[[Sequence[Clue]], Part]
"""What goes of the request's own message, given the clues to what else goes."""


async def take_edit(ctx: Ctx, turn: Turn) -> Turn:
    edit = turn.agenda.eingang.input
    if isinstance(edit, Edit) and edit.zurueckziehen:
        return await imported.withdraw(ctx, turn, edit.zurueckziehen)
    if not (isinstance(edit, Edit) and edit.forgets):
        return turn
    stores = Stores(ctx, ctx.turn)
    return await _carry_out(turn, finding.meant_by_edit(edit, stores), _whole(turn), stores)


async def take_up(ctx: Ctx, turn: Turn) -> Turn:
    """Before any name is bound: an answer to her offer to forget, and a plea for secrecy."""
    proposal, is_secret = turn.lage.vorschlag, turn.lage.vertraulich
    turn, stores = turn.with_lage(vorschlag=None, vertraulich=False), Stores(ctx, ctx.turn)
    if proposal and turn.lage.offen:
        turn = turn.with_lage(offen=None)
        if (chosen := asking.chosen_from(proposal, turn)) is not None:
            return await _answered(turn, proposal, chosen, stores)
        turn = turn.with_derivation(antwort=None)
    segments, text = turn.derivation.segments, turn.text or ""
    if not (is_secret or is_private(segments)):
        return turn
    points = secrecy_points(segments, text) if is_private(segments) else 0
    if points == -1:

        async def previous() -> Verdict:
            verdict = await finding.just_said(turn, stores)
            return verdict if is_plain_plea(text) else verdict.in_doubt()

        return await _carry_out(turn, previous(), _whole(turn), stores)
    turn = turn.with_agenda(derivation=Derivation()).with_lage(vertraulich=points == 1)
    forgotten = Forgotten(messages=(Part(turn=turn.number),))
    return aftermath.ordered(
        turn, forgotten, WORDING[turn.language]["naechste" if points else "vertraulich"]
    )


async def take_request(ctx: Ctx, turn: Turn, resolution: Resolution) -> Turn:
    is_busy = turn.agenda.ergebnis.erbeten == "vergessen"
    asked, stores = None if is_busy else asking.asked_in(turn, resolution), Stores(ctx, ctx.turn)
    if asked is None:
        return asking.without_wishes(turn)
    if asked.request.is_about_the_user:
        turn = asking.without_request(turn, Part(turn=turn.number))
        return turn.with_results(erbeten="vergessen", bilanz=WORDING[turn.language]["alles"])
    try:
        if await finding.is_an_order(asked, stores):
            return asking.without_wishes(turn)
    except Unavailable:
        ctx.loud("the rules and reminders could not be read")
    said = turn.derivation

    def own(secrets: Sequence[Clue]) -> Part:
        return asking.own_part(asked, said, secrets)

    done = await _carry_out(turn, finding.meant_by(asked, turn, stores), own, stores)
    results = done.agenda.ergebnis
    if asked.lead_in and asked.request.is_bare and not (results.bilanz or results.nachfrage):
        return done.with_results(bilanz=WORDING[turn.language]["vertraulich"])
    return done


async def _answered(
    turn: Turn, proposal: Proposal, chosen: Sequence[Meant], stores: Stores
) -> Turn:
    part = asking.answer_part(turn)
    if not chosen:
        return asking.without_request(turn, part).with_results(abgelehnt="rueckfrage")
    spared = len(proposal.options) - len(chosen)

    async def verdict() -> Verdict:
        return Verdict(chosen, mentions=() if spared else proposal.mentions, spared=spared)

    return await _carry_out(turn, verdict(), lambda _: part, stores, proposal.request)


async def _carry_out(
    turn: Turn, found: Awaitable[Verdict], own: OwnPart, stores: Stores, *earlier: Part
) -> Turn:
    """All or nothing: with the message gone, a second try could not find its copies."""
    try:
        verdict = await found
        scope = await scope_of_verdict(verdict, stores)
        request = own(scope.clues)
        turn = asking.without_request(turn, request) if turn.text is not None else turn
        if verdict.doubtful:
            turn = await _proposing(turn, verdict, request, stores)
    except Unavailable:
        assert isinstance(stores.ctx, Context), "only a turn forgets"
        stores.ctx.loud("a request to forget could not be looked into")
        request = own(())
        turn = asking.without_request(turn, request).without("sachlage")
        return aftermath.ordered(
            turn, Forgotten(messages=(request,)), WORDING[turn.language]["ausfall"]
        )
    if verdict.doubtful and not verdict.sure:
        return turn.with_results(erbeten="vergessen")
    messages = united((*scope.forgotten.messages, *earlier, request))
    forgotten = scope.forgotten.model_copy(update={"messages": messages})
    turn = turn.with_agenda(eigenschaften=scope.properties)
    return aftermath.ordered(turn, forgotten, account(scope, verdict.spared, turn.language))


async def _proposing(turn: Turn, verdict: Verdict, request: Part, stores: Stores) -> Turn:
    options = verdict.doubtful
    options = options if len(options) <= MOST_LISTED else [together(options)]
    samples = [await sample_of(option, stores, turn.zone, turn.language) for option in options]
    meant = together(options)
    parts = united((*meant.parts, *verdict.mentions))
    scope = await scope_of(meant.model_copy(update={"parts": parts}), stores)
    proposal = Proposal(options=tuple(options), mentions=tuple(verdict.mentions), request=request)
    nachfrage = question(samples, scope, turn.language, is_rest=bool(verdict.sure))
    return turn.with_lage(vorschlag=proposal).with_results(nachfrage=nachfrage)


def _whole(turn: Turn) -> OwnPart:
    return lambda _: Part(turn=turn.number)
