"""Asks the calendar what an order would do, where that must be known before it is carried out."""

from novaberg_auftraege.classifying import Ctx
from novaberg_auftraege.domain import calendar
from novaberg_auftraege.domain.state import Step
from novaberg_auftraege.domain.steps import failed
from novaberg_contracts.auftraege import Order
from novaberg_contracts.timeline import CalendarResult, CheckCalendarOrder
from novaberg_mesh import Unavailable


async def check(order: Order, zone: str, ctx: Ctx) -> Step:
    try:
        found = await ctx.ask(CheckCalendarOrder(form=calendar.kalender(order), zone=zone))
        if found.aehnlich:
            order = calendar.aimed_at_similar(order, found)
            found = await ctx.ask(CheckCalendarOrder(form=calendar.kalender(order), zone=zone))
    except Unavailable:
        ctx.loud("the calendar could not check an order")
        return failed(order, "ausfall", "ausfall")
    return calendar.checked(order, found, ctx.at)


async def take_result(order: Order, result: CalendarResult | None, ctx: Ctx) -> Step:
    if result and result.check and result.check.aehnlich:
        return await check(calendar.aimed_at_similar(order, result.check), ctx.state.zone, ctx)
    return calendar.reported(order, result, ctx.at, ctx.turn)
