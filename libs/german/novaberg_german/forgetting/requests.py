"""Reads a request to forget: what it names, and when that was said."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from novaberg_contracts.forgetting import Clue
from novaberg_contracts.segments import ORDERING, TaggedSegment, is_private
from novaberg_german import times
from novaberg_german.forgetting.clues import clue_of
from novaberg_german.forgetting.lexicon import HOURS, listed, pattern
from novaberg_german.forgetting.pieces import pieces_of
from novaberg_german.text.names import fold
from novaberg_german.text.words import content_words, words

Period = tuple[datetime, datetime]

_FRAME, _STEMS, _MEMORY = map(listed, ("frame", "stems", "memory"))
_EVERYTHING, _JUST_NOW, _ONE_BEFORE = map(listed, ("everything", "just_now", "one_before"))
_AHEAD, _BEHIND = listed("ahead"), listed("behind")
_NO_REQUEST, _ONE_MATTER = pattern("no_request"), pattern("one_matter")
_ORDINALS = [listed(name) for name in ("first", "second", "third", "fourth")]
_ALL_OF_THEM, _BUT_NOT = listed("all_of_them"), listed("but_not")
_CHOOSING = listed("choosing") | _ALL_OF_THEM | _BUT_NOT | _FRAME
_IMPERATIVE, _OWN_STATEMENT = pattern("imperative"), pattern("own_statement")
_INFINITIVE, _KIND_OF_THING = pattern("infinitive"), pattern("kind_of_thing")
_WITH_A_CLAUSE, _A_MEMORY = pattern("with_a_clause"), pattern("a_memory")
_PLEA = listed("plea") | _FRAME | _AHEAD | _BEHIND
_LIKELY, _SURE = 0.5, 0.8
_NIGHT_BEGINS, _NIGHT_ENDS = timedelta(hours=20), timedelta(hours=7)
_AROUND_A_CLOCK_TIME = timedelta(hours=1)


@dataclass(frozen=True)
class Topic:
    text: str
    clue: Clue


@dataclass(frozen=True)
class Request:
    topics: tuple[Topic, ...] = ()
    period: Period | None = None
    back: int | None = None
    """How many messages ago it was said, where the words tell that."""
    is_sure: bool = True
    """Otherwise a reader may have misheard, and she asks first."""
    means_all: bool = False
    means_one_matter: bool = False
    """ "Das mit Mira" is less than Mira."""
    names_memory: bool = True
    """Otherwise the calendar or a list may be meant."""
    is_about_the_user: bool = False

    @property
    def is_bare(self) -> bool:
        return not (self.topics or self.period)


def heard(segments: Sequence[TaggedSegment], text: str) -> list[TaggedSegment]:
    """The segments, with the act `forget` on just those that ask for it.

    A missed request is a leak, so the plain imperative counts whatever the tagger says.
    """
    return [_heard(segment, segment.words(text)) for segment in segments]


def asking_to_forget(segments: Sequence[TaggedSegment], text: str) -> list[TaggedSegment]:
    return [segment for segment in heard(segments, text) if segment.act == "forget"]


def deletes_a_memory(said: str) -> bool:
    return _A_MEMORY.search(" ".join(words(said))) is not None


def _heard(segment: TaggedSegment, said: str) -> TaggedSegment:
    folded = " ".join(words(said))
    # A note or an entry that is merely deleted could still be found.
    is_of_a_thing = segment.act in ("note", "cancel")
    is_removal = is_of_a_thing and (_INFINITIVE.fullmatch(folded) or deletes_a_memory(said))
    is_asked = _IMPERATIVE.match(folded) or is_removal
    is_imperative = bool(is_asked) and segment.is_asserted and not (is_of_a_thing and ":" in said)
    is_order = segment.act in (*ORDERING, "private") and segment.confidence >= _LIKELY
    is_order = is_order and not (is_of_a_thing or _WITH_A_CLAUSE.search(folded))
    is_tagged = segment.act == "forget" and segment.confidence >= _LIKELY
    if _NO_REQUEST.search(folded) or not (is_tagged or (is_imperative and not is_order)):
        return segment.model_copy(update={"act": "chat"}) if segment.act == "forget" else segment
    # Naming a thing after "vergiss" may be a figure of speech, and is sure only by the tagger.
    is_plain = is_imperative and _FRAME.issuperset(content_words(said))
    is_plain |= is_imperative and "notiz" in folded.split()
    confidence = 1.0 if is_plain else segment.confidence if is_tagged else _LIKELY
    return segment.model_copy(update={"act": "forget", "confidence": confidence})


def read_request(text: str, asking: Sequence[TaggedSegment], at: datetime, zone: str) -> Request:
    """`asking` are the segments that ask for it."""
    said = " ".join(segment.words(text) for segment in asking)
    folded = words(said)
    when = " ".join(time for segment in asking for time in segment.spanned("time", text))
    when = when or " ".join(said[span.start : span.end] for span in times.find_times(said))
    period = period_of(when, at, zone) if _JUST_NOW.isdisjoint(words(when)[-1:]) else None
    titles = [title for segment in asking for title in segment.spanned("title", text)]
    named = (_without_frame(title, when) for title in titles or [said])
    topics = tuple(
        Topic(each, clue_of(_KIND_OF_THING.sub("", each))) for each in dict.fromkeys(named) if each
    )
    is_recent = not (period or _JUST_NOW.isdisjoint(folded))
    means_all = not _EVERYTHING.isdisjoint(folded)
    return Request(
        topics=topics,
        period=period,
        back=2 if not _ONE_BEFORE.isdisjoint(folded) else 1 if is_recent else None,
        is_sure=max(s.confidence for s in asking) >= _SURE and _holds_stem(said, _STEMS),
        means_all=means_all,
        means_one_matter=bool(_ONE_MATTER.search(" ".join(folded))) and "alles" not in folded,
        names_memory=_holds_stem(said, _MEMORY),
        is_about_the_user=means_all and not (topics or period) and "mich" in folded,
    )


def secrecy_points(segments: Sequence[TaggedSegment], text: str) -> int:
    """Which message a plea not to keep it means: this one (0), the last (-1) or the next (1)."""
    assert is_private(segments)
    said = " ".join(segment.words(text) for segment in segments if segment.act == "private")
    plea, tells = set(words(said)), _OWN_STATEMENT.search(" ".join(words(said)))
    if not all(piece.is_empty for piece in pieces_of(text, segments)):
        return 0
    if tells and not _PLEA.issuperset(content_words(said)):
        return 0
    looks_ahead = text.rstrip().endswith(":") or not _AHEAD.isdisjoint(plea)
    return 1 if looks_ahead and _BEHIND.isdisjoint(plea) else -1


def is_plain_plea(text: str) -> bool:
    """Whether it asks her not to keep something, and says nothing else."""
    return _holds_stem(text, _STEMS) and _PLEA.issuperset(content_words(text))


def numbers_in(text: str, count: int) -> tuple[set[int], bool]:
    """Which of that many options an answer names, and whether it names them to spare them."""
    said = words(text)
    named = [{str(n), *ordinal} for n, ordinal in enumerate(_ORDINALS[:count], 1)]
    if not _CHOOSING.union(*named).issuperset(content_words(text)):
        return set(), False
    if not _ALL_OF_THEM.isdisjoint(said) and _BUT_NOT.isdisjoint(said):
        return set(range(1, count + 1)), False
    numbers = {n for n, forms in enumerate(named, 1) if not forms.isdisjoint(said)}
    is_excluding = not _BUT_NOT.isdisjoint(said)
    # "Die erste, nicht die zweite" is left alone rather than turned around.
    if is_excluding and len(numbers) > 1 and "nicht" in said:
        return set(), False
    return numbers, is_excluding


def period_of(when: str, at: datetime, zone: str) -> Period | None:
    """The time in which something was said "gestern Abend" or "im März"."""
    said = words(when)
    today = at.astimezone(ZoneInfo(zone)).replace(hour=0, minute=0, second=0, microsecond=0)
    is_night = any(word in ("nacht", "nachts") for word in said)
    if is_night and not {"heute", "heut", "letzte", "letzten", "gestern"}.isdisjoint(said):
        # Said by day, "gestern Nacht" is the same night as "heute Nacht".
        night = today + timedelta(days=at - today >= _NIGHT_BEGINS and "gestern" not in said)
        return night - timedelta(days=1) + _NIGHT_BEGINS, night + _NIGHT_ENDS
    reading = times.resolve(when, at, zone, zeitlage="berichtet", typ="ereignis") if said else None
    if not isinstance(reading, times.Reading):
        return None
    start, last = (
        t.astimezone(today.tzinfo) for t in (reading.start, reading.end or reading.start)
    )
    day = start.replace(hour=0, minute=0)
    daytimes = [
        "morgens" if said[n - 1 : n + 1] == ["heute", "morgen"] else w for n, w in enumerate(said)
    ]
    if hours := next((HOURS[word] for word in daytimes if word in HOURS), None):
        return day + timedelta(hours=hours[0]), day + timedelta(hours=hours[1])
    if reading.precision == "minute" and not is_night:
        return start - _AROUND_A_CLOCK_TIME, last + _AROUND_A_CLOCK_TIME
    after = last.replace(hour=0, minute=0) + timedelta(days=1)
    if reading.precision == "month":
        after = (after.replace(day=28) + timedelta(days=4)).replace(day=1)
    # A day lasts until one goes to bed.
    return day, after + timedelta(hours=4)


def _without_frame(title: str, when: str) -> str:
    idle = _FRAME | set(words(when))
    kept = [word for word in title.split() if not idle.issuperset(words(word))]
    return " ".join(kept).strip(".,!?") if content_words(" ".join(kept)) else ""


def _holds_stem(said: str, stems: frozenset[str]) -> bool:
    return any(stem in fold(said) for stem in stems)
