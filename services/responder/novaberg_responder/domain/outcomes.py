"""What came of the user's orders, worded by code from the results alone."""

from novaberg_contracts.briefing import Results
from novaberg_contracts.fakten import Fact, TripleResult
from novaberg_contracts.timeline import EventResult
from novaberg_responder.domain import english
from novaberg_responder.domain.birthdays import entered_birthdays
from novaberg_responder.domain.german.entries import tell_entry
from novaberg_responder.domain.german.nouns import listed, quoted
from novaberg_responder.domain.german.people import refer, told_apart
from novaberg_responder.domain.german.statements import as_sentences, tell
from novaberg_responder.domain.phrasebook import Voice, capitalised, table

WRITTEN = ("angelegt", "abgeloest")
ENTERED = ("angelegt", "identisch", "verschoben", "abgesagt")


def report(voice: Voice) -> list[str]:
    results = voice.briefing.ergebnis
    orders = [o.text for o in results.auftraege if o.text and o.ausgang != "rueckfrage"]
    memory = _of_memory(results, voice)
    handled = any(outcome.grund != "kein_auftrag" for outcome in results.auftraege)
    if results.unbestaetigt:
        memory.append(voice.say("outcomes.unbestaetigt"))
    elif results.gemerkt and not (memory or handled):
        memory.append(voice.say("outcomes.neu", satz=f"{quoted(results.gemerkt)}."))
    elif results.erbeten and not (memory or handled or voice.briefing.frage):
        memory.append(voice.say(f"outcomes.nichts.{results.erbeten}"))
    if results.abgelehnt and not (orders or memory):
        memory.append(voice.say(f"outcomes.abgelehnt.{results.abgelehnt}"))
    return [*orders, *dict.fromkeys(memory)]


def _of_memory(results: Results, voice: Voice) -> list[str]:
    timed = {result.fact.entry_id for result in results.tripel if result.fact}
    events = [e for e in results.ereignisse if not (e.entry and e.entry.id in timed)]
    birthdays = [e for e in events if e.entry and e.entry.typ == "geburtstag"]
    birthdays = [] if voice.is_english else birthdays
    others = (s for e in events if e not in birthdays for s in _of_event(e, voice))
    said = [*_of_triples(results, voice), *others, *entered_birthdays(birthdays, voice)]
    if results.zusammengelegt:
        wer = results.zusammengelegt
        named = english.refer(wer) if voice.is_english else refer(wer, "dat")
        said.append(voice.say("outcomes.zusammengelegt", wer=named))
    if results.vergessen:
        said.append(voice.say("outcomes.vergessen"))
    if results.bilanz:
        said.append(results.bilanz)
    return said


def _of_triples(results: Results, voice: Voice) -> list[str]:
    said = []
    kept = [r for r in results.tripel if r.modus != "vergessen" and not _is_told(r, results)]
    for kind in ("neu", "korrigiert", "bekannt"):
        facts = [_saying_which(r.fact) for r in kept if r.fact and _kind(r) == kind]
        if sentences := _sentences(facts, voice):
            first, *rest = (f"{capitalised(sentence)}." for sentence in sentences)
            said += [voice.say(f"outcomes.{kind}", satz=first), *rest]
    if closed := [fact for r in kept if _kind(r) == "beendet" for fact in r.geschlossen]:
        bare = [f.model_copy(update={"zustand": "gilt", "bis": None}) for f in closed]
        dass = listed(told.subordinate for told in tell(bare, voice.now))
        dass = listed(_sentences(bare, voice), "and") if voice.is_english else dass
        said.append(voice.say("outcomes.beendet", dass=dass))
    return [*said, *_of_failures(results, voice, is_partial=bool(said) or results.vergessen)]


def _sentences(facts: list[Fact], voice: Voice) -> list[str]:
    if voice.is_english:
        return [english.tell(fact, voice.now) for fact in facts]
    return as_sentences(tell(facts, voice.now))


def _saying_which(fact: Fact) -> Fact:
    subjekt = fact.subjekt.model_copy(update={"name": told_apart(fact.subjekt, fact.beziehung)})
    return fact.model_copy(update={"subjekt": subjekt})


def _is_told(result: TripleResult, results: Results) -> bool:
    """The outcome of a calendar order speaks for the fact that follows from its entry."""
    entries = (o.kalender.entry for o in results.auftraege if o.kalender and o.text)
    return result.fact is not None and result.fact.entry_id in {e.id for e in entries if e}


def _kind(result: TripleResult) -> str | None:
    if result.ausgang == "identisch":
        return "bekannt"
    if result.ausgang not in WRITTEN:
        return None
    if result.fact is None or result.modus == "ende":
        return "beendet"
    return "korrigiert" if result.modus == "korrektur" else "neu"


def _of_failures(results: Results, voice: Voice, *, is_partial: bool) -> list[str]:
    if any(result.ausgang == "fehler" for result in results.tripel):
        return [voice.say("outcomes.fehler")]
    reasons = [result.grund for result in results.tripel if result.ausgang == "verworfen"]
    reasons = [reason for reason in reasons if reason != "identisch"]
    if is_partial and set(reasons) <= {"kein_bestand"}:
        return []
    if is_partial:
        return [voice.say("outcomes.teilweise")]
    known = [reason for reason in reasons if reason in table("outcomes")["verworfen"]]
    return [voice.say(f"outcomes.verworfen.{known[0]}")] if known else []


def _of_event(result: EventResult, voice: Voice) -> list[str]:
    if result.entry and result.ausgang in ENTERED:
        if voice.is_english:
            satz = english.tell_entry(result.entry, voice.now)
        else:
            satz = capitalised(tell_entry(result.entry, voice.briefing, voice.now))
        return [voice.say(f"outcomes.ereignis.{result.ausgang}", satz=satz)]
    is_asked = voice.briefing.frage is not None
    if result.ausgang == "fehler" or (result.ausgang == "ohne_zeit" and not is_asked):
        return [voice.say(f"outcomes.ereignis.{result.ausgang}")]
    return []
