"""How each clause is meant: only what the user asserts or orders to be kept can become a fact."""

from itertools import groupby
from typing import Literal

from novaberg_contracts.clauses import Clause
from novaberg_sachlage.engines.embedded.cues import cue_list, wording

Stance = Literal["asserted", "unsure", "asked", "ordered", "remember", "forget", "unreal"]
"""`unreal` is quoted, pasted, played, dreamt, supposed or joked."""

_POINTERS = frozenset({"das", "es", "dies", "alles"})
_FICTION_REACH = 6
_CONDITIONS = frozenset({"wenn", "falls", "sofern", "sobald"})


def stances(clauses: list[Clause], unreal: list[bool]) -> list[Stance]:
    message = wording(*(c for c in clauses if not c.quoted))
    joking = message.has("stance.jokes") or message.has("stance.dreams")
    found: list[Stance] = [
        "unreal" if joking or clause.quoted or is_unreal else _own_stance(clause)
        for clause, is_unreal in zip(clauses, unreal, strict=True)
    ]
    for _, group in groupby(range(len(clauses)), key=lambda index: clauses[index].sentence):
        sentence = list(group)
        if _is_inverted_condition([clauses[index] for index in sentence]):
            found[sentence[0] : sentence[-1] + 1] = [
                "unreal" if found[index] == "unreal" else "unsure" for index in sentence
            ]
        _spread_doubt(clauses, sentence, found)
        if asks_if_true(clauses[sentence[-1]]):
            found[sentence[0]] = "asked" if found[sentence[0]] == "asserted" else found[sentence[0]]
        for index in sentence:
            if clauses[index].subordinate and found[index] != "unreal":
                found[index] = _dependent_stance(clauses, index, found)
    _spread_request(clauses, found)
    return found


def memory_request(clause: Clause) -> Literal["remember", "forget"] | None:
    """Whether the clause asks her to keep or to forget something."""
    subject = clause.subject.head if clause.subject else None
    polite = subject == "du" and clause.modal is not None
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


def _own_stance(clause: Clause) -> Stance:
    if clause.question:
        return "asked"
    if clause.mood == "imperative":
        return "ordered"
    doubtful = clause.mood == "subjunctive" or wording(clause).has("stance.hedges")
    return "unsure" if doubtful else "asserted"


def _spread_doubt(clauses: list[Clause], sentence: list[int], found: list[Stance]) -> None:
    """A supposition, a condition or "ich glaube" reaches the clauses around it."""
    supposing = doubting = False
    for index in sentence:
        clause = clauses[index]
        supposing |= wording(*clauses[index : index + 2]).opening("stance.suppositions") != ""
        supposing |= wording(clause).has("stance.suppositions") or _is_fiction(clause)
        supposing |= _continues_fiction(clauses, index, found)
        continues = clause.subject is not None and clause.subject.implied and index != sentence[0]
        if supposing:
            found[index] = "unreal"
        elif found[index] == "asserted" and (
            doubting or (continues and found[index - 1] == "unsure")
        ):
            found[index] = "unsure"
        if _doubts(clause):
            doubting = True
            if index == sentence[-1] and index != sentence[0] and found[index - 1] == "asserted":
                found[index - 1] = "unsure"
        if _is_condition(clause) and clause.parent is not None and found[clause.parent] != "unreal":
            found[clause.parent] = "unsure"
            doubting = doubting or clause.parent > index


def _is_fiction(clause: Clause) -> bool:
    """ "In meinem Fantasyroman …"."""
    fictions = cue_list("stance.fictions")
    # "Zeitraum" is no compound of "Traum".
    compounds = tuple(fictions - {"traum", "träumen"})
    settings = [
        phrase.head.lower()
        for phrase in clause.prepositionals
        if phrase.preposition == "in" and phrase.determiner
    ]
    set_in = any(s in fictions or s.endswith(compounds) for s in settings)
    return not clause.question and (set_in or wording(clause).has("stance.figures"))


def _continues_fiction(clauses: list[Clause], index: int, found: list[Stance]) -> bool:
    """ "Die Hauptfigur heißt Anna. Sie wohnt in Oslo"."""
    subject = clauses[index].subject
    if subject is None or subject.head not in {"er", "sie"} or found[index - 1] != "unreal":
        return False
    return any(map(_is_fiction, clauses[max(index - _FICTION_REACH, 0) : index]))


def _is_inverted_condition(clauses: list[Clause]) -> bool:
    """ "Bekomme ich die Stelle, ziehe ich um" has the order of two questions, and is none."""
    first, *rest = clauses
    if not (rest and first.question and first.interrogative is None):
        return False
    follows = rest[0].question and rest[0].interrogative is None and rest[0].connector is None
    words = wording(*clauses)
    return (follows or wording(rest[0]).words[:1] == ["dann"]) and not words.holds(("?", "du"))


def asks_if_true(clause: Clause) -> bool:
    """ "Stimmt es, dass …?" and "…, stimmt's?" turn a statement into a question."""
    return clause.question and clause.predicate == "stimmen"


def _doubts(clause: Clause) -> bool:
    """ "Ich kann es kaum glauben" and "wer hätte das gedacht" marvel at what is true."""
    if wording(clause).has("stance.marvelling"):
        return False
    objects = clause.objects[clause.subject is None :]
    alone = not clause.prepositionals and all(p.kind not in {"noun", "name"} for p in objects)
    hearsay = clause.predicate in cue_list("stance.doubting") or wording(clause).has(
        "stance.hearsay"
    )
    feels = clause.predicate == "haben" and wording(clause).has("stance.impressions")
    return feels or (hearsay and alone)


def _is_condition(clause: Clause) -> bool:
    """ "Falls du es nicht weißt" is only politeness."""
    polite = clause.predicate in {"wissen", "interessieren", "fragen", "wundern", "vergessen"}
    return clause.connector in _CONDITIONS and not polite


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
    named = any(p.kind == "name" and 0 < clause.start - p.end <= 2 for p in parent.prepositionals)
    return parent.predicate == "heißen" or (named and not parent.question)


def _passes_question(parent: Clause) -> bool:
    addressed = parent.subject is None or parent.subject.head == "du" or parent.question
    wondering = (
        parent.mood == "subjunctive"
        or parent.negated
        or parent.modal
        or parent.predicate in {"vergessen", "fragen"}
    )
    return parent.predicate in {*cue_list("requests.asking"), None} and bool(addressed or wondering)


def _vouches(parent: Clause, outer: Stance) -> bool:
    """Whether "…, dass X" leaves X standing as true."""
    if (outer == "unsure" and parent.modal is None) or _doubts(parent):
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
        if asked == "remember" and points_back(clause) and index not in parents:
            found[:index] = ["remember" if s == "asserted" else s for s in found[:index]]
        if asked:
            forwards = asked == "remember" or not (clause.objects or index in parents)
            request = asked if forwards else None
            found[index] = "ordered"
        elif request and found[index] == "asserted":
            found[index] = request
