"""Answers a search: by the ranker, or from all passages of a period or a person."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from functools import partial

import numpy as np

from novaberg_contracts.gedaechtnis import Found, Memory, Search
from novaberg_gedaechtnis.domain.association import memory_of
from novaberg_gedaechtnis.domain.passages import Passage
from novaberg_gedaechtnis.domain.search import choosing, periods
from novaberg_gedaechtnis.domain.search.index import Index
from novaberg_gedaechtnis.domain.search.question import Question, question_in
from novaberg_gedaechtnis.indexes import index_of
from novaberg_gedaechtnis.ranking import rank
from novaberg_gedaechtnis.recalling import MemoryView
from novaberg_gedaechtnis.store import told
from novaberg_german.segments import tag
from novaberg_german.text.words import content_words

_LOOKS, _PATIENCE = 5, 0.8
"""In seconds, well within a query's timeout."""
_LATELY, _SOON = timedelta(days=14), timedelta(days=7)
_NEWEST_OF_A_PERSON = 40


async def search(query: Search, view: MemoryView) -> Found:
    segments = query.segments or await asyncio.to_thread(tag, query.text)
    if not segments:
        return Found()
    question = question_in(query.text, segments, view.at, query.zone, query.before)
    question = replace(question, namen=query.namen)
    is_complete = await _has_caught_up(view)
    if question.act in ("agenda", "mood") or (question.act == "recap" and question.period):
        found = await _in_period(question, view)
    elif question.act == "about" and not (question.people or content_words(question.whole)):
        # "Was weißt du über mich?" is for the facts.
        found = Found()
    elif index := await index_of(view.db, view.pair, _PATIENCE):
        found = await _ranked(question, index, view)
    else:
        found, is_complete = Found(), False
    return found.model_copy(update={"complete": is_complete})


async def _has_caught_up(view: MemoryView) -> bool:
    for _ in range(_LOOKS):
        if not await told.unread_turns(view.db, view.pair, 1):
            return True
        await asyncio.sleep(_PATIENCE / _LOOKS)
    return False


async def _ranked(question: Question, index: Index, view: MemoryView) -> Found:
    people = tuple(named for named in question.people if not index.is_no_person(named))
    question = replace(question, people=people)
    ranking = await rank(question, index, partial(told.of_turns, view.db, view.pair), view.tuning)
    passages = tuple(choosing.as_memory(hit, hit.excerpt.text, ranking) for hit in ranking.hits)
    if question.act == "about" and question.people:
        return Found(passages=passages, answers=await _of_person(question, index, view))
    chosen = choosing.choose(question, ranking, index, view.tuning)
    answers = choosing.quotes(chosen, ranking, index.weights(question.whole))
    return Found(passages=passages, answers=answers)


async def _of_person(question: Question, index: Index, view: MemoryView) -> tuple[Memory, ...]:
    if not index.blocks:
        return ()
    keys = index.with_aliases(question.people[0].keys)
    places = np.flatnonzero(index.by_person(keys) & index.may_mean(question))[-_NEWEST_OF_A_PERSON:]
    ids = {index.ids[place] for place in places}
    passages = await told.of_turns(view.db, view.pair, index.turns[places].tolist())
    theirs = [p for p in passages if p.episode.id in ids and not p.is_outdated]
    lines = [p for p in theirs if p.is_card]
    told_of = periods.highlights([p for p in theirs if p not in lines])
    return _memories([*told_of, *lines][: choosing.MOST_LISTED])


async def _in_period(question: Question, view: MemoryView) -> Found:
    mood = None
    if question.act == "agenda":
        start, end = question.period or (view.at, view.at + _SOON)
        announced = await told.announced_for(view.db, view.pair, start, end - timedelta(seconds=1))
        chosen = periods.plans_among(announced)
    else:
        period = question.period or (view.at - _LATELY, view.at)
        passages = await told.said_between(view.db, view.pair, *period)
        chosen = periods.highlights(passages)
        if question.act == "mood":
            felt = [passage for passage in passages if not passage.telling.quelle]
            mood, chosen = periods.mood_of(felt) if felt else (None, [])
    return Found(passages=_memories(chosen), answers=_memories(chosen), mood=mood)


def _memories(passages: Sequence[Passage]) -> tuple[Memory, ...]:
    return tuple(memory_of(p.episode, p.salienz, grund="zeitraum") for p in passages)
