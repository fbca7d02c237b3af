"""Wishing luck before something weighty, and asking afterwards how it went."""

from novaberg_contracts.gedaechtnis import FollowUp
from novaberg_responder.domain.german.moments import that_day
from novaberg_responder.domain.german.nouns import quoted
from novaberg_responder.domain.phrasebook import Voice

_LONGEST_QUOTATION = 150


def follow_up(due: FollowUp, voice: Voice) -> str:
    memory = due.memory
    assert memory.zeit is not None
    key = "eben" if memory.gesagt == voice.now else due.phase
    wann, zitat = that_day(memory.zeit, voice.now), quoted(memory.inhalt, _LONGEST_QUOTATION)
    return voice.say(f"courtesies.nachfrage.{key}", wann=wann, zitat=zitat)
