"""Picking up what the user stated, without claiming to have saved it."""

import re
from dataclasses import replace

from novaberg_contracts.briefing import Briefing
from novaberg_contracts.emotions import NEUTRAL
from novaberg_contracts.segments import TELLING
from novaberg_contracts.triples import Candidate, EventReading, Triple
from novaberg_responder.domain.claims import words_of
from novaberg_responder.domain.german.clauses import conjugate
from novaberg_responder.domain.german.moments import mid_sentence
from novaberg_responder.domain.german.people import person_of, refer, told_apart
from novaberg_responder.domain.german.stated import chained, retell, subordinated
from novaberg_responder.domain.phrasebook import Voice, table
from novaberg_responder.domain.stance import deaths, is_grave, is_plain, may_be_low, perceived

_DATE = re.compile(r"\b[ia]m .+", re.IGNORECASE)
_FAR = re.compile(r"\bjahr", re.IGNORECASE)
_INTRODUCES = re.compile(r"\b(hei(ß|ss)|(ist|sind) (mein|unser))", re.IGNORECASE)
_MOST = 0.55
_BRIEF = 12


def life_event(voice: Voice, *, is_low: bool) -> str | None:
    rows = table("echoes")
    events = [c.ereignis for c in voice.briefing.aussagen if c.ereignis]
    is_recent, _ = deaths(voice.briefing)
    events = [event for event in events if is_recent or event.art != "todesfall"]
    # What lies a year ahead needs no good wishes yet.
    events = [
        e for e in events if e.zeitlage == "berichtet" or not _FAR.search(e.zeitausdruck or "")
    ]
    events.sort(key=lambda event: event.art not in rows["ernst"])
    event = next((e for e in events if e.art in rows["ereignis"] or e.abgesagt), None)
    if event is None:
        return None
    if event.abgesagt:
        return voice.say("echoes.abgesagt") if voice.has_spare("echoes.abgesagt") else None
    if event.zeitlage != "berichtet" and _is_known(event, voice.briefing):
        wem = refer(event.person, "dat")
        if wann := _DATE.search(event.zeitausdruck or ""):
            return voice.say("echoes.neuer_stand", wem=wem, wann=mid_sentence(wann[0]))
        return voice.say("echoes.bekannt", wem=wem)
    if event.art not in rows["ernst"] and (is_low or is_grave(voice.briefing)):
        return None
    who, tense = event.person, "war" if event.zeitlage == "berichtet" else "kommt"
    # The user's own plan is stored only with their consent, so its result must not sound known.
    is_own_plan = who.selbst and tense == "kommt"
    if event.art in rows["sachlich"] and not is_own_plan and (said := echo(voice, is_low=False)):
        return said
    key = f"echoes.ereignis.{event.art}.{tense}"
    if not voice.has_spare(key):
        return None
    return voice.say(
        key,
        wem=refer(who, "dat"),
        wen=refer(who, "akk"),
        wer=refer(who),
        ist=conjugate("sein", person_of(who)),
    )


def _is_known(event: EventReading, briefing: Briefing) -> bool:
    person = event.person
    return any(
        p.name == person.name or (person.entity_id and p.entity_id == person.entity_id)
        for entry in (briefing.termine.ereignisse if briefing.termine else ())
        if entry.art == event.art
        for p in entry.personen
    )


def taken_in(voice: Voice) -> str | None:
    """What she took from a message, if that is its point. A side remark told back is clumsy."""
    briefing, low = voice.briefing, may_be_low(voice.briefing)
    triples = [triple for candidate in briefing.aussagen for triple in candidate.tripel]
    names = {t.objekt.name for t in triples if t.objekt and t.objekt.link and t.modus == "aussage"}
    only_names = all(t.objekt and t.objekt.name in names for t in triples)
    retold = None if low else _retold(briefing)
    prefers_retold = retold and only_names and " heiß" not in retold
    if not prefers_retold and (_matters(triples, is_low=low) or _is_point(briefing, only_names)):
        return echo(voice, is_low=low) or _told_back(retold, voice)
    return _told_back(retold, voice)


def _told_back(retold: str | None, voice: Voice) -> str | None:
    return voice.say("echoes.nacherzaehlt.neutral", satz=retold) if retold else None


def _matters(triples: list[Triple], *, is_low: bool) -> bool:
    """An allergy or a correction is told back even if it was a side remark, and so is an end."""
    rows = table("echoes")
    return any(
        t.modus == "korrektur"
        or t.beziehung in rows["wichtig"]
        or (t.modus == "ende" and (t.beziehung in rows["paare"] or not is_low))
        for t in triples
    )


def _is_point(briefing: Briefing, only_names: bool) -> bool:
    """Whether the facts are what the message is for."""
    if len(words_of(briefing.text or "")) <= _BRIEF:
        return True
    is_most = _share(briefing) >= _MOST
    if is_plain(briefing):
        return not only_names or (is_most and not _drops_names(briefing))
    return is_most and not only_names and perceived(briefing).emotion == NEUTRAL


def _drops_names(briefing: Briefing) -> bool:
    """Whether a name in the message falls on the way, and is not introduced."""
    text = briefing.text or ""
    return len(words_of(text)) > _BRIEF and not _INTRODUCES.search(text)


