"""What the pages read of the passages."""

from datetime import timedelta
from itertools import count

from novaberg_contracts.gedaechtnis import FollowUps, ListFollowUps, ListMemories, Recalled
from novaberg_gedaechtnis.domain import plans
from novaberg_gedaechtnis.domain.about import is_about
from novaberg_gedaechtnis.domain.association import memory_of
from novaberg_gedaechtnis.domain.passages import Passage
from novaberg_gedaechtnis.domain.salience import curve
from novaberg_gedaechtnis.recalling import MemoryView
from novaberg_gedaechtnis.store import told

_AHEAD = timedelta(days=30)
_AT_ONCE = 500


async def list_memories(page: ListMemories, view: MemoryView) -> Recalled:
    if page.about is None:
        passages = await told.newest(view.db, view.pair, page, page.offset, page.limit)
    else:
        passages = await _page_about(page, view)
    return Recalled(memories=tuple(memory_of(p.episode, curve(p.salienz)) for p in passages))


async def list_follow_ups(_: ListFollowUps, view: MemoryView) -> FollowUps:
    period = (view.at - plans.STILL_OF_INTEREST, view.at + _AHEAD)
    announced = await told.announced_for(view.db, view.pair, *period)
    return FollowUps(follow_ups=tuple(plans.intended(announced, view.at)))


async def _page_about(page: ListMemories, view: MemoryView) -> list[Passage]:
    """SQL narrows them down, and the rule has the last word."""
    assert page.about
    found: list[Passage] = []
    end = page.offset + page.limit
    for read in count(step=_AT_ONCE):
        batch = await told.newest(view.db, view.pair, page, read, _AT_ONCE)
        found += [passage for passage in batch if is_about(passage, page.about)]
        if len(found) >= end or len(batch) < _AT_ONCE:
            break
    return found[page.offset : end]
