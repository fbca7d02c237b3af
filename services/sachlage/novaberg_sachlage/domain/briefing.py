"""The last step before the reply: all that it may rest on, and its one question."""

from collections.abc import Sequence

from novaberg_contracts.auftraege import ReadStanding, Standing
from novaberg_contracts.briefing import AcuteObject, Briefing, Clarification, Finding
from novaberg_contracts.fakten import Mappe
from novaberg_contracts.gedaechtnis import Recalled
from novaberg_contracts.perception import Perception
from novaberg_contracts.timeline import Reminder, Termine
from novaberg_contracts.triples import Candidate
from novaberg_sachlage.domain.answering.ages import with_ages
from novaberg_sachlage.domain.answering.deviations import notice_deviations
from novaberg_sachlage.domain.answering.findings import find
from novaberg_sachlage.domain.answering.inquiry import Inquiry
from novaberg_sachlage.domain.answering.knowledge import Knowledge
from novaberg_sachlage.domain.answering.lookups import anchored
from novaberg_sachlage.domain.answering.searching import with_passages
from novaberg_sachlage.domain.clarifying.cases import choose
from novaberg_sachlage.domain.clarifying.coverage import cover
from novaberg_sachlage.domain.clarifying.gaps import notice_missing_times, notice_open_properties
from novaberg_sachlage.domain.clarifying.offer import build_offer
from novaberg_sachlage.domain.forgetting.aftermath import shown_by
from novaberg_sachlage.domain.reference.binding import Resolution
from novaberg_sachlage.domain.reference.mentions import label
from novaberg_sachlage.domain.reference.merging import disagreements, ids_of
from novaberg_sachlage.domain.situation import Said
from novaberg_sachlage.domain.turn import Turn
from novaberg_sachlage.domain.writing.birthdays import observe_birthdays
from novaberg_sachlage.domain.writing.properties import has_open_property
from novaberg_sachlage.domain.writing.remembering import Sorted, make_offers, offer_key

_SHAKEN = 0.7
_MOST_TAKEN_UP = 8


def brief(
    turn: Turn, kandidaten: Sorted, resolution: Resolution, knowledge: Knowledge
) -> tuple[Turn, Briefing]:
    inquiries = [Inquiry(frage, turn, resolution, knowledge) for frage in turn.derivation.fragen]
    turn, findings = with_passages(turn, list(map(find, inquiries)), knowledge)
    turn, findings = with_ages(turn, findings, resolution, knowledge)
    turn = cover(turn, findings, resolution, knowledge).without(*knowledge.failed)
    if turn.text is not None:
        entered = knowledge.termine.ereignisse if knowledge.termine else ()
        turn = notice_missing_times(turn, kandidaten.ordered, entered)
        turn = make_offers(turn, kandidaten.offered, knowledge)
        turn = notice_deviations(notice_open_properties(turn), inquiries)
    frage, pending = choose(turn) or (None, None)
    briefing = _briefing(turn, findings, resolution, knowledge)
    turn = _remember(turn, findings, frage).with_closing(
        phase="antwort",
        kandidaten=kandidaten.ordered,
        frage=pending,
        segments=None if turn.lage.ausgefallen else turn.derivation.segments,
        erinnert=turn.agenda.eingang.erinnert,
    )
    may_cheer = not _is_in_distress(turn)
    turn, briefing = observe_birthdays(turn, briefing, knowledge, may_cheer=may_cheer)
    recalled = briefing.recalled
    if turn.text is None or frage or _is_in_distress(turn):
        recalled = recalled.model_copy(update={"follow_up": None})
    frage = frage and _with_facts(frage, knowledge)
    return turn, briefing.model_copy(update={"frage": frage, "recalled": recalled})


def _is_in_distress(turn: Turn) -> bool:
    felt = turn.agenda.user.perception if turn.agenda.user else Perception()
    is_shaken = felt.emotion in ("verzweiflung", "traurigkeit") and felt.arousal >= _SHAKEN
    events = (candidate.ereignis for candidate in turn.derivation.kandidaten)
    is_death = any(event and event.art == "todesfall" for event in events)
    return felt.gefahr or is_shaken or is_death or felt.anlass in ("trauer", "schwer")


