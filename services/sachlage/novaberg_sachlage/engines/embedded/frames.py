"""Claims from the verb frames of `data/frames.toml`."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from pydantic import BaseModel

from novaberg_contracts.clauses import Clause, Phrase
from novaberg_contracts.relations import RELATIONS, Modus
from novaberg_sachlage.engines.embedded.cues import Wording, wording
from novaberg_sachlage.engines.embedded.fillers import FILLERS, bare_liking
from novaberg_sachlage.engines.embedded.kinship import link_word
from novaberg_sachlage.engines.embedded.nouns import (
    ADJECTIVES,
    is_nuisance,
    listed_class,
    noun_class,
)
from novaberg_sachlage.engines.embedded.referents import Referent
from novaberg_sachlage.engines.embedded.scene import Claim, Scene
from novaberg_sachlage.engines.embedded.tables import Words, table

_THERE = ("da", "dort")
_DEMONSTRATIVES = frozenset({"das", "die", "den", "es"})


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
    ends: bool = False
    negative: bool = False


_FRAMES: dict[str | None, list[Frame]] = defaultdict(list)
for _frame in map(Frame.model_validate, table("frames")["frame"]):
    for _verb in _frame.verbs:
        _FRAMES[_verb].append(_frame)


def frames_of(scene: Scene) -> list[Frame]:
    """The frames whose verb, modal and cue the clause has."""
    return [
        frame
        for frame in _FRAMES.get(scene.clause.predicate, ())
        if (not frame.cue or _cued_words(scene).holds(frame.cue))
        and not scene.wording.holds(frame.unless)
        and _modal_fits(scene.clause, frame)
    ]


def _cued_words(scene: Scene) -> Wording:
    """A clause that borrows its verb borrows the cue too: "ich esse gern Reis, er Nudeln"."""
    clause = scene.clause
    own = any(word.kind == "verb" for word in clause.words) or set(clause.adverbs) - {"nur", "auch"}
    return scene.wording if own else wording(*scene.earlier[-1:], clause)


def _modal_fits(clause: Clause, frame: Frame) -> bool:
    """What one had to do is done: "wir mussten das Auto verkaufen"."""
    if (clause.modal, clause.tense) == ("müssen", "past"):
        return frame.result and not clause.negated
    return clause.modal == frame.modal or (clause.modal is None and frame.beziehung == "spricht")


def frame_claims(scene: Scene) -> Iterator[Claim]:
    clause = scene.clause
    under_way = clause.tense == "present" and any(w.lemma == "werden" for w in clause.words)
    done = clause.tense in {"past", "perfect"} or (clause.passive and not under_way)
    for frame in frames_of(scene):
        if frame.result and not done:
            continue
        modus: Modus = "ende" if frame.ends and not clause.negated else "aussage"
        for subject in scene.bearers(frame.who):
            for claim in _claims(scene, frame, subject):
                if not (frame.ends and frame.result and clause.negated):
                    yield replace(claim, result=frame.result, negative=frame.negative, modus=modus)


def _claims(scene: Scene, frame: Frame, subject: Referent) -> Iterator[Claim]:
    if frame.filler == "nothing":
        empty = not any(phrase.kind in {"noun", "name"} for phrase in scene.slot(*frame.slot))
        ended = frame.ends and empty and not scene.clause.negated
        yield from [Claim(subject, frame.beziehung)] if ended else []
        return
    if frame.slot == ("verb",):
        values = _verb_values(scene, frame)
        yield from (Claim(subject, frame.beziehung, wert=value) for value in values)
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
        found += [Claim(subject, frame.beziehung, wert=language) for language in spoken]
    over = scene.clause.negated and "mehr" in scene.clause.adverbs
    if over and not found and frame.beziehung == "besitzt":
        found = list(filled(scene, subject, "besitzt", "belonging", frame.slot))
    if over and not found and RELATIONS[frame.beziehung].einzeln and scene.wording.holds(_THERE):
        found = [Claim(subject, frame.beziehung)] if "wo" in frame.asks else []
    yield from found


def filled(
    scene: Scene, subject: Referent, beziehung: str, filler: str, slot: tuple[str, ...]
) -> Iterator[Claim]:
    """A claim for each phrase in the slot that the filler accepts."""
    phrases = scene.slot(*slot) or _pointed_to(scene, slot)
    if not (RELATIONS[beziehung].einzeln and _is_undecided(scene, phrases)):
        yield from claims_from(scene, subject, beziehung, filler, phrases)


def _is_undecided(scene: Scene, phrases: list[Phrase]) -> bool:
    """ "In Ulm oder Bonn" names no home, but may ask for one."""
    gaps = (scene.text[one.end : other.start] for one, other in pairwise(phrases))
    return not scene.clause.question and any("oder" in gap.lower().split() for gap in gaps)


def claims_from(
    scene: Scene, subject: Referent, beziehung: str, filler: str, phrases: list[Phrase]
) -> Iterator[Claim]:
    typ = RELATIONS[beziehung].objekt
    for phrase in phrases:
        if filler == "person":
            others = [o for o in scene.who(phrase)[:1] if o is not subject and not o.is_character]
            people = [other for other in others if _may_be_person(other, phrase)]
            yield from (Claim(subject, beziehung, other, denied=phrase.negated) for other in people)
        elif value := _fill(scene, phrase, filler):
            if beziehung == "mag" and is_nuisance(phrase.head) and not scene.clause.negated:
                continue
            named = Referent(_whole_name(scene, phrase, value), typ=typ, clauses=[scene.clause])
            objekt, wert = (named, None) if typ else (None, value)
            yield Claim(subject, beziehung, objekt, wert, denied=phrase.negated)


def _may_be_person(referent: Referent, phrase: Phrase) -> bool:
    """One leaves Siemens or Paris, but whoever one is with is a person, whatever the name."""
    typ = referent.typ if phrase.preposition == "mit" else referent.likely_type
    return typ in {"person", None}


def _fill(scene: Scene, phrase: Phrase, filler: str) -> str | None:
    """An institution with no name of its own goes by its town: "an der Uni in Köln"."""
    if value := FILLERS[filler](_antecedent(scene, phrase)):
        return value
    towns = [p for p in scene.following(phrase, "in", "zu") if p.kind == "name"]
    if (
        towns
        and phrase.kind == "noun"
        and filler in {"school", "campus"}
        and phrase.head != "Schule"
    ):
        return FILLERS[filler](phrase.model_copy(update={"name": towns[0].name}))
    return None


def _whole_name(scene: Scene, phrase: Phrase, name: str) -> str:
    """A name may go on in the next phrase: "Frankfurt am Main", "im Chor Harmonie"."""
    for after in scene.complements:
        adjacent = after.start - phrase.end == 1 and phrase.preposition and not phrase.name
        plain = after.text == after.head and not (noun_class(after.head) or link_word(after.head))
        if adjacent and plain and listed_class(phrase.head) in {"club", "organisation", "school"}:
            return f"{name} {after.head}"
    for after in scene.clause.after("an"):
        river = after.determiner == "der" and after.kind == "name" and not after.modifiers
        if river and phrase.preposition in {"in", "nach"} and after.start - phrase.end == 1:
            return f"{name} {scene.text[after.start : after.end - len(after.head)]}{after.head}"
    return name


def _pointed_to(scene: Scene, slot: tuple[str, ...]) -> list[Phrase]:
    """ "dort" stands for the name that the clause before ends in, and "dagegen" for its object."""
    clause = scene.clause
    topic = [c for c in scene.earlier[-1:] if c.predicate is None and c.question]
    if "objekt" in slot and topic and clause.words[0].kind == "verb":
        # "Oliven? Mag ich nicht."
        return list(topic[0].objects)
    if "gegen" in slot and scene.wording.holds(("dagegen", "darauf", "drauf")):
        return [member for c in scene.earlier[-1:] for p in c.objects for member in p.members]
    there = (
        scene.wording.holds(_THERE) and clause.connector != "da"
    ) or clause.interrogative == "wo"
    if clause.question or not (there and {"in", "bei", "nach", "an"} & set(slot)):
        return []
    names = [p for c in scene.earlier[-1:] for p in c.prepositionals if p.kind == "name"]
    # One works "dort" at a firm, and lives "dort" in a town.
    return [p for p in names[-1:] if clause.negated or p.preposition in slot]


def _antecedent(scene: Scene, phrase: Phrase) -> Phrase:
    """ "Oliven, die mag ich nicht": the demonstrative repeats a noun that stands alone."""
    fragment = scene.earlier[-1] if scene.earlier else None
    if fragment and scene.clause.connector == "relativ" and phrase.head in {"der", "dem"}:
        # "Die Firma, bei der ich arbeite, heißt Conrad."
        return next((p for p in fragment.phrases if p.kind == "name"), phrase)
    if (
        phrase.head in _DEMONSTRATIVES
        and phrase.start == scene.clause.start
        and fragment
        and fragment.predicate is None
    ):
        return next(iter(fragment.objects), phrase)
    return phrase


def _verb_values(scene: Scene, frame: Frame) -> list[str]:
    clause = scene.clause
    if frame.filler == "diet":
        return [a for a in clause.adverbs if ADJECTIVES.get(a) == frame.beziehung]
    things = [value for phrase in scene.complements if (value := bare_liking(phrase))]
    if things:
        return [f"{value} {clause.predicate}" for value in things]
    alone = frame.filler == "activity" and not scene.slot("objekt")
    return [(clause.predicate or "").capitalize()] if alone else []
