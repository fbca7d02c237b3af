"""Carries out one order, step by step. Each step is written and read back before the next."""

from collections.abc import Sequence
from typing import Protocol
from uuid import UUID

from pydantic import JsonValue

from novaberg_contracts import fakten
from novaberg_contracts.fakten import Binding, FactsOrdered, GraphChanged, Merge, TripleResult
from novaberg_contracts.triples import Mention, Triple
from novaberg_fakten.domain.changing import decisions, entries, lapsing
from novaberg_fakten.domain.checking.vetting import LOUD
from novaberg_fakten.domain.claims import Claim, claim
from novaberg_fakten.domain.draft import Draft, Moment, Rejected, Source
from novaberg_fakten.domain.graph import Graph
from novaberg_fakten.domain.identity import groups, merging
from novaberg_fakten.domain.identity.cast import Cast
from novaberg_fakten.domain.views.reader import Reader

# The person is real, even though what was said of them could not be stored.
_STILL_INTRODUCES = ("zukunft_ohne_zeit", "ereignis_fehlt")


class Records(Protocol):
    async def write(self, change: GraphChanged) -> bool:
        """Store the change, and tell whether it could be read back."""

    def loud(self, what: str, **details: JsonValue) -> None: ...


class Procedure:
    def __init__(self, order: FactsOrdered, graph: Graph, moment: Moment, records: Records) -> None:
        self.order, self.graph = order, graph
        self.results: list[TripleResult] = []
        self.merge: Merge | None = None
        self.failed = False
        """A step other than a triple went wrong."""
        self._before, self._moment, self._records = graph, moment, records
        self._bound: dict[Mention, UUID] = {}

    async def run(self, triples: Sequence[tuple[int, Triple]], valid: Sequence[int]) -> None:
        """`triples` come with their candidate's place, and `valid` lists the usable places."""
        order, turn = self.order, self._moment.turn
        await self._merge()
        await self._follow_entries()
        for tripel in order.tripel:
            await self._apply(Claim(tripel, Source("mensch", turn)))
        for index, tripel in triples:
            await self._apply(claim(order, index, tripel, turn))
        for index in filter(self._needs_introduction, valid):
            about = Triple(subjekt=order.kandidaten[index].subjekt, beziehung="kennt")
            await self._introduce(claim(order, index, about, turn))
        for index in valid:
            await self._move_out(index)
        await self._unite_kin()

    @property
    def bindings(self) -> tuple[Binding, ...]:
        reader = Reader(self.graph, self._moment.now, self._moment.tuning)
        return tuple(Binding(mention=m, entity=reader.entity(e)) for m, e in self._bound.items())

    async def _merge(self) -> None:
        if self.order.zusammenlegen is None:
            return
        draft = self._draft()
        try:
            merge = merging.merge(draft, *self.order.zusammenlegen, self.order.name)
        except Rejected as refusal:
            self._records.loud("a merge was refused", grund=refusal.grund)
            self.failed = True
        else:
            self.merge = merge if await self._must_keep(draft, fakten.EntitiesMerged) else None

    async def _unite_kin(self) -> None:
        """A turn reports one merge. A second is made when facts are next written."""
        draft, anchors = self._draft(), (self.graph.user, *self._bound.values())
        merge = None if self.merge else groups.unite(draft, anchors, self._before)
        if merge and await self._must_keep(draft, fakten.EntitiesMerged):
            self.merge = merge
            self._bound = {m: self.graph.current(e) or e for m, e in self._bound.items()}

    async def _follow_entries(self) -> None:
        draft = self._draft()
        for entry in self.order.entries:
            entries.follow(draft, entry)
        for result in self.order.ereignisse:
            if result.entry:
                entries.follow(draft, result.entry, berichtet=result.zeitlage == "berichtet")
        await self._must_keep(draft, fakten.EntriesFollowed)

    async def _apply(self, claim: Claim) -> None:
        cast = Cast(self._draft(), claim.source, self._bound)
        try:
            result = decisions.decide(cast, claim, self._before)
        except Exception as fault:
            # One triple must not cost the order its others.
            self._records.loud("a triple could not be decided", fault=type(fault).__name__)
            result = TripleResult(kandidat=claim.index, tripel=claim.tripel, ausgang="fehler")
        if result.grund in LOUD:
            self._records.loud("a triple has no fitting type", grund=result.grund)
        if result.ausgang in decisions.KEPT:
            if not await self._keep(cast.draft, fakten.TripleApplied):
                undone = {"ausgang": "fehler", "fact": None, "geschlossen": ()}
                result = result.model_copy(update=undone)
            elif claim.tripel.modus != "vergessen":
                self._bound |= decisions.bindings(cast)
        self.results.append(result)
        draft = self._draft()
        lapsing.after_leaving_a_job(draft, claim, result)
        await self._must_keep(draft, fakten.TripleApplied)

    async def _move_out(self, index: int) -> None:
        draft, about = self._draft(), self.order.kandidaten[index].subjekt
        leaving = Triple(subjekt=about, beziehung="wohnt_in", modus="ende")
        lapsing.after_moving_out(draft, claim(self.order, index, leaving, self._moment.turn))
        await self._must_keep(draft, fakten.TripleApplied)

    def _needs_introduction(self, index: int) -> bool:
        own = [result for result in self.results if result.kandidat == index]
        if own:
            return all(result.grund in _STILL_INTRODUCES for result in own)
        judged = [e.ausgang for e in self.order.ereignisse if e.kandidat == index]
        is_event = self.order.kandidaten[index].ereignis is not None
        return is_event or any(ausgang != "kein_ereignis" for ausgang in judged)

    async def _introduce(self, claim: Claim) -> None:
        cast = Cast(self._draft(), claim.source, self._bound)
        if decisions.introduce(cast, claim) and await self._keep(
            cast.draft, fakten.PersonIntroduced
        ):
            self._bound |= decisions.bindings(cast)

    def _draft(self) -> Draft:
        return Draft(self.graph, self._moment)

    async def _keep(self, draft: Draft, kind: type[GraphChanged]) -> bool:
        change = draft.conclude(kind)
        if change and not await self._records.write(change):
            return False
        self.graph = draft.graph
        return True

    async def _must_keep(self, draft: Draft, kind: type[GraphChanged]) -> bool:
        kept = await self._keep(draft, kind)
        self.failed |= not kept
        return kept
