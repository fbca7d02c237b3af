"""Plans are passages with a date to come. She follows the weighty ones up."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal
from uuid import UUID

from novaberg_contracts.gedaechtnis import Episode, FollowUp, PlansAdvanced
from novaberg_contracts.segments import UNASSERTED
from novaberg_contracts.timeline import When
from novaberg_gedaechtnis.domain.association import memory_of
from novaberg_gedaechtnis.domain.passages import Cut, Passage
from novaberg_german.people import keys_of
from novaberg_german.text.words import content_words
from novaberg_german.times import find_times

Phase = Literal["vorher", "nachher"]

SHORTLY_BEFORE = timedelta(hours=40)
STILL_OF_INTEREST = timedelta(days=14)
_USUAL_LENGTH = timedelta(hours=2)
_EVENING = timedelta(hours=18)
_STEM = 5


def is_plan(passage: Passage) -> bool:
    """Told before its day came, and not merely wished."""
    episode, telling = passage.episode, passage.telling
    if episode.zeit is None or not UNASSERTED.isdisjoint(telling.marks):
        return False
    is_announced = telling.art == "plan" or "weighty" in telling.marks
    return episode.zeit.start > episode.gesagt or (
        is_announced and episode.zeit.upcoming(episode.gesagt)
    )


def window(now: datetime) -> tuple[datetime, datetime]:
    return now - STILL_OF_INTEREST, now + SHORTLY_BEFORE


def just_told(cuts: Sequence[Cut], now: datetime) -> list[Passage]:
    """The passages of the message that she is about to answer. They have no ids yet."""
    said = {"id": UUID(int=0), "turn": 0, "gesagt": now, "beobachter": "user"}
    read = ({"inhalt": each.text, "zeit": each.zeit, "telling": each.telling} for each in cuts)
    return [Passage(Episode.model_validate(said | each)) for each in read]


def due(announced: Sequence[Passage], text: str, now: datetime) -> FollowUp | None:
    """What she brings up in her reply to `text`. Wishing luck cannot wait, and so comes first."""
    owed = [(phase, plan) for plan in announced if (phase := phase_of(plan, now))]
    for phase, plan in sorted(owed, key=lambda each: each[0] != "vorher"):
        if phase == "vorher" or not tells_outcome(plan, text, now):
            return FollowUp(phase=phase, memory=memory_of(plan.episode, plan.salienz))
    return None


def intended(announced: Sequence[Passage], now: datetime) -> list[FollowUp]:
    """All that she will ask about once it is over, unless she is told first."""
    open_plans: list[FollowUp] = []
    covered: set[UUID] = set()
    for plan in announced:
        zeit = plan.episode.zeit
        if zeit and plan.episode.id not in covered and phase_of(plan, _over(zeit)):
            phase: Phase = "nachher" if now >= _over(zeit) else "vorher"
            open_plans.append(FollowUp(phase=phase, memory=memory_of(plan.episode, plan.salienz)))
            covered.update(followed_up(open_plans[-1], announced).ids)
    return open_plans


def followed_up(follow_up: FollowUp, announced: Sequence[Passage]) -> PlansAdvanced:
    """What was announced twice is followed up once."""
    memory = follow_up.memory
    twins = (
        plan.episode.id
        for plan in announced
        if plan.episode.zeit
        and memory.zeit
        and plan.episode.zeit.local_start.date() == memory.zeit.local_start.date()
        and _stems(plan.episode.inhalt) & _stems(memory.inhalt)
    )
    ids = tuple(dict.fromkeys((memory.id, *twins)))
    return PlansAdvanced(ids=ids, stand="gewuenscht" if follow_up.phase == "vorher" else "erledigt")


def phase_of(passage: Passage, now: datetime) -> Phase | None:
    """What she owes the passage now."""
    zeit = passage.episode.zeit
    if not (zeit and is_plan(passage) and "weighty" in passage.telling.marks):
        return None
    if passage.plan_stand not in (None, "gewuenscht") or zeit.praezision == "month":
        return None
    if now >= _over(zeit):
        return "nachher" if passage.episode.gesagt < _over(zeit) else None
    last_chance = zeit.start if zeit.praezision == "minute" else zeit.start + timedelta(hours=11)
    is_near = zeit.start - SHORTLY_BEFORE <= now < last_chance
    return "vorher" if is_near and passage.plan_stand is None else None


def settled_by(new: Sequence[Passage], plans: Sequence[Passage]) -> list[PlansAdvanced]:
    """A plan needs no question once the user has told how it went, or has moved it."""
    told, void = [], []
    for plan in filter(is_plan, plans):
        for passage in new:
            if passage.telling.art != "frage" and _is_replaced(plan, passage):
                void.append(plan.episode.id)
            elif (
                plan.plan_stand != "erledigt"
                and tells_outcome(plan, passage.episode.inhalt, passage.episode.gesagt)
                and not is_plan(passage)
            ):
                told.append(plan.episode.id)
    events = (
        PlansAdvanced(ids=tuple(dict.fromkeys(told)), stand="erledigt"),
        PlansAdvanced(ids=tuple(dict.fromkeys(void)), stand="hinfaellig"),
    )
    return [event for event in events if event.ids]


def tells_outcome(plan: Passage, text: str, at: datetime) -> bool:
    zeit = plan.episode.zeit
    assert zeit is not None
    has_begun = at >= zeit.start + timedelta(hours=0 if zeit.praezision == "minute" else 11)
    return has_begun and (bool(_stems(plan.episode.inhalt) & _stems(text)) or _names(plan, text))


def is_same_matter(one: Passage, other: Passage) -> bool:
    return bool(_stems(one.episode.inhalt) & _stems(other.episode.inhalt))


def _names(plan: Passage, text: str) -> bool:
    return not set(keys_of(text)).isdisjoint(k for p in plan.telling.personen for k in p.keys)


def _is_replaced(plan: Passage, new: Passage) -> bool:
    zeit = plan.episode.zeit
    assert zeit is not None
    is_change = "change" in new.telling.marks and UNASSERTED.isdisjoint(new.telling.marks)
    return is_change and zeit.upcoming(new.episode.gesagt) and is_same_matter(plan, new)


def _over(zeit: When) -> datetime:
    last = zeit.ende or zeit.start
    return last + (_USUAL_LENGTH if zeit.praezision == "minute" else _EVENING)


def _stems(text: str) -> set[str]:
    """Of its longer words, without those for times. A compound counts by its start and its end."""
    for span in reversed(find_times(text)):
        text = text[: span.start] + text[span.end :]
    long = [word for word in content_words(text) if len(word) > _STEM]
    return {word[:_STEM] for word in long} | {word[-8:] for word in long if len(word) >= 8}
