"""The messages that she starts herself."""

from novaberg_contracts.timeline import Reminder
from novaberg_responder.domain import english
from novaberg_responder.domain.german.moments import at_time
from novaberg_responder.domain.german.nouns import quoted
from novaberg_responder.domain.phrasebook import Voice


def remind(reminder: Reminder, voice: Voice) -> str:
    entry = reminder.entry
    kind: str = entry.typ if entry.typ in ("deadline", "geburtstag", "jahrestag") else "termin"
    if entry.typ == "erinnerung":
        kind = "verspaetet" if reminder.verspaetet else "erinnerung"
    wann = (english.at_time if voice.is_english else at_time)(entry.zeit, voice.now)
    said = voice.say(f"outcomes.erinnerung.{kind}", was=quoted(entry.titel), wann=wann)
    if entry.details:
        said += " " + voice.say("outcomes.erinnerung.details", details=quoted(entry.details))
    return said
