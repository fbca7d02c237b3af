"""Answers to English questions about the user's life, from the findings alone."""

from novaberg_contracts.briefing import Age, Finding
from novaberg_contracts.gedaechtnis import Memory
from novaberg_german.times.english_wording import MONTHS, render_day
from novaberg_responder.domain import english
from novaberg_responder.domain.german.nouns import quoted
from novaberg_responder.domain.german.people import is_dead
from novaberg_responder.domain.phrasebook import Voice, capitalised, table

_MOST_FACTS = 6


def answer_in_english(finding: Finding, voice: Voice) -> list[str]:
    if finding.status == "mehrdeutig" and voice.briefing.frage:
        return []
    if finding.status in ("mehrdeutig", "ausfall"):
        return [voice.say(f"english.{finding.status}")]
    told = [english.tell(fact, voice.now) for fact in finding.facts[:_MOST_FACTS]]
    told += [english.tell_entry(entry, voice.now) for entry in finding.entries]
    said = [f"{capitalised(clause)}." for clause in told]
    for age in finding.alter:
        said += [*_age(age, finding, voice), *_birth(age, voice)]
    said += [
        voice.say("english.note", name=quoted(n.name), text=quoted(", ".join(n.inhalt.split("\n"))))
        for n in finding.notizen
    ]
    if finding.status == "gedeckt":
        said += [_quote(memory, voice) for memory in finding.memories]
    is_answered = said and finding.status == "gedeckt"
    return said if is_answered else [*said, voice.say("english.unknown")]


def _age(age: Age, finding: Finding, voice: Voice) -> list[str]:
    asked = finding.geburtsfrage
    if age.jahre is None or asked is None or asked.art not in ("alter", "wird"):
        return []
    is_now = age.am in (None, voice.now.date())
    key = "dead" if is_dead(age.wer) else "now" if is_now else "then"
    years = f"{age.jahre} or {age.bis}" if age.bis not in (None, age.jahre) else age.jahre
    who, be = english.refer(age.wer), english.conjugated("be", age.wer)
    day = age.am and render_day(age.am, voice.now)
    return [voice.say(f"english.age.{key}", who=who, be=be, years=years, day=day)]


def _birth(age: Age, voice: Voice) -> list[str]:
    born, who = age.geboren, english.refer(age.wer)
    if born is None:
        return [_quote(age.quelle, voice)] if age.quelle else []
    day = " ".join(map(str, filter(None, (born.tag, MONTHS[born.monat - 1], born.jahr))))
    key = "born_self" if age.wer.selbst == "user" else "born_dead" if is_dead(age.wer) else "born"
    return [voice.say(f"english.{key}", who=who, day=day)]


def _quote(memory: Memory, voice: Voice) -> str:
    key = memory.quelle if memory.quelle in table("english")["sources"] else "imported"
    day = render_day(memory.gesagt.astimezone(voice.now.tzinfo), voice.now)
    text = quoted(memory.inhalt, 250)
    path = f"english.sources.{key}" if memory.quelle else "english.quote"
    return voice.say(path, day=day, quelle=memory.quelle, text=text)
