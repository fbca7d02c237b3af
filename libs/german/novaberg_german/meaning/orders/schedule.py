"""Takes a passage about the calendar apart into its times and its title."""

from dataclasses import dataclass
from functools import lru_cache

from novaberg_contracts.timeline import EntryType
from novaberg_german.meaning.orders.forms import INFINITIVES
from novaberg_german.meaning.orders.lexicon import WORDS
from novaberg_german.meaning.orders.moments import is_one, length_of
from novaberg_german.meaning.orders.words import (
    Word,
    Words,
    capitalised,
    content,
    find,
    has,
    keys_of,
    tokenize,
    trimmed,
    verbatim,
)
from novaberg_german.times import Span, find_times
from novaberg_german.times.parser import parse

_LONGEST_PASSAGE = 80
_PARTICLES = ("an", "ab", "auf", "aus", "ein", "mit", "raus", "rein", "weg", "zurück", "vor", "um")
_NO_TITLE = ("articles", "possessives", "new", "subjects", "finite", "persons", "whole")
_BESIDE_A_TIME = ("fillers", "openers", "prepositions", "pointers", "finite", "subjects")


@dataclass(frozen=True)
class Schedule:
    times: tuple[str, ...]
    rest: Words

    @property
    def time(self) -> str | None:
        return " ".join(self.times) or None


def without_calendar(words: Words) -> list[Word]:
    """Without "in meinen Kalender"."""
    head = next((n for n, word in enumerate(words) if word.among("calendars")), None)
    if head is None:
        return list(words)
    start = head - has(words[max(head - 1, 0) : head], "articles", "possessives")
    start -= has(words[max(start - 1, 0) : start], "onto", "off")
    return [*words[:start], *words[head + 1 :]]


def take_apart(words: Words, *, one_time: bool = False, loose: bool = False) -> Schedule:
    """With `one_time`, a second date belongs to the title. With `loose`, "Do" is always a day."""
    if len(words) > _LONGEST_PASSAGE:
        return Schedule((), words)
    return _taken_apart(verbatim(without_calendar(words)), one_time, loose)


@lru_cache(maxsize=256)
def _taken_apart(text: str, one_time: bool, loose: bool) -> Schedule:
    spans = find_times(text, loose=True) if loose else _spans(text, one_time)
    words = tokenize(text)
    spans = [_whole_words(span, words) for span in spans]
    spans = sorted([*spans, *_broken_clocks(_outside(words, spans))])
    rest = [word for word in _outside(words, spans) if not word.among("time_rests")]
    return Schedule(tuple(text[span.start : span.end] for span in spans), rest)


def _whole_words(span: Span, words: Words) -> Span:
    """Half of a mistyped "1o" is not the hour that was meant."""
    return Span(span.start, max(span.end, *(w.end for w in words if w.start < span.end)))


def _outside(words: Words, spans: list[Span]) -> list[Word]:
    return [word for word in words if not any(s.start <= word.start < s.end for s in spans)]


def _broken_clocks(words: Words) -> list[Span]:
    """ "Um halb" and "um 1o Uhr" go with the time, so that the calendar asks about them."""
    found = []
    for place, word in enumerate(words[:-1]):
        hour, *after = words[place + 1 : place + 3]
        unit = [w for w in after if w.key == "uhr"]
        is_clock = unit or hour.among("clock_words") or (hour.key[0].isdigit() and not after)
        if word.key in ("um", "gegen") and hour.start == word.end + 1 and is_clock:
            found.append(Span(word.start, (unit or [hour])[0].end))
    return found


def _spans(text: str, one_time: bool) -> list[Span]:
    head, colon, tail = text.rpartition(": ")
    tail = tail.rstrip("!? ")
    if colon and not find_times(head) and parse(tail):
        return [Span(len(head + colon), len(head + colon + tail))]
    sure = find_times(text)
    kept: list[Span] = []
    for span in find_times(text, loose=True):
        joined = " ".join(text[s.start : s.end] for s in (*kept, span))
        is_sure = any(span.start <= s.start < span.end for s in sure)
        fits_all = is_one(" ".join(text[s.start : s.end] for s in sorted({span, *sure})))
        if one_time and _has_date(text, [span]) and _has_date(text, kept):
            continue
        if (is_sure and not one_time) or (is_one(joined) and (is_sure or fits_all)):
            kept.append(span)
    return kept


