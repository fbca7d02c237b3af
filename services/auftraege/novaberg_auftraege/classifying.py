"""Turns a route into vetted orders."""

from novaberg_auftraege.domain.confidence import hints
from novaberg_auftraege.domain.readings import REJECTED, ClassifyRequest
from novaberg_auftraege.domain.state import Desk, Step
from novaberg_auftraege.domain.steps import changed, refused
from novaberg_auftraege.domain.tuning import Tuning
from novaberg_auftraege.domain.vetting import vet
from novaberg_auftraege.engines.embedded import fit_orders
from novaberg_auftraege.store.shelf import Shelf
from novaberg_contracts.auftraege import Classification, Item, Order, OrderForm, OrdersIssued, Route
from novaberg_mesh import Context

Ctx = Context[Desk, Tuning]
Readings = tuple[Order, ...]
"""What one request may mean, the likeliest first."""

_EXCHANGES = 5


async def classify(route: Route, issued: OrdersIssued, ctx: Ctx) -> list[Readings | Step]:
    trusted = ctx.tuning.trusted_count
    request = ClassifyRequest(
        route=route,
        text=issued.text,
        exchanges=issued.exchanges[-_EXCHANGES:],
        items=await _shown(route, ctx),
        hints=tuple(hints(route.agent, route.text.partition(": ")[0], ctx.state.verben, trusted)),
    )
    unread = Order(form=OrderForm(agent=route.agent, action=REJECTED))

    def vetted(read: Classification) -> Readings:
        each = (changed(read, form=form) for form in (read.form, *read.alternativen))
        return tuple(vet(one, request, ctx.state.verben, trusted, ctx.loud) for one in each)

    orders = [vetted(read) for read in fit_orders(request) if read.form.action != REJECTED]
    return [*orders] or [refused(unread, "kein_auftrag", "")]


async def _shown(route: Route, ctx: Ctx) -> tuple[Item, ...]:
    shelf = Shelf(ctx.db, ctx.pair)
    if route.agent == "timeline":
        return ()
    if route.agent != "notizen":
        return tuple(await shelf.of_agent(route.agent))
    newest = await shelf.newest(ctx.tuning.notes_shown)
    return tuple(changed(note, text="", elemente=()) for note in reversed(newest))
