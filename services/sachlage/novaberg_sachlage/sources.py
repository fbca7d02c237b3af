"""Reading what a turn needs. A source that fails is named, and the turn goes on without it."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from novaberg_contracts import Query, Value
from novaberg_contracts.base import AnswerT
from novaberg_contracts.fakten import FindFacts, Resolve
from novaberg_contracts.gedaechtnis import Found
from novaberg_mesh import Context, Unavailable
from novaberg_sachlage.domain.answering.knowledge import Knowledge
from novaberg_sachlage.domain.answering.lookups import lookups, subjects
from novaberg_sachlage.domain.answering.searching import asked_in, exact_sources, searches
from novaberg_sachlage.domain.reference.binding import Resolution, to_resolve
from novaberg_sachlage.domain.situation import Sachlage, StoredProperty
from novaberg_sachlage.domain.tuning import Tuning
from novaberg_sachlage.domain.turn import Turn
from novaberg_sachlage.domain.writing.birthdays import celebrant_lookups
from novaberg_sachlage.domain.writing.properties import (
    bearer,
    bearers,
    has_open_property,
    still_current,
)
from novaberg_sachlage.engines.judging import answering
from novaberg_sachlage.engines.similarity import synonyms
from novaberg_sachlage.store import properties

Ctx = Context[Sachlage, Tuning]

_SEARCH_TRIES = 15
"""Each waits for up to a second."""


async def try_ask(ctx: Ctx, query: Query[AnswerT]) -> AnswerT | None:
    try:
        return await ctx.ask(query)
    except Unavailable:
        ctx.loud("a source is unavailable", query=query.query_type)
        return None


async def resolve(ctx: Ctx, turn: Turn, known: Resolution) -> Resolution:
    """`known`, with the turn's mentions that it lacks."""
    mentions = known.lacking(to_resolve(turn))
    if not mentions or known.failed:
        return known
    resolved = await try_ask(ctx, Resolve(mentions=mentions))
    if resolved is None:
        return Resolution(known.found, failed=True)
    return Resolution({**known.found, **dict(zip(mentions, resolved.matches, strict=True))})


async def consult(ctx: Ctx, turn: Turn, resolution: Resolution) -> Knowledge:
    queries = lookups(turn, resolution)
    answers, stored = await asyncio.gather(
        asyncio.gather(*(_patiently(ctx, query) for query in queries)),
        _offered_properties(ctx, turn, resolution),
    )
    knowledge = Knowledge(
        answers=dict(zip(queries, answers, strict=True)),
        properties=stored,
        synonyms=await _synonyms(turn, stored),
    )
    celebrants: dict[Query[Any], Value | None] = {
        query: await try_ask(ctx, query) for query in celebrant_lookups(knowledge)
    }
    knowledge = replace(knowledge, answers={**knowledge.answers, **celebrants})
    sources = list(exact_sources(knowledge))
    asked = [asked_in(search) for search in searches(turn) if sources]
    judged = {text: await asyncio.to_thread(answering, text, sources) for text in asked}
    return replace(knowledge, answering=judged)


async def _patiently(ctx: Ctx, query: Query[AnswerT]) -> AnswerT | None:
    """A search that has not seen all passages yet must not pass for one that found nothing."""
    for _ in range(_SEARCH_TRIES):
        answer = await try_ask(ctx, query)
        if not isinstance(answer, Found) or answer.complete:
            break
    return answer


async def stored_properties(ctx: Ctx, keys: Collection[str]) -> list[StoredProperty]:
    return await properties.read(ctx.db, ctx.pair, keys, ctx.at - ctx.tuning.property_lifetime)


async def _offered_properties(ctx: Ctx, turn: Turn, resolution: Resolution) -> list[StoredProperty]:
    if not has_open_property(turn):
        return []
    keys = {bearer(objekt) for objekt in turn.lage.objekte if objekt.akut}
    for frage in turn.derivation.fragen:
        keys.update(bearers(frage.subjekt, subjects(frage, resolution)))
    stored = await stored_properties(ctx, keys)
    ids = tuple(p.fact_id for p in stored if p.fact_id)
    facts = await try_ask(ctx, FindFacts(ids=ids, limit=len(ids))) if ids else None
    return still_current(stored, facts.facts if facts else ())


async def _synonyms(turn: Turn, stored: Sequence[StoredProperty]) -> frozenset[tuple[str, str]]:
    asked = [f.stichwort for f in turn.derivation.fragen if f.stichwort and not f.beziehung]
    names = list(dict.fromkeys(p.name for p in stored))
    if not (asked and names):
        return frozenset()
    return await asyncio.to_thread(synonyms, asked, names, turn.tuning.similar_from)