def _briefing(
    turn: Turn, findings: tuple[Finding, ...], resolution: Resolution, knowledge: Knowledge
) -> Briefing:
    agenda = turn.agenda
    entities = anchored(turn, resolution) if knowledge.answers else []
    mappen = (
        knowledge.mappe(entity.id) or Mappe(status="ausfall", entity=entity)
        for entity in entities[: turn.tuning.mappen]
    )
    is_asking = has_open_property(turn)
    return Briefing(
        text=turn.text,
        zone=turn.zone,
        character=agenda.eingang.character,
        exchanges=agenda.eingang.exchanges,
        zuletzt=agenda.zuletzt,
        user=agenda.user,
        nova=agenda.nova,
        standing=knowledge.get(ReadStanding()) or Standing(),
        mappen=tuple(mappe for mappe in mappen if mappe.status in ("ok", "ausfall")),
        recalled=Recalled() if agenda.ergebnis.erbeten == "vergessen" else knowledge.recalled,
        termine=knowledge.termine and _unsent(knowledge.termine, agenda.eingang.erinnert),
        thema=turn.lage.thema,
        akte=turn.derivation.akte,
        segments=turn.derivation.segments,
        objekte=tuple(
            AcuteObject(
                name=label(o.mention),
                klasse=o.klasse,
                entity=o.entity,
                weg=o.weg,
                eigenschaften=o.eigenschaften,
            )
            for o in turn.lage.objekte
            if o.akut
        ),
        angebot=build_offer(entities, findings, knowledge, turn.tuning) if is_asking else (),
        befunde=findings,
        aussagen=_worth_a_word(_statements(turn)),
        nacherzaehlt=turn.derivation.nacherzaehlt,
        rollenspiel=turn.lage.rollenspiel,
        ergebnis=agenda.ergebnis,
        failed=agenda.failed,
    )


def _unsent(termine: Termine, sent: Sequence[Reminder]) -> Termine:
    marks = {(reminder.entry.id, reminder.faellig) for reminder in sent}
    owed = tuple(r for r in termine.erinnerungen if (r.entry.id, r.faellig) not in marks)
    return termine.model_copy(update={"erinnerungen": owed})


def _statements(turn: Turn) -> tuple[Candidate, ...]:
    return tuple(c for c in turn.derivation.kandidaten if c.sprecher == "mensch")


def _worth_a_word(statements: tuple[Candidate, ...]) -> tuple[Candidate, ...]:
    """Of a flood of statements, a reply takes up the weightiest few."""
    if len(statements) <= _MOST_TAKEN_UP:
        return statements
    return tuple(sorted(statements, key=lambda c: c.gewicht != "einschneidend")[:_MOST_TAKEN_UP])


def _with_facts(frage: Clarification, knowledge: Knowledge) -> Clarification:
    if frage.art != "zusammenlegen":
        return frage
    facts = {fact.id: fact for entity in ids_of(frage) for fact in knowledge.facts(entity)}
    return frage.model_copy(update={"facts": disagreements(frage, facts.values())})


def _remember(turn: Turn, findings: Sequence[Finding], frage: Clarification | None) -> Turn:
    """Keep what the next message may point back to."""
    if turn.text is None:
        return turn
    lage, results = turn.lage, turn.agenda.ergebnis
    stated = [
        *(triple for candidate in _statements(turn) for triple in candidate.tripel),
        *(result.tripel for result in results.tripel if result.modus != "vergessen"),
    ]
    gesagt = (*(Said(turn=turn.number, tripel=triple) for triple in reversed(stated)), *lage.gesagt)
    handled = [o.agent for o in results.auftraege if o.grund != "kein_auftrag"]
    offers = [offer_key(frage)] if frage and frage.art == "merkangebot" else []
    cited = tuple(fact.id for finding in findings for fact in finding.facts)
    return turn.with_lage(
        letzte_nachricht=turn.number,
        gesagt=gesagt[: turn.tuning.recent_triples],
        agent=handled[-1] if handled else None,
        angeboten=(*lage.angeboten, *offers),
        fragen=turn.derivation.fragen or lage.fragen,
        gezeigt=tuple(shown_by(findings, results.auftraege)),
        zitiert=cited if findings else lage.zitiert,
    )
