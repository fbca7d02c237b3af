"""Withholding turns, so that their words do not come back."""

from collections.abc import Sequence
from dataclasses import replace

from novaberg_contracts.auftraege import ReadStanding, Standing
from novaberg_contracts.situation import Notices, Sachlage
from novaberg_contracts.triples import Candidate
from novaberg_german.text.names import fold
from novaberg_sachlage.domain.knowledge import Knowledge
from novaberg_sachlage.domain.mentions import label
from novaberg_sachlage.domain.turn import Turn
from novaberg_sachlage.domain.words import WORDING, content_words, names_all

_REQUEST_WORDS = frozenset(map(fold, WORDING["bitte_zu_vergessen"]))


def forget_what_was_told(turn: Turn, knowledge: Knowledge) -> Turn:
    """What never became a fact may still stand in a memory, a property or a recent message."""
    topics = list(filter(None, map(_topic, turn.agenda.zu_vergessen)))
    told = [
        *((memory.turn, memory.inhalt) for memory in knowledge.recalled.memories),
        *((p.turn, f"{p.name} {p.wert}") for p in knowledge.properties),
        *((e.turn, e.text or "") for e in turn.agenda.eingang.exchanges),
    ]
    about = [(n, text) for n, text in told if any(names_all(text, topic) for topic in topics)]
    # "Vergiss das mit den Emojis" lifts the rule about them, and that is its agent's business.
    rules = (knowledge.get(ReadStanding()) or Standing()).direktiven
    turns = [n for n, text in about if not any(fold(rule.text) in fold(text) for rule in rules)]
    if not turns:
        return turn
    lage = withhold(turn.lage, (*turns, turn.number))
    return replace(turn, lage=lage).with_results(vergessen=True)


def withhold(lage: Sachlage, turns: Sequence[int], vergessen: Sequence[int] = ()) -> Sachlage:
    """Nothing that the Sachlage holds may bring back the words of these turns."""
    notices = Notices(
        merges=lage.notices.merges,
        withheld=tuple(sorted({*lage.notices.withheld, *turns, *vergessen})),
        vergessen=tuple(sorted({*lage.notices.vergessen, *vergessen})),
    )
    objekte = tuple(
        o.model_copy(
            update={
                "eigenschaften": tuple(
                    p for p in o.eigenschaften if p.turn not in notices.withheld
                ),
                "fall": o.fall if o.fall and o.fall.faellig else None,
            }
        )
        for o in lage.objekte
    )
    return lage.model_copy(
        update={
            "notices": notices,
            "objekte": objekte,
            "gesagt": tuple(said for said in lage.gesagt if said.turn not in notices.withheld),
            "thema": "",
            "fragen": (),
            "zitiert": (),
            "geschrieben": (),
            "angeboten": (),
        }
    )


def _topic(candidate: Candidate) -> str:
    """The words that a text must all hold to be about the thing to forget."""
    subjekt = "" if candidate.subjekt.selbst else label(candidate.subjekt)
    values = [t.wert or (label(t.objekt) if t.objekt else "") for t in candidate.tripel]
    if any(values):
        return " ".join((subjekt, *values))
    if candidate.tripel:
        # "Vergiss, wo Mira wohnt" names no value, and must not take all else about her along.
        return subjekt if candidate.tripel[0].beziehung == "*" else ""
    return " ".join(w for w in content_words(candidate.aussage) if w not in _REQUEST_WORDS)
