"""Nothing that the Sachlage holds may bring forgotten words back."""

from collections.abc import Iterator, Sequence
from uuid import UUID

from novaberg_contracts.auftraege import Outcome
from novaberg_contracts.briefing import Finding
from novaberg_contracts.forgetting import Forgotten
from novaberg_sachlage.domain.turn import Turn


def ordered(turn: Turn, forgotten: Forgotten, bilanz: str) -> Turn:
    """The turn waits for every service to apply it."""
    touched = {*forgotten.turns, *forgotten.replies}
    notices = turn.lage.notices.model_copy(update={"withheld": forgotten.whole_turns})
    turn = turn.with_lage(notices=notices, thema="", offen=None, objekte=())
    if forgotten.reaches_back(turn.number):
        turn = turn.with_lage(gesagt=(), fragen=(), zitiert=(), geschrieben=(), angeboten=())
    eingang = turn.agenda.eingang
    exchanges = tuple(each for each in eingang.exchanges if each.turn not in touched)
    eingang = eingang.model_copy(update={"exchanges": exchanges})
    turn = turn.with_agenda(vergessen=forgotten, eingang=eingang)
    return turn.with_results(erbeten="vergessen", bilanz=bilanz)


def applied(turn: Turn, failed: Sequence[str]) -> Turn:
    """`failed` are the services that did not confirm it."""
    forgotten = turn.agenda.vergessen
    assert forgotten is not None
    turn = turn.with_agenda(vergessen=None)
    if failed:
        return turn.without(*failed).with_results(unbestaetigt=True, bilanz="")
    forgot = forgotten.reaches_back(turn.number)
    notices = turn.lage.notices.model_copy(update={"forgot": forgot})
    return turn.with_lage(notices=notices).with_results(vergessen=forgot)


def shown_by(findings: Sequence[Finding], outcomes: Sequence[Outcome]) -> Iterator[UUID]:
    """What a reply answers with or has deleted, which "lösch diese Info" may point at."""
    for finding in findings:
        for sources in (finding.facts, finding.memories, finding.notizen, finding.entries):
            yield from (source.id for source in sources)
    for outcome in (outcome for outcome in outcomes if outcome.action == "read"):
        yield from (note.id for note in outcome.notizen)
        yield from (entry.id for entry in (outcome.kalender.andere if outcome.kalender else ()))
    yield from (o.target_id for o in outcomes if o.action == "delete" and o.target_id)
    for outcome in (o for o in outcomes if o.action == "delete" and o.geaendert):
        entry = outcome.kalender and (outcome.kalender.entry or outcome.kalender.vorher)
        yield from (thing.id for thing in (*outcome.notizen, entry) if thing)
