"""Wishing luck before something weighty, and asking afterwards how it went."""

from datetime import timedelta

from novaberg_contracts.gedaechtnis import FollowUp, Memory
from novaberg_responder.domain.german.moments import local, near_day, that_day
from novaberg_responder.domain.german.nouns import quoted
from novaberg_responder.domain.manner import manner_of
from novaberg_responder.domain.phrasebook import Voice, table

_LONGEST_QUOTATION = 150
_JUST_TOLD = timedelta(minutes=30)


def follow_up(due: FollowUp, voice: Voice, reaction: str) -> list[str]:
    """`reaction` is what the reply says before it."""
    memory = due.memory
    assert memory.zeit is not None
    if due.phase == "vorher" and voice.now - memory.gesagt <= _JUST_TOLD:
        has_wished = any(wish in reaction.lower() for wish in table("courtesies")["wuensche"])
        return [] if has_wished else [voice.say("courtesies.nachfrage.eben")]
    may_ask = manner_of(voice.briefing.standing.direktiven).fragen
    phase = due.phase if due.phase == "vorher" or may_ask else "ohne_frage"
    start, _ = local(memory.zeit, voice.now)
    wann = near_day(start, voice.now) or that_day(memory.zeit, voice.now)
    if titel := _title(memory, voice):
        return [voice.say(f"courtesies.nachfrage.{phase}.titel", wann=wann, was=quoted(titel))]
    if memory.art == "auftrag" and near_day(start, voice.now):
        # The words of an order read badly, and the day says which it is.
        return [voice.say(f"courtesies.nachfrage.{phase}.tag", wann=wann)]
    zitat = quoted(memory.inhalt, _LONGEST_QUOTATION)
    return [voice.say(f"courtesies.nachfrage.{phase}.zitat", wann=wann, zitat=zitat)]


def _title(memory: Memory, voice: Voice) -> str | None:
    """Of the entry that was made from these words."""
    termine, said = voice.briefing.termine, memory.inhalt.lower()
    for entry in termine.eigene if termine else ():
        is_then = memory.zeit is not None and entry.zeit.start == memory.zeit.start
        if is_then and all(word in said for word in entry.titel.lower().split()[:1]):
            return entry.titel
    return None
