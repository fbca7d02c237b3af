"""What a reply rests on, as codes and turn numbers. They hold no words, so they can last."""

from collections.abc import Iterator

from novaberg_contracts.auftraege import Outcome
from novaberg_contracts.briefing import Briefing, Finding, Results
from novaberg_contracts.responder import Ground


def grounds_of(briefing: Briefing, *, model_spoke: bool) -> tuple[Ground, ...]:
    """The weightiest first. The reply itself shows its question and its reminders."""
    if briefing.text is None:
        return ()
    if briefing.user and briefing.user.perception.gefahr:
        return ("gefahr",)
    found = [*_of_results(briefing.ergebnis), *filter(None, map(_of_finding, briefing.befunde))]
    if model_spoke:
        found.append("modell")
    elif not (found or briefing.frage):
        found.append(_of_talk(briefing))
    return tuple(dict.fromkeys(found))


def sources_of(briefing: Briefing) -> tuple[int, ...]:
    """The turns in which the user said what answers their questions."""
    passages = (memory for finding in briefing.befunde for memory in finding.memories)
    ages = (age.quelle for finding in briefing.befunde for age in finding.alter if age.quelle)
    facts = (f for finding in briefing.befunde for f in finding.facts if f.herkunft == "mensch")
    turns = [*(each.turn for each in (*passages, *ages)), *(fact.turn for fact in facts)]
    return tuple(dict.fromkeys(turns))


def _of_results(results: Results) -> Iterator[Ground]:
    if results.unbestaetigt:
        yield "unbestaetigt"
    if results.zurueckgenommen:
        yield "ruecknahme"
    elif results.erbeten == "vergessen" or results.vergessen:
        yield "vergessen"
    elif results.erbeten or results.tripel or results.ereignisse or results.zusammengelegt:
        yield "gemerkt" if _has_kept(results) else "nicht_gemerkt"
    yield from filter(None, map(_of_order, results.auftraege))
    if results.abgelehnt:
        yield "verneint"


def _has_kept(results: Results) -> bool:
    facts = any(result.fact or result.geschlossen for result in results.tripel)
    entries = any(result.entry for result in results.ereignisse)
    return bool(facts or entries or results.gemerkt or results.zusammengelegt)


def _of_order(outcome: Outcome) -> Ground | None:
    if outcome.ausgang == "rueckfrage" or not outcome.text:
        return None
    if outcome.ausgang != "abgeschlossen":
        return "nicht_erledigt"
    return "erledigt" if outcome.geaendert else "nachgesehen"


def _of_finding(finding: Finding) -> Ground | None:
    if finding.status == "ausfall":
        return "ausfall"
    if finding.facts or finding.alter:
        return "fakt"
    if finding.entries:
        return "kalender"
    if finding.notizen:
        return "notiz"
    if finding.memories or finding.mood or finding.eigenschaften:
        return "zitat"
    return "unbekannt" if finding.status in ("unbekannt", "wer_unbekannt") else None


def _of_talk(briefing: Briefing) -> Ground:
    if "sachlage" in briefing.failed:
        return "ausfall"
    if {"weltwissen", "rat", "freitext"} & set(briefing.akte):
        return "ohne_modell"
    return "erzaehlt" if briefing.aussagen or not briefing.akte else "plauderei"
