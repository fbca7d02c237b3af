"""Answers to questions about the user's life, from the findings alone."""

from collections.abc import Sequence
from dataclasses import replace

from novaberg_contracts.briefing import Finding
from novaberg_contracts.fakten import Fact
from novaberg_responder.domain.birthdays import worked_out
from novaberg_responder.domain.german.clauses import Clause, asking, clause, naming
from novaberg_responder.domain.german.entries import tell_entry
from novaberg_responder.domain.german.moments import bounded, on_day
from novaberg_responder.domain.german.nouns import listed, quoted
from novaberg_responder.domain.german.people import Someone, link_word, refer
from novaberg_responder.domain.german.places import is_region
from novaberg_responder.domain.german.statements import as_sentences, tell, value_of
from novaberg_responder.domain.phrasebook import RELATION_WORDS, Voice, capitalised
from novaberg_responder.engines.embedded.english_answers import answer_in_english
from novaberg_responder.engines.embedded.quotations import quotations

MOST_QUOTATIONS = 3
LONGEST_ANSWER = 620
"""In characters. Telling back everything is no answer."""
ELLIPSIS = " … "


def answer(finding: Finding, voice: Voice) -> list[str]:
    if _is_doubted(finding, voice):
        return []
    if voice.is_english:
        return answer_in_english(finding, voice)
    if finding.geburtsfrage:
        return worked_out(finding, voice)
    match finding.status:
        case "mehrdeutig":
            return [] if voice.briefing.frage else [voice.say("answers.mehrdeutig")]
        case "ausfall":
            return [voice.say("answers.ausfall")]
        case "wer_unbekannt":
            return [_stranger(finding, voice)]
        case "unbekannt":
            return [*_sentences(tell(finding.facts, voice.now)), _unknown(finding, voice)]
    said = [*_of_facts(finding, voice), *_of_the_rest(finding, voice)]
    quotes = quotations(finding, voice)
    while quotes and len(" ".join((*said, *quotes))) > LONGEST_ANSWER:
        quotes.pop()
    if quotes and quotes[-1].endswith(":"):
        quotes.pop()
    return [*said, *quotes] or [_unknown(finding, voice)]


def _is_doubted(finding: Finding, voice: Voice) -> bool:
    """While she asks about a value, the reply does not build on it."""
    frage = voice.briefing.frage
    doubted = {(f.subjekt.id, f.beziehung) for f in frage.facts} if frage else set()
    asked = {(entity.id, finding.frage.beziehung) for entity in finding.entities}
    return bool(doubted & (asked | {(f.subjekt.id, f.beziehung) for f in finding.facts}))


def _sentences(clauses: Sequence[Clause], lead: str = "") -> list[str]:
    first, *rest = as_sentences(clauses) or [""]
    first = capitalised(first) if lead.endswith(": ") else first
    return [f"{capitalised(text)}." for text in (lead + first, *rest) if text]


def _of_facts(finding: Finding, voice: Voice) -> list[str]:
    frage, facts = finding.frage, finding.facts
    if frage.art == "herkunft":
        return _sources(facts, voice)
    if frage.art == "wann":
        return [] if finding.entries else _sentences([_dated(f, voice) for f in facts if f.ab])
    if frage.beziehung == "heisst" and frage.zeit != "frueher" and (names := _names(finding)):
        return _sentences([names])
    if frage.art == "rueckwaerts":
        return _sentences(_backwards(facts, voice))
    about = finding.entities
    if frage.art == "auskunft":
        order = list(RELATION_WORDS)
        # "Du hast einen Hund" must not precede the memory of his death, which it was drawn from.
        told = [memory.inhalt for memory in finding.memories[:MOST_QUOTATIONS]]
        untold = (f for f in facts if not (f.beleg and any(f.beleg in text for text in told)))
        facts = tuple(sorted(untold, key=lambda fact: order.index(fact.beziehung)))
    said = _sentences(tell(facts, voice.now, about), _verdict(finding))
    if any(fact.herkunft != "mensch" for fact in facts):
        said.append(voice.say("answers.nicht_von_dir"))
    return said


def _verdict(finding: Finding) -> str:
    if finding.stimmt is not False:
        return "ja, " if finding.stimmt else ""
    # Living in a country does not rule out the town that was asked about.
    places = (fact.objekt.name or "" for fact in finding.facts if fact.objekt)
    asked = finding.frage.objekt.name if finding.frage.objekt else None
    is_place = finding.frage.beziehung in ("wohnt_in", "geboren_in", "liegt_in")
    if asked and is_place and any(is_region(place) != is_region(asked) for place in places):
        return "ich weiß nur: "
    return "nein, "