def with_length(found: Schedule) -> Schedule:
    """In a move, a bare length is a time too: "eine Stunde vorziehen"."""
    rest = trimmed(found.rest)
    if length := length_of(rest):
        return Schedule((*found.times, f"um {length}"), rest[: -len(tokenize(length))])
    return found


def _has_date(text: str, spans: list[Span]) -> bool:
    return any(e.first.has_date for span in spans for e in parse(text[span.start : span.end]) or ())


def time_alone(text: str) -> str | None:
    """The time in a message that says nothing else: "ja, aber lieber um elf"."""
    found = take_apart(tokenize(text))
    idle = all(
        word.is_mark
        or word.among(*_BESIDE_A_TIME)
        or word.key in ("mach", "nimm", "sagen", "erst", "eine")
        for word in found.rest
    )
    return found.time if idle else None


def type_of(words: Words) -> EntryType | None:
    if has(words, "birthdays"):
        return "geburtstag"
    if has(words, "anniversaries"):
        return "jahrestag"
    if has(words, "deadlines") or any(word.key.endswith(("frist", "abgabe")) for word in words):
        return "deadline"
    return "erinnerung" if has(words, "reminders") else None


def core(words: Words) -> list[Word]:
    """What is left of a clause as a title: "dass ich beim Arzt war" leaves "Arzt"."""
    kept = [word for word in words if word.key not in ("bitte", "mal", "dass", ":", "daran")]
    if [word.key for word in trimmed(kept)[-2:]] == ["nicht", "vergessen"]:
        kept = trimmed(trimmed(kept)[:-2], "subjects", "spare")
    kept = trimmed(kept, *_NO_TITLE)
    if len(kept) > 1 and kept[-2].key == "als" and kept[-1].among("entries", "deadlines"):
        kept = kept[:-2]
    elif len(kept) > 1 and kept[0].key == "als":
        is_type = len(kept) > 2 and kept[1].among("deadlines")
        kept = trimmed(kept[1 + is_type :], *_NO_TITLE)
    if kept and kept[0].among("entries") and find(kept[1:2], "mit") is None:
        kept = trimmed(kept[1:], "naming", *_NO_TITLE)
    if kept and kept[0].key in ("an", "ans", "fuer", "fuers", "beim", "zum", "zur", "bei", "im"):
        kept = trimmed(kept[1:], *_NO_TITLE)
    while kept and kept[-1].among("finite", "prepositions", "articles", "subjects"):
        kept = trimmed(kept[:-1])
    return kept


def title(words: Words) -> str | None:
    kept = core(words)
    if not kept or keys_of(kept) <= WORDS["pointers"]:
        return None
    ends = {len(kept), *(place for place, word in enumerate(kept) if word.key == "und")}
    kept = [
        w
        for n, w in enumerate(kept)
        if not (
            w.key == "zu"
            and n + 2 in ends
            and kept[n + 1].text.islower()
            and kept[n + 1].key[-1] == "n"
        )
    ]
    *first, last = content(kept).split(" ")
    particle = next((p for p in _PARTICLES if last.startswith(p + "zu") and last[-1] == "n"), None)
    if particle:
        last = particle + last.removeprefix(particle + "zu")
    return capitalised(" ".join([*first, last]))


def celebrant(words: Words) -> str | None:
    """Whose birthday it is: "der Geburtstag von Ada", "Ada hat Geburtstag"."""
    who = [word for word in words if not word.among("birthdays", "finite") and not word.is_mark]
    who = trimmed(who, "articles", "prepositions", "entries")
    who = [word for word in who if word.key != "dass" and not word.among("fillers")]
    return verbatim(who) or None


def companions(words: Words) -> tuple[str, ...]:
    """The name in "Kino mit Ada". Without an article, a capital word that ends it is a name."""
    kept = core(words)
    if len(kept) > 1 and kept[-2].key == "mit" and kept[-1].text.istitle():
        return () if kept[-1].key in INFINITIVES else (kept[-1].text,)
    return ()
