"""Answers in the user's own words, each with its date."""

from datetime import datetime
from itertools import pairwise

from novaberg_contracts.briefing import Finding
from novaberg_contracts.gedaechtnis import Memory, Mood
from novaberg_responder.domain.german.moments import at_time, on_day, that_day
from novaberg_responder.domain.german.nouns import quoted
from novaberg_responder.domain.phrasebook import Voice

_ALONE, _IN_A_LIST = 320, 125
"""The most characters of a quotation."""
_SURE = 0.4
"""Below this chance that the passage answers, its day is not stated as a fact."""


def quotations(finding: Finding, voice: Voice) -> list[str]:
    memories, art = finding.memories, finding.frage.art
    if finding.mood:
        return [voice.say(f"answers.stimmung.{_verdict(finding.mood)}"), *_listed(finding, voice)]
    if not memories:
        return []
    if finding.zeitraum == "plaene":
        return [_plan(memory, voice) for memory in memories]
    if art == "auskunft" and len(memories) > 1:
        key = "gefunden" if any(memory.quelle for memory in memories) else "liste"
        return [voice.say(f"answers.zitat.{key}"), *_listed(finding, voice)]
    first, *others = memories
    is_update = bool(others) and "change" in first.marks and _when(first) > _when(others[0])
    said = [_quote(first, "neu" if is_update else "eins", voice)]
    for before, other in pairwise(memories):
        is_same_day = on_day(before.gesagt, voice.now) == on_day(other.gesagt, voice.now)
        key = "davor" if is_update else "dazu" if is_same_day and not other.quelle else "auch"
        said.append(_quote(other, key, voice))
    if first.zeit and first.zeit.start > voice.now and (art == "wann" or first.art != "erzaehlt"):
        # The quoted "am Freitag" may be weeks old, or the date may have moved since.
        day = voice.say("answers.steht_an", wann=at_time(first.zeit, voice.now))
        return [day, *said] if art == "wann" else [said[0], day, *said[1:]]
    if first.zeit and art == "wann":
        key = "war" if first.naehe >= _SURE else "war_wohl"
        return [voice.say(f"answers.{key}", wann=that_day(first.zeit, voice.now)), *said]
    return said


def _quote(memory: Memory, key: str, voice: Voice, limit: int = _ALONE) -> str:
    wann, zitat = on_day(memory.gesagt, voice.now), quoted(memory.inhalt, limit)
    key = "fremd" if "quote" in memory.marks else key
    table = (
        "zitat" if not memory.quelle else "kontakte" if memory.quelle == "Kontakte" else "verlauf"
    )
    fields = {"wann": wann, "tag": wann.rstrip(","), "zitat": zitat, "quelle": memory.quelle or ""}
    return voice.say(f"answers.{table}.{key}", **fields)


def _when(memory: Memory) -> tuple[datetime, int]:
    return memory.gesagt, memory.turn


def _listed(finding: Finding, voice: Voice) -> list[str]:
    limit = _IN_A_LIST if len(finding.memories) > 2 else _ALONE
    return [_quote(memory, "punkt", voice, limit) for memory in finding.memories]


def _plan(memory: Memory, voice: Voice) -> str:
    assert memory.zeit is not None
    zitat = quoted(memory.inhalt, _IN_A_LIST)
    return voice.say("answers.zitat.plan", wann=at_time(memory.zeit, voice.now), zitat=zitat)


def _verdict(mood: Mood) -> str:
    if not (mood.gut or mood.schwer):
        return "ruhig"
    if mood.gut >= 2 * mood.schwer:
        return "gut"
    return "schwer" if mood.schwer >= 2 * mood.gut else "gemischt"
