"""Claims from the verb frames of the relations."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from pydantic import BaseModel

from novaberg_contracts.relations import RELATIONS, Modus
from novaberg_german.meaning.cues import wording
from novaberg_german.meaning.reference.nouns import (
    ADJECTIVES,
    listed_class,
)
from novaberg_german.meaning.reference.referents import Referent
from novaberg_german.meaning.stating.fillers import bare_liking
from novaberg_german.meaning.stating.scene import Assertion, Scene
from novaberg_german.meaning.stating.slots import THERE, filled
from novaberg_german.meaning.tables import Words
from novaberg_german.syntax.clauses import Clause


class Frame(BaseModel, frozen=True, extra="forbid"):
    beziehung: str
    verbs: Words
    slot: Words
    filler: str
    cue: Words = ()
    unless: Words = ()
    who: Words = ()
    asks: Words = ()
    modal: str | None = None
    result: bool = False
    present: bool = False
    ends: bool = False
    negative: bool = False


_ALSO_CHORES = frozenset({"schreiben", "lesen", "laufen"})
_FRAMES: dict[str | None, list[Frame]] = defaultdict(list)
for _name, _relation in RELATIONS.items():
    for _frame in (Frame(beziehung=_name, **row) for row in _relation.frame):
        for _verb in _frame.verbs:
            _FRAMES[_verb].append(_frame)


def frames_of(scene: Scene) -> list[Frame]:
    """The frames whose verb, modal and cue the clause has."""
    return [
        frame
        for frame in _FRAMES.get(scene.clause.predicate, ())
        if (not frame.cue or _is_cued(scene, frame.cue))
        and not scene.wording.holds(frame.unless)
        and _modal_fits(scene.clause, frame)
    ]


def _is_cued(scene: Scene, cues: tuple[str, ...]) -> bool:
    """A clause that borrows its verb borrows the cue too: "ich esse gern Reis, er Nudeln"."""
    clause = scene.clause
    if scene.wording.holds(cues) or not set(cues).isdisjoint(clause.adverbs):
        return True
    own = any(word.kind == "verb" for word in clause.words) or set(clause.adverbs) - {"nur", "auch"}
    return not own and wording(*scene.earlier[-1:]).holds(cues)


def _modal_fits(clause: Clause, frame: Frame) -> bool:
    """What one had to do is done: "wir mussten das Auto verkaufen"."""
    if (clause.modal, clause.tense) == ("müssen", "past"):
        return frame.result and not clause.negated
    return clause.modal == frame.modal or (clause.modal is None and frame.beziehung == "spricht")


def frame_claims(scene: Scene) -> Iterator[Assertion]:
    clause = scene.clause
    under_way = clause.tense == "present" and any(w.lemma == "werden" for w in clause.words)
    done = clause.tense in {"past", "perfect"} or (clause.passive and not under_way)
    for frame in frames_of(scene):
        if (frame.result and not done) or (frame.present and not scene.is_timeless):
            continue
        modus: Modus = "ende" if frame.ends and not clause.negated else "aussage"
        for subject in scene.bearers(frame.who):
            for claim in _claims(scene, frame, subject):
                if not (frame.ends and frame.result and clause.negated):
                    yield replace(claim, result=frame.result, negative=frame.negative, modus=modus)


def _claims(scene: Scene, frame: Frame, subject: Referent) -> Iterator[Assertion]:
    if frame.filler == "nothing":
        empty = not any(phrase.kind in {"noun", "name"} for phrase in scene.slot(*frame.slot))
        ended = frame.ends and empty and not scene.clause.negated
        yield from [Assertion(subject, frame.beziehung)] if ended else []
        return
    if frame.slot == ("verb",):
        values = _verb_values(scene, frame)
        yield from (Assertion(subject, frame.beziehung, wert=value) for value in values)
        return
    if frame.beziehung == "besitzt" and frame.result and not frame.ends:
        # What is bought for someone is theirs.
        subject = next(iter(scene.bearers(("objekt", "für"))), subject)
    found = list(filled(scene, subject, frame.beziehung, frame.filler, frame.slot))
    if frame.filler == "language":
        spoken = [a.capitalize() for a in scene.clause.adverbs if listed_class(a) == "language"]
        # Whatever name stands in one list with a language is a language too.
        spoken += [
            p.head
            for p in scene.complements
            if found and p.kind == "name" and not listed_class(p.head)
        ]
        found += [Assertion(subject, frame.beziehung, wert=language) for language in spoken]
    over = scene.clause.negated and "mehr" in scene.clause.adverbs
    if over and not found and frame.beziehung == "besitzt":
        found = list(filled(scene, subject, "besitzt", "belonging", frame.slot))
    if over and not found and RELATIONS[frame.beziehung].einzeln and scene.wording.holds(THERE):
        found = [Assertion(subject, frame.beziehung)] if "wo" in frame.asks else []
    yield from found


def _verb_values(scene: Scene, frame: Frame) -> list[str]:
    clause = scene.clause
    if frame.filler == "diet":
        return [a for a in clause.adverbs if ADJECTIVES.get(a) == frame.beziehung]
    things = [value for phrase in scene.complements if (value := bare_liking(phrase))]
    if things:
        return [f"{value} {clause.predicate}" for value in things]
    # Whoever "schreibt seit Tagen mit Tom" has not taken up writing.
    directed = clause.predicate in _ALSO_CHORES and scene.slot("mit", "an", "für", "in")
    alone = frame.filler == "activity" and not (scene.slot("objekt") or directed)
    return [(clause.predicate or "").capitalize()] if alone else []
