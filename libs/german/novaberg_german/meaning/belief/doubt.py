"""The remarks that keep the clauses around them from being taken as fact."""

from typing import Literal

from novaberg_german.meaning.cues import cue_list, wording
from novaberg_german.syntax.clauses import Clause

Stance = Literal[
    "asserted", "unsure", "asked", "ordered", "remember", "forget", "forwarded", "unreal"
]
"""`unreal` is played, dreamt, supposed or joked."""

_FICTION_REACH = 6
_CONDITIONS = frozenset({"wenn", "falls", "sofern", "sobald"})


def is_not_meant(clauses: list[Clause]) -> bool:
    """Whether the whole message is a joke or a dream."""
    message = wording(*clauses)
    joking = message.has("stance.jokes") and not message.has("stance.earnest")
    return joking or any(map(_tells_dream, clauses))


def _tells_dream(clause: Clause) -> bool:
    had = clause.predicate == "haben" and clause.tense != "present"
    dream = any(phrase.head in {"Traum", "Albtraum", "Alptraum"} for phrase in clause.objects)
    return (had and dream) or wording(clause).has("stance.dreams")


def take_back(clauses: list[Clause], found: list[Stance]) -> None:
    """ "…, ist aber noch nicht sicher": a last remark withdraws the sentence before it."""
    if len(clauses) < 2 or not wording(clauses[-1]).has("stance.retractions"):
        return
    last, before = clauses[-1], clauses[-2]
    things = [p for p in last.phrases if (p.kind == "name" or p.determiner) and not p.implied]
    for index, clause in enumerate([] if things or last.question else clauses):
        if clause.sentence >= before.sentence and found[index] == "asserted" and not clause.negated:
            found[index] = "unsure"


def spread_doubt(clauses: list[Clause], sentence: list[int], found: list[Stance]) -> None:
    """A supposition, a condition or "ich glaube" reaches the clauses around it."""
    supposing = False
    if doubting := _is_inverted_condition([clauses[index] for index in sentence]):
        for index in sentence[:2]:
            found[index] = "unsure" if found[index] == "asked" else found[index]
    for index in sentence:
        clause = clauses[index]
        supposing |= wording(*clauses[index : index + 2]).opening("stance.suppositions") != ""
        supposing |= wording(clause).has("stance.suppositions") or _is_fiction(clause)
        supposing |= _continues_fiction(clauses, index, found)
        doubting &= clause.connector not in {"aber", ":"} or doubts(clauses[index - 1])
        continues = clause.subject is not None and clause.subject.implied and index != sentence[0]
        if supposing:
            found[index] = "unreal"
        elif found[index] == "asserted" and (
            doubting or (continues and found[index - 1] == "unsure")
        ):
            found[index] = "unsure"
        if doubts(clause) and not (index and _names_the_error(clause, clauses[index - 1])):
            doubting = True
            if index == sentence[-1] and index != sentence[0] and found[index - 1] == "asserted":
                found[index - 1] = "unsure"
        if _is_condition(clause) and clause.parent is not None and found[clause.parent] != "unreal":
            found[clause.parent] = "unsure"
            doubting = doubting or clause.parent > index


def _names_the_error(clause: Clause, before: Clause) -> bool:
    """ "In Ulm, nicht in Hof, wie viele glauben" doubts only what it has denied."""
    denied = any(p.conjuncts and p.conjuncts[-1].negated for p in before.phrases)
    return denied and clause.interrogative == "wie"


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
    # "Wir waren in dem Film" tells of an outing.
    is_outing = clause.predicate in {"sein", "gehen"} and clause.tense != "present"
    is_outing &= clause.subject is not None and clause.subject.head in {"ich", "wir"}
    if is_outing and not clause.objects:
        return False
    return not clause.question and (set_in or wording(clause).has("stance.figures"))


def _continues_fiction(clauses: list[Clause], index: int, found: list[Stance]) -> bool:
    """ "Die Hauptfigur heißt Anna. Sie wohnt in Oslo"."""
    is_real = wording(clauses[index]).has("role_play.end")
    if is_real or found[index] != "asserted" or found[index - 1] != "unreal":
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


def doubts(clause: Clause) -> bool:
    """ "Ich kann es kaum glauben" and "wer hätte das gedacht" marvel at what is true."""
    if wording(clause).has("stance.marvelling"):
        return False
    objects = clause.objects[clause.subject is None :]
    alone = not clause.prepositionals and all(p.kind not in {"noun", "name"} for p in objects)
    hearsay = clause.predicate in cue_list("stance.doubting") or wording(clause).has(
        "stance.hearsay"
    )
    feels = clause.predicate == "haben" and wording(clause).has("stance.impressions")
    return feels or (hearsay and alone) or wording(clause).has("stance.preambles")


def _is_condition(clause: Clause) -> bool:
    """ "Falls du es nicht weißt" is only politeness."""
    polite = clause.predicate in {"wissen", "interessieren", "fragen", "wundern", "vergessen"}
    conceded = clause.predicate is None and wording(clause).holds(("wenn auch",))
    return clause.connector in _CONDITIONS and not (polite or conceded)
