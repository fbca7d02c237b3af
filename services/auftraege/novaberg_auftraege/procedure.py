"""One turn's orders, from the answer and the routes to their steps.

All that asks another service or a model comes first. The writes follow, in the order spoken, so
that each order sees what the one before it wrote.
"""

from dataclasses import dataclass

from novaberg_auftraege import asking_calendar
from novaberg_auftraege.classifying import Ctx, Readings, classify
from novaberg_auftraege.domain import answers, anweisungen, calendar
from novaberg_auftraege.domain.desk import abandoned, focused, in_focus
from novaberg_auftraege.domain.readings import REJECTED, RewriteRequest
from novaberg_auftraege.domain.state import Desk, Step
from novaberg_auftraege.domain.steps import Occasion, changed, failed, refused, with_form
from novaberg_auftraege.domain.wording import say
from novaberg_auftraege.engines.ports import REWRITE
from novaberg_auftraege.finding import check_note_order, find_notes
from novaberg_auftraege.store.shelf import Shelf
from novaberg_auftraege.writing import write_items
from novaberg_contracts.auftraege import (
    MOST_ORDERS,
    Order,
    OrderForm,
    OrdersIssued,
)
from novaberg_german.times import hangs_on_another

_NO_ORDER = Order(form=OrderForm(agent="notizen", action=REJECTED))


@dataclass
class Procedure:
    issued: OrdersIssued
    ctx: Ctx
    desk: Desk

    @property
    def shelf(self) -> Shelf:
        return Shelf(self.ctx.db, self.ctx.pair)

    async def run(self) -> list[Step]:
        prepared = [await self._prepare(each) for each in await self._gather()]
        steps = []
        for each in prepared:
            steps.append(each if isinstance(each, Step) else await self._execute(each))
        return steps

    async def _gather(self) -> list[Readings | Step]:
        issued, desk = self.issued, self.desk
        new: list[Readings | Step] = []
        for route in issued.routes:
            new += await classify(route, issued, self.ctx)
        if len(new) > MOST_ORDERS:
            text = say("allgemein.zu_viele", anzahl=MOST_ORDERS)
            new = [*new[:MOST_ORDERS], refused(_NO_ORDER, "zu_viele", text)]
        new += [(Order(form=form, bestaetigt=True),) for form in issued.formulare]
        if issued.antwort is None:
            moved_on = bool(issued.routes)
            self.desk = changed(desk, wartend=()) if moved_on else desk
            return [*new, *map(abandoned, desk.wartend if moved_on else ())]
        self.desk = changed(desk, frage=None, gefragt=None, wartend=())
        if desk.frage is None:
            return new or [refused(_NO_ORDER, "nichts_offen", say("allgemein.nichts_offen"))]
        if answers.is_expired(desk.gefragt, self.ctx.at, self.ctx.tuning.question_seconds):
            return [answers.too_late(desk.frage), *map(abandoned, desk.wartend), *new]
        waiting = [(order,) for order in desk.wartend]
        first = new[0] if new and issued.antwort.art != "ja" else None
        if isinstance(first, tuple) and (meant := answers.reinterpreted(desk.frage, first[0])):
            return [(meant, *first[1:]), *new[1:], *waiting]
        taken = answers.take(desk.frage, issued.antwort, issued.text)
        return [taken if isinstance(taken, Step) else (taken,), *waiting, *new]

    async def _prepare(self, each: Readings | Step) -> Order | Step:
        """The first reading that finds its target. The calendar is asked here and now."""
        if isinstance(each, Step):
            return each
        tried: list[Order | Step] = []
        for order in each:
            if order.form.agent == "timeline":
                step = await self._check_calendar(order, is_only_reading=len(each) == 1)
                tried.append(step)
            else:
                tried.append(await self._with_new_text(order))
                step = await self._check(order) if len(each) > 1 else Step(order=order)
            if not (step.outcome and step.outcome.grund in ("kein_ziel", "kein_auftrag")):
                return tried[-1]
        return tried[0]

    async def _check_calendar(self, order: Order, *, is_only_reading: bool) -> Step:
        form = calendar.kalender(order)
        is_aimed = form.target or form.target_id or form.target_zeit or form.personen
        if form.action == "create" and not (form.bezug or form.bezug_zeit):
            focus = in_focus(self.desk, "timeline", self._since)
            is_hanging = hangs_on_another(form.zeitausdruck or "")
            order = (
                changed(order, form=calendar.amended(order, target_id=focus))
                if is_hanging
                else order
            )
        elif form.action not in ("create", "read") and not is_aimed:
            focus = in_focus(self.desk, "timeline", self._since)
            order = changed(order, form=calendar.amended(order, target_id=focus))
            order = order if focus else changed(order, konfidenz="niedrig")
        if is_only_reading and calendar.is_clean(order):
            return Step(order=order)
        return await asking_calendar.check(order, self.issued.zone, self.ctx)

    async def _with_new_text(self, order: Order) -> Order:
        """An update that dictates nothing ("mach das höflicher") has a model write the text."""
        form = order.form
        if (form.agent, form.action) != ("notizen", "update") or form.text or form.typ:
            return order
        focus = in_focus(self.desk, "notizen", self._since)
        found, _ = await find_notes(form, self.shelf, focus, self.ctx.tuning.choices)
        if len(found) != 1 or form.elemente:
            return order
        request = RewriteRequest(inhalt=found[0].note.inhalt, auftrag=form.normalisiert)
        text = (await self.ctx.read(REWRITE, request)).answer.text.strip()
        lines = tuple(filter(None, text.splitlines())) if found[0].elemente else ()
        text = "" if lines else text
        return with_form(
            order, target_id=found[0].id, statt=None, text=text or None, elemente=lines
        )

    @property
    def _since(self) -> int:
        return self.ctx.turn - self.ctx.tuning.focus_turns

    async def _check(self, order: Order) -> Step:
        ctx = self.ctx
        occasion = Occasion(ctx.at, ctx.turn, ctx.new_id(), ctx.tuning)
        if order.form.agent != "notizen":
            return anweisungen.decide(order, await self.shelf.of_agent(order.form.agent), occasion)
        previous = max((e.turn for e in self.issued.exchanges if e.text), default=ctx.turn - 1)
        focus = in_focus(self.desk, "notizen", min(self._since, previous))
        just_handled = in_focus(self.desk, "notizen", previous) is not None
        return await check_note_order(order, self.shelf, occasion, focus, just_handled)

    async def _execute(self, order: Order) -> Step:
        step = await self._check(order)
        if step.nachher and not await write_items(step.nachher, self.ctx):
            return failed(order, "verifikation")
        self.desk = focused(self.desk, [step], self.ctx.turn)
        return step
