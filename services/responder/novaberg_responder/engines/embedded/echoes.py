"""Picking up what the user stated, without claiming to have saved it."""

from dataclasses import replace

from novaberg_contracts.briefing import Briefing
from novaberg_contracts.triples import Triple
from novaberg_responder.domain.claims import words_of
from novaberg_responder.domain.german.clauses import Clause, conjugate
from novaberg_responder.domain.german.nouns import listed
from novaberg_responder.domain.german.people import person_of, refer
from novaberg_responder.domain.german.statements import tell_triple
from novaberg_responder.domain.phrasebook import Voice, table

MOST_CLAUSES = 3


def is_grave(briefing: Briefing) -> bool:
    """Death and severe illness get no cheer, whatever feeling was perceived."""
    rows = table("echoes")
    events = {c.ereignis.art for c in briefing.aussagen if c.ereignis and not c.ereignis.abgesagt}
    words = words_of((briefing.text or "").lower())
    is_named = any(word.endswith(tuple(rows["schwere_woerter"])) for word in words)
    is_joke = briefing.user is not None and "humor" in briefing.user.perception.intentionen
    return "todesfall" in events or (is_named and not is_joke and not briefing.rollenspiel)


def life_event(voice: Voice, *, is_low: bool) -> str | None:
    rows = table("echoes")
    events = [c.ereignis for c in voice.briefing.aussagen if c.ereignis]
    events.sort(key=lambda event: event.art not in rows["ernst"])
    event = next((e for e in events if e.art in rows["ereignis"] or e.abgesagt), None)
    if event is None:
        return None
    if event.abgesagt:
        return voice.say("echoes.abgesagt")
    if event.art not in rows["ernst"] and (is_low or is_grave(voice.briefing)):
        return None
    if event.art in rows["sachlich"] and (said := echo(voice, is_low=False)):
        return said
    who, tense = event.person, "war" if event.zeitlage == "berichtet" else "kommt"
    return voice.say(
        f"echoes.ereignis.{event.art}.{tense}",
        wem=refer(who, "dat"),
        wen=refer(who, "akk"),
        wer=refer(who),
        ist=conjugate("sein", person_of(who)),
    )


def echo(voice: Voice, *, is_low: bool) -> str | None:
    stated = [(c, triple) for c in voice.briefing.aussagen for triple in c.tripel]
    triples = [triple for _, triple in stated]
    if not triples or voice.briefing.rollenspiel:
        return None
    if name := next((t.wert for t in triples if _is_introduction(t)), None):
        return voice.say("echoes.vorstellung", name=name)
    holding = [(c, t) for c, t in stated if t.modus not in ("ende", "vergessen") and not t.verneint]
    clauses = []
    for candidate, triple in holding:
        if told := tell_triple(triple):
            when = (candidate.zeitausdruck or "bald") if candidate.kuenftig else told.adverb
            clauses.append(replace(told, adverb=_from(when)))
    if not clauses:
        return voice.say("echoes.vorbei")
    clauses = _merged(clauses)[:MOST_CLAUSES]
    first = clauses[0]
    return voice.say(
        f"echoes.aussage.{_tone([triple for _, triple in holding], is_low=is_low)}",
        satz=_chain(clauses, first.main),
        also=_chain(clauses, replace(first, adverb=f"also {first.adverb}".strip()).main),
        dann=_chain(clauses, replace(first, adverb=f"also {first.adverb}".strip()).inverted),
        dass=listed(
            replace(c, wer="").subordinate if place and c.wer == first.wer else c.subordinate
            for place, c in enumerate(clauses)
        ),
    )


def _from(when: str) -> str:
    """One moves "im Juni", but lives there "ab Juni"."""
    word, _, rest = when.partition(" ")
    if word.lower() in ("im", "ab"):
        return f"ab {rest[:1].upper() + rest[1:] if ' ' not in rest else rest}"
    return when if when in ("", "früher") else "bald"


def _is_introduction(triple: Triple) -> bool:
    return triple.beziehung == "heisst" and triple.subjekt.selbst == "user" and not triple.verneint


def _merged(clauses: list[Clause]) -> list[Clause]:
    """Clauses that differ only in their value become one. A name is not introduced twice."""
    subjects = {told.wer for told in clauses}
    groups: dict[Clause, list[str]] = {}
    for told in clauses:
        if f"{told.wer} {told.rest}" not in subjects:
            groups.setdefault(replace(told, rest=""), []).append(told.rest)
    merged = []
    for head, rests in groups.items():
        if head.verb == "heißt" and len(set(rests)) > 1:
            merged.append(Clause(listed(rests), "gehören", "dazu"))
        else:
            merged.append(replace(head, rest=listed(rests)))
    return merged


def _chain(clauses: list[Clause], first: str) -> str:
    rest = (c.predicate if c.wer == clauses[0].wer else c.main for c in clauses[1:])
    return listed([first, *rest])


def _tone(triples: list[Triple], *, is_low: bool) -> str:
    relations = {triple.beziehung for triple in triples}
    if any(triple.modus == "korrektur" for triple in triples):
        return "korrektur"
    if "hat_erkrankung" in relations:
        return "krank"
    if "hat_allergie" in relations:
        return "wichtig"
    is_pleasant = relations <= set(table("echoes")["erfreulich"])
    is_present = all(triple.modus == "aussage" for triple in triples)
    return "schoen" if is_pleasant and is_present and not is_low else "sachlich"