def _share(briefing: Briefing) -> float:
    """How much of what is told lies in the sentences that state a fact."""
    text = briefing.text or ""
    told = [s.words(text) for s in briefing.segments if s.act in TELLING]
    belege = [beleg for candidate in briefing.aussagen for beleg in candidate.belege]
    stating = [words for words in told if any(b in words or words in b for b in belege)]
    return len("".join(stating)) / len("".join(told)) if told else 1.0


def _retold(briefing: Briefing) -> str | None:
    """Only a whole clause, and only a matter of fact. A story told back is parroting."""
    retold, text = briefing.nacherzaehlt, (briefing.text or "").lower()
    offered = (termin.titel for termin in (briefing.frage.termine if briefing.frage else ()))
    if not retold or any(titel.split()[0].lower() in retold.lower() for titel in offered if titel):
        return None
    words = words_of(retold.lower())
    _, last, after = text.rpartition(words[-1])
    if last and re.match(rf" (?!(?:{table('echoes')['satzanfang']})\b)\w", after):
        return None
    details = tuple(table("echoes")["einzelheiten"])
    has_detail = any(word.isdigit() or word.endswith(details) for word in words)
    is_calm = perceived(briefing).emotion == NEUTRAL
    return retold if is_plain(briefing) or (has_detail and is_calm) else None


def introduction(voice: Voice) -> str | None:
    briefing = voice.briefing
    triples = (triple for candidate in briefing.aussagen for triple in candidate.tripel)
    name = next((triple.wert for triple in triples if _is_introduction(triple)), None)
    known = (m.entity.name for m in briefing.mappen if m.entity and m.entity.selbst == "user")
    return voice.say("echoes.vorstellung", name=name) if name and name not in known else None


def echo(voice: Voice, *, is_low: bool) -> str | None:
    aussagen = [_saying_which(c, voice.briefing) for c in voice.briefing.aussagen]
    triples = [triple for candidate in aussagen for triple in candidate.tripel]
    holding = list(filter(_holds, triples))
    present = (t for c in aussagen if not c.kuenftig for t in c.tripel if _holds(t))
    clauses = retell(triple for triple in present if not _is_introduction(triple))
    for candidate in (c for c in aussagen if c.kuenftig):
        coming = retell(filter(_holds, candidate.tripel))
        clauses += [replace(told, adverb=_from(candidate)) for told in coming]
    if not clauses:
        return _ended([triple for triple in triples if not _holds(triple)], voice)
    if _drops_names(voice.briefing):
        clauses = [told for told in clauses if not told.verb.startswith("heiß")] or clauses
    if len({told.wer for told in clauses}) > 1:
        # More would be a list, and its "und" would fall in the wrong place.
        clauses = clauses[:2]
    also = replace(clauses[0], adverb=f"also {clauses[0].adverb}".strip())
    return voice.say(
        f"echoes.aussage.{_tone(holding, is_low=is_low)}",
        satz=chained(clauses, clauses[0].main),
        also=chained(clauses, also.main),
        dass=subordinated(clauses),
    )


def _saying_which(candidate: Candidate, briefing: Briefing) -> Candidate:
    """A name that several bear gets its trait, unless the user's own words tell who is meant."""
    known = {mappe.entity.id: mappe.entity for mappe in briefing.mappen if mappe.entity}

    def named(triple: Triple) -> Triple:
        who = triple.subjekt
        entity = known.get(who.entity_id) if who.entity_id else None
        if not (entity and entity.merkmal) or (who.link and who.link.wort == entity.merkmal):
            return triple
        subjekt = who.model_copy(update={"name": told_apart(entity, triple.beziehung)})
        return triple.model_copy(update={"subjekt": subjekt})

    return candidate.model_copy(update={"tripel": tuple(map(named, candidate.tripel))})


def _holds(triple: Triple) -> bool:
    return triple.modus not in ("ende", "vergessen") and not triple.verneint


def _ended(triples: list[Triple], voice: Voice) -> str | None:
    # "Wir haben keinen Hahn" does not say that there ever was one.
    said = words_of((voice.briefing.text or "").lower())
    if not triples or (any(word.startswith("kein") for word in said) and "mehr" not in said):
        return None
    clauses = retell(t for t in triples if t.modus == "ende")
    rows = table("echoes")
    is_parting = any(t.modus == "ende" and t.beziehung in rows["paare"] for t in triples)
    if is_parting and voice.has_spare("echoes.getrennt"):
        return voice.say("echoes.getrennt")
    if len(clauses) == 1 and triples[0].beziehung in rows["nicht_mehr"]:
        return voice.say("echoes.nicht_mehr_so", satz=replace(clauses[0], adverb="nicht mehr").main)
    return voice.say("echoes.vorbei")


def _from(candidate: Candidate) -> str:
    """One moves "im Juni", but lives there "ab Juni"."""
    word, _, rest = (candidate.zeitausdruck or "").partition(" ")
    lead = table("echoes")["ab"].get(word.lower())
    return mid_sentence(f"{lead} {rest}") if lead and rest else "bald"


def _is_introduction(triple: Triple) -> bool:
    return triple.beziehung == "heisst" and triple.subjekt.selbst == "user" and _holds(triple)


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
