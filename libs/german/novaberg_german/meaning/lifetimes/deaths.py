"""Who has died. The tagger's mark is not enough: the words must say it too, of one person."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import pairwise

from novaberg_contracts.segments import TaggedSegment
from novaberg_contracts.triples import Mention
from novaberg_german.meaning.lifetimes.references import Reference
from novaberg_german.meaning.lifetimes.words import CLASSES, Word, has, words_in
from novaberg_german.text.names import fold
from novaberg_german.times import Reading, resolve
from novaberg_german.times.wording import MONTHS

UNDATED = "ohne Datum"


def deceased(segment: TaggedSegment, text: str, people: Sequence[Reference]) -> Mention | None:
    words = _own_words(segment, text, people)
    owner = next((r for r in people if r.is_owner), None)
    if owner and has(words, "death") and not has(words, "doubt"):
        return _other(owner)
    cue = next(_cues(words), None)
    if not cue:
        return None
    start = max((w.end for w in words if w.is_comma and w.start < cue[0].start), default=0)
    end = min((w.start for w in words if w.is_comma and w.start > cue[-1].start), default=len(text))
    doubts = [w for w in words if w.start < end and w not in cue and w.among("doubt")]
    # "Sie musste eingeschläfert werden" is over.
    if any(w.key != "werden" or not any(v.key == "musste" for v in words) for w in doubts):
        return None
    others = [r for r in people if r.is_subject and not (r.mention and r.mention.selbst)]
    before = [r for r in others if start <= r.start and r.end <= cue[0].start]
    if before:
        gap = [word for word in words if before[-1].end <= word.start < cue[0].start]
        is_genitive = text[before[-1].end - 1] == "s" and not has(gap[:1], "their_verbs")
        return None if (gap and is_genitive) or _names_another(gap) else _other(before[-1])
    following = [r for r in others if r.start >= cue[0].end]
    is_next = following and not words_in(text, cue[0].end, following[0].start)
    return _other(following[0]) if is_next else None


def living(segment: TaggedSegment, text: str, people: Sequence[Reference]) -> Mention | None:
    """Of whom the user says that they are not dead."""
    said = " ".join(word.key for word in _own_words(segment, text, people))
    is_denied = any(f" {fold(phrase)} " in f" {said} " for phrase in CLASSES["alive"])
    is_plain = all(
        w.is_function_word or w.is_comma or w.among("died", "denying") for w in words_in(said)
    )
    others = {r.mention for r in people if r.mention and not r.mention.selbst}
    return others.pop() if is_denied and is_plain and len(others) == 1 else None


def day_of_death(expression: str | None, now: datetime) -> str:
    """As precise as it was said: "am 3. März 2027", "im März 2027" or "2021"."""
    zone, words = str(now.tzinfo), words_in(expression or "")
    for word, unit in pairwise(words):
        if unit.key == "jahren" and word.number:
            return str(now.year - word.number)
    reading = resolve(expression or "", now, zone, zeitlage="berichtet", typ="ereignis")
    if not isinstance(reading, Reading) or reading.start.date() > now.date():
        return UNDATED
    start, end = reading.start, reading.end or reading.start
    month = f"{MONTHS[start.month - 1]} {start.year}"
    if any(word.key.startswith("jahr") for word in words) or start.month != end.month:
        return str(start.year)
    is_rough = any(word.key in ("wochen", "monat", "monaten") for word in words)
    is_exact = reading.day_given and start == end and not is_rough
    return f"am {start.day}. {month}" if is_exact else f"im {month}"


def _own_words(segment: TaggedSegment, text: str, people: Sequence[Reference]) -> list[Word]:
    """Without the people and the times."""
    taken = [(r.start, r.end) for r in people]
    taken += [(span.start, span.end) for span in segment.spans if span.kind == "time"]
    words = words_in(text, segment.start, segment.end)
    return [word for word in words if not any(start <= word.start < end for start, end in taken)]


def _cues(words: Sequence[Word]) -> Iterator[list[Word]]:
    yield from ([word] for word in words if word.among("died"))
    keys = [word.key for word in words]
    for phrase in map(str.split, map(fold, CLASSES["died_in_words"])):
        if set(phrase) <= set(keys):
            yield [word for word in words if word.key in phrase]
    for phrase in map(str.split, map(fold, CLASSES["died_at_last"])):
        for start in range(len(keys)):
            end = start + len(phrase)
            if keys[start:end] == phrase and all(w.is_comma for w in words[end : end + 1]):
                yield list(words[start:end])


def _names_another(gap: Sequence[Word]) -> bool:
    """In "Papa sagt, dass sein Chef gestorben ist", the death is not the nearest person's."""
    if any(word.key in ("dass", "weil", "als") for word in gap):
        return True
    # What follows a preposition is a place or a cause.
    place = next((n for n, w in enumerate(gap) if w.among("causes")), len(gap))
    known = ("manner", "between", "their_verbs")
    plain = (w.is_function_word or w.number or w.among(*known) for w in gap[:place])
    return not all(plain) or has(gap[:place], "own", "his", "her", "articles")


def _other(reference: Reference) -> Mention | None:
    return None if reference.mention is None or reference.mention.selbst else reference.mention