def _names(finding: Finding) -> Clause | None:
    link = finding.frage.subjekt.link if finding.frage.subjekt else None
    named = [entity for entity in finding.entities if entity.name]
    if link is None or not named or finding.stimmt is not None:
        return None
    return naming(link.anker, link.beziehung, link_word(link), named)


def _backwards(facts: Sequence[Fact], voice: Voice) -> list[Clause]:
    """Those who share one value share one clause: "Jan und Ida wohnen in Kiel"."""
    plain = [fact for fact in facts if fact.zustand == "gilt" and not fact.bis]
    shared = {(fact.beziehung, value_of(fact)) for fact in plain}
    is_others = not any(fact.subjekt.selbst for fact in plain)
    if len(plain) > 1 and len(shared) == 1 and is_others:
        together = clause([f.subjekt for f in plain], plain[0].beziehung, [value_of(plain[0])])
        return [together, *tell((fact for fact in facts if fact not in plain), voice.now)]
    return tell(facts, voice.now)


def _dated(fact: Fact, voice: Voice) -> Clause:
    told = clause([fact.subjekt], fact.beziehung, [value_of(fact)], past=fact.zustand == "vorbei")
    word = "seit" if fact.zustand == "gilt" else "ab"
    return replace(told, adverb=bounded(word, fact.ab, voice.now) if fact.ab else "")


def _sources(facts: Sequence[Fact], voice: Voice) -> list[str]:
    said = []
    for fact in list({f.turn: f for f in facts}.values())[:MOST_QUOTATIONS]:
        passages = (p for f in facts if f.turn == fact.turn for p in f.beleg.split(ELLIPSIS))
        zitat = quoted(ELLIPSIS.join(dict.fromkeys(passages)))
        values = {"wann": on_day(fact.gesagt, voice.now), "zitat": zitat}
        key: str = fact.herkunft if fact.beleg or fact.herkunft != "mensch" else "ohne_wortlaut"
        if fact.herkunft == "recherche" and fact.quelle:
            key = "quelle"
        said.append(
            voice.say(f"answers.herkunft.{key}", quelle=quoted(fact.quelle or ""), **values)
        )
    return said


def _of_the_rest(finding: Finding, voice: Voice) -> list[str]:
    now = voice.now
    said = [f"{capitalised(tell_entry(e, voice.briefing, now))}." for e in finding.entries]
    known = [
        f"{p.name.replace('_', ' ')} {quoted(p.wert)}" for p in finding.eigenschaften if p.wert
    ]
    if known:
        said.append(voice.say("answers.eigenschaften", werte=listed(map(capitalised, known))))
    for note in finding.notizen[:MOST_QUOTATIONS]:
        content = quoted(", ".join(note.inhalt.splitlines()))
        said.append(voice.say("answers.notiz", name=quoted(note.name), zitat=content))
    return said


def _subject(finding: Finding) -> Someone | None:
    return finding.entities[0] if len(finding.entities) == 1 else finding.frage.subjekt


def _stranger(finding: Finding, voice: Voice) -> str:
    who = finding.frage.subjekt
    if who is None or who.selbst or not (who.name or who.link):
        return voice.say("answers.wer_gemeint")
    return voice.say("answers.fremd", wem=refer(who, "dat"), wen=refer(who, "akk"))


def _unknown(finding: Finding, voice: Voice) -> str:
    frage, who = finding.frage, _subject(finding)
    row = RELATION_WORDS.get(frage.beziehung or "")
    if finding.zeitraum:
        return voice.say(f"answers.unbekannt.{finding.zeitraum}")
    if frage.art in ("rueckwaerts", "erinnerung", "herkunft", "wann"):
        return voice.say(f"answers.unbekannt.{frage.art}")
    if row and who and frage.art == "wert" and frage.zeit == "jetzt":
        key = "noch_nicht" if finding.facts else "wert"
        return voice.say(f"answers.unbekannt.{key}", frage=asking(row["frage"], who))
    if who and frage.art == "auskunft" and not (frage.stichwort or row):
        return voice.say("answers.unbekannt.auskunft", wen=refer(who, "akk"))
    return voice.say(f"answers.unbekannt.{frage.zeit}")
