"""An explanation as it lasts, by ids, and as it is told again from those."""

from collections.abc import Sequence

from novaberg_contracts import Envelope
from novaberg_contracts.auftraege import Outcome
from novaberg_contracts.briefing import AcuteObject
from novaberg_contracts.fakten import Fact, Match
from novaberg_contracts.gateway import Replied
from novaberg_contracts.gedaechtnis import Memory
from novaberg_contracts.summary import Bound, TurnSummarised
from novaberg_gateway.domain.explanation import Explanation, as_then, explain, superseded


def summary_of(turn: int, events: Sequence[Envelope]) -> TurnSummarised:
    told = explain(turn, events)
    reply = "".join(e.data.reply.text for e in events if isinstance(e.data, Replied))
    return TurnSummarised(
        gebunden=tuple(
            Bound(id=thing.entity.id, klasse=thing.klasse, weg=thing.weg)
            for thing in told.gebunden
            if thing.entity
        ),
        fakten=tuple(fact.id for fact in told.fakten),
        erinnerungen=tuple(memory.id for memory in told.erinnerungen),
        gelernt=tuple(fact.id for fact in told.gelernt),
        verworfen=told.verworfen,
        auftraege=tuple(
            Outcome(
                **outcome.model_dump(include={"agent", "action", "ausgang", "grund", "geaendert"}),
                text=outcome.text if outcome.text in reply else "",
            )
            for outcome in told.auftraege
        ),
    )


def retold(
    told: Explanation,
    summary: TurnSummarised,
    facts: Sequence[Fact],
    facts_then: Sequence[Fact],
    memories: Sequence[Memory],
    matches: Sequence[Sequence[Match]],
) -> Explanation:
    """The last four are what the summary's ids stand for. What is gone is left out."""
    today, memory = {each.id: each for each in facts}, {each.id: each for each in memories}
    # A mistake reads as over at any time, but she took it for true.
    held = {"zustand": "gilt"}
    then = {f.id: f.model_copy(update=held) if f.nichtig else f for f in facts_then}
    fact = {key: as_then(then[key], each) for key, each in today.items() if key in then}
    sources = {
        "gebunden": tuple(
            AcuteObject(
                name=hits[0].entity.anzeige, klasse=of.klasse, entity=hits[0].entity, weg=of.weg
            )
            for of, hits in zip(summary.gebunden, matches, strict=True)
            if hits
        ),
        "fakten": tuple(fact[each] for each in summary.fakten if each in fact),
        "gelernt": tuple(fact[each] for each in summary.gelernt if each in fact),
        "erinnerungen": tuple(memory[each] for each in summary.erinnerungen if each in memory),
        "ueberholt": superseded(fact.values(), today),
        "auftraege": summary.auftraege,
        "verworfen": summary.verworfen,
    }
    return told.model_copy(update=sources)
