"""Cuts a message into segments, from the tagger's scores for its words."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from novaberg_contracts.segments import ASKING, SegmentAct, Span, TaggedSegment
from novaberg_german.text.names import fold
from novaberg_german.text.set_phrases import asks_again, asks_the_date, only_muses, wish_in
from novaberg_german.text.words import LETTER, looks_like_a_question, passed_on, word_class
from novaberg_german.times.wording import MONTHS
from novaberg_models.network import Vectors
from novaberg_models.tagger import (
    ACT_COLUMNS,
    ACTS,
    MARK_COLUMNS,
    MARKS,
    OPENS_SEGMENT,
    SPAN_COLUMNS,
    SPAN_KINDS,
    score_words,
)

Word = re.Match[str]

# A comma with no space after it parts two words, unless it stands in a number.
_WORD = re.compile(r"(?:[^\s,;]|(?<=\d),(?=\d))+[,;]*|[,;]+")
_CORE = re.compile(rf"\w(?:.*(?:{LETTER}|[€%+]))?(?:(?<=\d)\.)?|.*", re.DOTALL)
_LEADING = re.compile(r"[\"'„“»«(\[]*")
_EVERYTHING = word_class("everything")
_SECRECY = word_class("secrecy")
_SPEECH = re.compile(r"\b(sagt|sagte|gesagt|meint|meinte|ruft|rief|satz|worte)\b")
_DAY = re.compile(r"\d\d?\.")
_LAST_WORD = re.compile(r"[^\W\d]{2,}[.!]")
_LONGEST_SEGMENT = 45
_ASKING = [ACTS.index(act) for act in ASKING]
_MARK_FROM = np.array([-1.5 if mark in ("weighty", "death") else 0 for mark in MARKS])
"""Logits. A wish of luck too many costs little, and words must bear a death out."""
_CHANGE_OF_ACT = 5.0
"""What it costs, in logits, to change the act where the tagger sees no new segment."""


def words_of(text: str) -> list[Word]:
    return list(_WORD.finditer(text))


@lru_cache(maxsize=64)
def tag(text: str) -> tuple[TaggedSegment, ...]:
    """The segments cover every word, in order. It blocks for some milliseconds."""
    words = words_of(text)
    return decode(words, score_words([word[0] for word in words]))


def decode(words: Sequence[Word], scores: Vectors) -> tuple[TaggedSegment, ...]:
    if not words:
        return ()
    acts = _log_softmax(scores[:, ACT_COLUMNS])
    labels = _span_labels(scores[:, SPAN_COLUMNS])
    segments = []
    starts = [n for n in _starts(scores[:, OPENS_SEGMENT], acts) if not _ends_a_date(words, n)]
    starts = sorted({*starts, *(n for n in range(1, len(words)) if _repeats_order(words, acts, n))})
    for start, end in pairwise([*starts, len(words)]):
        votes = np.exp(acts[start:end]).mean(axis=0)
        marks = scores[start:end, MARK_COLUMNS].mean(axis=0) > _MARK_FROM
        segment = TaggedSegment(
            start=words[start].start(),
            end=words[end - 1].end(),
            act=_act(votes, " ".join(word[0] for word in words[start:end])),
            confidence=round(float(votes.max()), 2),
            marks=tuple(mark for mark, holds in zip(MARKS, marks, strict=True) if holds),
            spans=tuple(_spans(words[start:end], labels[start:end])),
        )
        segments.append(segment)
    return tuple(_with_quoted_questions(segments, words[0].string))


def _with_quoted_questions(segments: list[TaggedSegment], text: str) -> Iterator[TaggedSegment]:
    """In "Sein erster Satz: wo ist mein Hut. Alle lachten", nobody asks her."""
    for number, segment in enumerate(segments):
        around = segments[max(number - 1, 0) : number + 2 : 2]
        lead = around[0].words(text).lower()
        is_inside = 0 < number < len(segments) - 1 and all(each.act == "tell" for each in around)
        is_quoted = is_inside and lead.endswith(":") and _SPEECH.search(lead) is not None
        is_told = is_quoted and segment.act in ASKING and "?" not in segment.words(text)
        yield segment.model_copy(update={"act": "tell"}) if is_told else segment


def _ends_a_date(words: Sequence[Word], place: int) -> bool:
    """The stop in "15. April" ends no sentence."""
    is_month = words[place][0].strip(".,").capitalize() in MONTHS
    return place > 0 and is_month and _DAY.fullmatch(words[place - 1][0]) is not None


def _repeats_order(words: Sequence[Word], acts: Vectors, place: int) -> bool:
    """In a run of like orders, the tagger may overlook a full stop."""
    is_new_sentence = _LAST_WORD.fullmatch(words[place - 1][0]) and words[place][0][0].isupper()
    if not (is_new_sentence and ACTS[acts[place].argmax()] in ("enter", "remind")):
        return False
    return any(word[0] == words[place][0] for word in words[:place])


def _act(votes: Vectors, said: str) -> SegmentAct:
    """The likeliest, but a statement that gets "weiß ich nicht" grates more than a missed hint."""
    act, asking, world = ACTS[votes.argmax()], votes[_ASKING].sum(), votes[ACTS.index("world")]
    if by_words := _overruled(act, votes.max(), said):
        return by_words
    if act in ASKING and asking < _votes_needed(act, said):
        return "tell"
    if act == "world" and "?" not in said and asking + world < 0.7:
        return "tell"
    is_passed_on = act == "tell" and bool(passed_on(said)[0])
    if (act == "world" or is_passed_on) and asking >= 0.2:
        return "ask"
    is_list = votes.max() >= 0.9 or not _EVERYTHING.isdisjoint(fold(said).split())
    return "ask" if act == "all" and not is_list else act


def _overruled(act: SegmentAct, confidence: float, said: str) -> SegmentAct | None:
    # A message that she does not keep is lost, so the words must speak of keeping it.
    if act == "private" and not any(stem in fold(said) for stem in _SECRECY):
        return "chat"
    if asks_the_date(said):
        return "chat"
    if (act in ("tell", "chat", "world", "rule") or confidence < 0.8) and wish_in(said):
        return "world"
    if act == "world" and asks_again(said):
        return "ask"
    return "tell" if act in ("world", *ASKING) and only_muses(said) else None


def _votes_needed(act: SegmentAct, said: str) -> float:
    """The less it looks like a question, the surer the tagger must be that it asks."""
    if not looks_like_a_question(said):
        # "War ein schöner Abend" tells of a mood, in the very words that ask for one.
        return 0.97 if act == "mood" else 0.85
    return 0.85 if said.endswith(".") else 0 if "?" in said else 0.5


def _starts(opens: Vectors, acts: Vectors) -> list[int]:
    """A segment opens where the tagger says so, and where the likeliest path changes its act."""
    costs = np.clip(-opens, 0, _CHANGE_OF_ACT)[:, None, None] + 1
    path = _best_path(acts, -costs * (1 - np.eye(len(ACTS), dtype=np.float32)))
    starts = [0, *(n for n in range(1, len(opens)) if opens[n] > 0 or path[n] != path[n - 1])]
    return [cut for a, b in pairwise([*starts, len(opens)]) for cut in _cuts(opens, a, b)]


def _cuts(opens: Vectors, start: int, end: int) -> list[int]:
    if end - start <= _LONGEST_SEGMENT:
        return [start]
    quarter = (end - start) // 4
    middle = start + quarter + int(opens[start + quarter : end - quarter].argmax())
    return [*_cuts(opens, start, middle), *_cuts(opens, middle, end)]


def _span_labels(scores: Vectors) -> list[int]:
    """0 is outside a span. An odd label begins one, and only the even one after it goes on."""
    before, after = np.indices((scores.shape[1],) * 2)
    is_broken = (after > 0) & (after % 2 == 0) & (before != after) & (before != after - 1)
    steps = np.where(is_broken, -np.inf, 0).astype(np.float32)
    return _best_path(_log_softmax(scores), np.broadcast_to(steps, (len(scores), *steps.shape)))


def _spans(words: Sequence[Word], labels: Sequence[int]) -> Iterator[Span]:
    starts = [n for n, label in enumerate(labels) if n == 0 or label % 2 or not label]
    for first, after in pairwise([*starts, len(labels)]):
        if labels[first]:
            text, start, end = words[0].string, words[first].start(), words[after - 1].end()
            leading = _LEADING.match(text, start, end)
            core = _CORE.match(text, leading.end() if leading else start, end)
            if core and core[0]:
                kind = SPAN_KINDS[(labels[first] - 1) // 2]
                yield Span(kind=kind, start=core.start(), end=core.end())


def _best_path(scores: Vectors, steps: Vectors) -> list[int]:
    """Viterbi. `steps[n, a, b]` is added for label `b` on word `n` after label `a`."""
    best, origins = scores[0], []
    for row, step in zip(scores[1:], steps[1:], strict=True):
        reached = best[:, None] + step
        origins.append(reached.argmax(axis=0))
        best = reached.max(axis=0) + row
    path = [int(best.argmax())]
    for origin in reversed(origins):
        path.append(int(origin[path[-1]]))
    return path[::-1]


def _log_softmax(scores: Vectors) -> Vectors:
    normalised: Vectors = scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)
    return normalised
