"""How each clause is meant: only what the user asserts or orders to be kept can become a fact."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from novaberg_contracts.segments import TaggedSegment, is_private
from novaberg_german.meaning.belief.doubt import (
    Stance,
    doubts,
    is_not_meant,
    spread_doubt,
    take_back,
)
from novaberg_german.meaning.cues import cue_list, wording
from novaberg_german.syntax.clauses import Clause

_WONDERING = frozenset({"vergessen", "fragen", "interessieren"})
_POINTERS = frozenset({"das", "es", "dies", "alles"})


def stances(
    clauses: list[Clause], segments: Sequence[TaggedSegment], playing: list[bool], foreign: int
) -> list[Stance]:
    """`foreign` is the index from which on the clauses are somebody else's text."""
    starts = [segment.start for segment in segments]
    tagged = [segments[bisect_right(starts, clause.start) - 1] for clause in clauses]
    quoted = [
        clause.quoted or index >= foreign or "quote" in tagged[index].marks
        for index, clause in enumerate(clauses)
    ]
    joking = is_private(segments) or is_not_meant(
        [clause for clause in clauses if not clause.quoted]
    )
    found: list[Stance] = [
        "unreal"
        if joking or plays or is_quoted or "play" in segment.marks
        else _own_stance(clause, segment)
        for clause, segment, plays, is_quoted in zip(clauses, tagged, playing, quoted, strict=True)
    ]
    for _, group in groupby(range(len(clauses)), key=lambda index: clauses[index].sentence):
        sentence = list(group)
        spread_doubt(clauses, sentence, found)
        if asks_if_true(clauses[sentence[-1]]):
            found[sentence[0]] = "asked" if found[sentence[0]] == "asserted" else found[sentence[0]]
        for index in sentence:
            if clauses[index].subordinate and found[index] != "unreal":
                found[index] = _dependent_stance(clauses, index, found)
    take_back(clauses, found)
    _spread_request(clauses, found)
    for index, clause in enumerate(clauses):
        plain = not (clause.subordinate or joking or playing[index])
        if quoted[index] and plain and _own_stance(clause, tagged[index]) == "asserted":
            found[index] = "forwarded"
    return found


def memory_request(clause: Clause) -> Literal["remember", "forget"] | None:
    """Whether the clause asks her to keep or to forget something."""
    subject = clause.subject.head if clause.subject else None
    pleads = clause.mood == "subjunctive" and "bitte" in clause.adverbs
    polite = subject == "du" and (clause.modal is not None or pleads)
    bare = subject is None and clause.tense == "present" and not clause.subordinate
    if not (clause.mood == "imperative" or polite or bare):
        return None
    reflexive = any(phrase.head == "dir" for phrase in clause.objects)
    if clause.predicate in cue_list("memory.forget"):
        return (
            ("remember" if clause.predicate == "vergessen" else None)
            if clause.negated
            else "forget"
        )
    notes = reflexive and clause.predicate in cue_list("memory.remember_if_reflexive")
    keeps = notes or clause.predicate in cue_list("memory.remember")
    return "remember" if keeps and not clause.negated else None


def points_back(clause: Clause) -> bool:
    """ "Merk dir das": the request has no content but what came before."""
    things = [p for p in (clause.subject, *clause.objects) if p and p.head not in {"du", "dir"}]
    return all(phrase.head in _POINTERS for phrase in things) and bool(things)


def _own_stance(clause: Clause, segment: TaggedSegment) -> Stance:
    if clause.question:
        return "asked"
    if clause.mood == "imperative":
        return "ordered"
    doubtful = clause.mood == "subjunctive" or wording(clause).has("stance.hedges")
    doubtful |= "wish" in segment.marks
    return "unsure" if doubtful else "asserted"


def asks_if_true(clause: Clause) -> bool:
    """ "Stimmt es, dass …?" and "…, stimmt's?" turn a statement into a question."""
    return clause.question and clause.predicate == "stimmen"


def _dependent_stance(clauses: list[Clause], index: int, found: list[Stance]) -> Stance:
    clause = clauses[index]
    parent = None if clause.parent is None else clauses[clause.parent]
    outer = "asserted" if clause.parent is None else found[clause.parent]
    if outer == "unreal":
        return outer
    request = memory_request(parent) if parent else None
    if request and (clause.connector == "dass" or clause.interrogative):
        return request
    if clause.interrogative == "wo" and parent and _names_a_place(parent, clause):
        return outer if outer != "ordered" else "unsure"
    if clause.interrogative or clause.connector == "ob":
        return "asked" if parent and _passes_question(parent) else "unsure"
    if clause.connector == "relativ":
        return outer if outer != "ordered" else "unsure"
    if clause.connector in cue_list("stance.factive"):
        return found[index] if outer != "unsure" else "unsure"
    if (
        clause.connector == "dass"
        and parent
        and (parent.interrogative == "woher" or asks_if_true(parent))
    ):
        return "asked"
    vouched = clause.connector == "dass" and (parent is None or _vouches(parent, outer))
    return found[index] if vouched else "unsure"


def _names_a_place(parent: Clause, clause: Clause) -> bool:
    """ "In Trier, wo ich wohne" and "der Laden, wo ich arbeite" use "wo" as a relative."""
    named = any(p.kind == "name" and p.end < clause.start for p in parent.prepositionals)
    return parent.predicate == "heißen" or (
        named and parent.predicate not in cue_list("requests.asking") and not parent.question
    )


def _passes_question(parent: Clause) -> bool:
    addressed = parent.subject is None or parent.subject.head == "du" or parent.question
    wondering = (
        parent.mood == "subjunctive"
        or parent.negated
        or parent.modal
        or parent.predicate in _WONDERING
    )
    exists = parent.predicate == "geben" and parent.question
    asking = parent.predicate in {*cue_list("requests.asking"), None}
    return exists or (asking and bool(addressed or wondering))


def _vouches(parent: Clause, outer: Stance) -> bool:
    """Whether "…, dass X" leaves X standing as true."""
    if (outer == "unsure" and parent.modal is None) or doubts(parent):
        return False
    if denies(parent):
        return True
    if parent.predicate in {"sein", None}:
        return wording(parent).has("stance.feelings") and not parent.question and not parent.negated
    if outer == "ordered":
        return parent.predicate in {"vorstellen", "wissen"}
    unsaid = parent.negated and parent.predicate in {"sagen", "schreiben", "erzählen", "finden"}
    return parent.predicate in cue_list("stance.reporting") and not (unsaid and not parent.question)


def denies(clause: Clause) -> bool:
    """ "Es stimmt nicht, dass …"."""
    return clause.predicate == "stimmen" and clause.negated and not clause.question


def _spread_request(clauses: list[Clause], found: list[Stance]) -> None:
    """ "Merk dir: …" reaches forwards, and "…, merk dir das" backwards."""
    parents = {clause.parent for clause in clauses if clause.connector != "relativ"}
    request: Stance | None = None
    for index, clause in enumerate(clauses):
        asked = memory_request(clause) if found[index] != "unreal" else None
        closes = clause is clauses[-1] and not clause.phrases
        if asked == "remember" and (closes or points_back(clause)) and index not in parents:
            found[:index] = ["remember" if s == "asserted" else s for s in found[:index]]
        if asked:
            forwards = asked == "remember" or not (clause.objects or index in parents)
            request = asked if forwards else None
            found[index] = "ordered"
        elif request and found[index] == "asserted":
            found[index] = request
