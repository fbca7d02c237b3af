"""What code says to someone who writes English."""

import re

from novaberg_contracts.briefing import Briefing, Finding
from novaberg_contracts.gedaechtnis import Memory
from novaberg_contracts.segments import TELLING
from novaberg_german.text.language import has_german, is_english
from novaberg_responder.domain.claims import words_of
from novaberg_responder.domain.draft import Draft, DraftRequest
from novaberg_responder.domain.german.nouns import quoted
from novaberg_responder.domain.outcomes import report
from novaberg_responder.domain.phrasebook import Voice, table
from novaberg_responder.domain.sentences import split_sentences
from novaberg_responder.domain.stance import is_heavy, sure_group
from novaberg_responder.domain.tasks import is_order

_LOAN = 2


def in_english(request: DraftRequest) -> Draft | None:
    """None if the message is not English, or where she has only German words for the answer."""
    briefing, voice = request.briefing, Voice(request)
    if not _speaks_english(briefing):
        return None
    answers = [_answer(finding, request) for finding in briefing.befunde]
    if request.perception.gefahr:
        said = [voice.say("english.danger")]
    elif report(Voice(request)) or not all(answers):
        return None
    elif answers or briefing.frage:
        said = list(dict.fromkeys(text for each in answers for text in each)) or _felt(voice)
    elif is_order(briefing):
        said = [voice.say("outcomes.nicht_getan_englisch")]
    else:
        said = _small_talk(voice)
    saetze = tuple(sentence for text in said for sentence in split_sentences(text))
    return Draft(saetze=saetze, wendungen=tuple(voice.used))


def _speaks_english(briefing: Briefing) -> bool:
    """A word or two keep the language of the conversation, unless they are plainly German."""
    text = briefing.text or ""
    before = [exchange.text for exchange in briefing.exchanges if exchange.text]
    if len(words_of(text)) > _LOAN or not before:
        return is_english(text)
    return is_english(" ".join(before)) and not has_german(text)


def _small_talk(voice: Voice) -> list[str]:
    briefing = voice.briefing
    text = (briefing.text or "").lower().replace("’", "'")
    acts = [act for act, pattern in table("english")["cues"].items() if re.search(pattern, text)]
    said = {act: voice.say(f"english.says.{act}", name=briefing.character.name) for act in acts}
    hello, bye = said.pop("hello", None), said.pop("bye", None)
    tells = any(segment.act in TELLING for segment in briefing.segments)
    asks = text.rstrip().endswith("?") or any(s.act == "world" for s in briefing.segments)
    body = [*(_felt(voice) if tells or not acts else ()), *said.values()]
    if asks and not said:
        body = [*(body if tells else ()), voice.say("english.needs_model")]
    return list(filter(None, [hello, *body, bye])) or [voice.say("english.listening")]


def _felt(voice: Voice) -> list[str]:
    """No fact is told back, as the reader knows only German."""
    briefing = voice.briefing
    key = "heavy" if is_heavy(briefing) else sure_group(briefing)
    return [voice.say(f"english.felt.{key}")] if key in table("english")["felt"] else []


def _answer(finding: Finding, request: DraftRequest) -> list[str]:
    words = table("english")
    if finding.status in ("unbekannt", "wer_unbekannt") and not finding.facts:
        return [words["unknown"]]
    if finding.facts or finding.entries or finding.notizen:
        return []
    return [_quote(memory, request) for memory in finding.memories]


def _quote(memory: Memory, request: DraftRequest) -> str:
    words, day = table("english"), memory.gesagt.astimezone(request.now.tzinfo)
    template: str = words.get(memory.quelle, words["imported"]) if memory.quelle else words["quote"]
    date = f"{day.day} {day:%B}" + (f" {day.year}" if day.year != request.now.year else "")
    return template.format(day=date, quelle=memory.quelle, text=quoted(memory.inhalt, 250))
