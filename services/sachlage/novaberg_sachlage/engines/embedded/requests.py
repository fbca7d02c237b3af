"""What a request to remember or forget adds, where its clause fits no frame."""

from collections.abc import Iterator, Sequence

from novaberg_contracts.clauses import Phrase
from novaberg_contracts.triples import Triple
from novaberg_sachlage.engines.embedded import fillers, nouns
from novaberg_sachlage.engines.embedded.copula import owner_of
from novaberg_sachlage.engines.embedded.recent import is_named, recent_target
from novaberg_sachlage.engines.embedded.scene import Claim, Scene

_LONGEST_VALUE = 120
_SILENT = frozenset({"comma", "stop", "subordinator", "interjection"})
_FORGOTTEN = {"modus": "vergessen", "statt": None, "verneint": False}


def feature_claims(scene: Scene) -> Iterator[Claim]:
    """A statement outside the canon, kept in the user's words because they asked for it."""
    clause, subject = scene.clause, scene.clause.subject
    if subject is None or clause.predicate is None:
        return
    bearers = [referent for referent in scene.subjects if not referent.is_character]
    words = [w for w in clause.words if w.kind not in _SILENT and w.text not in {"bitte", "und"}]
    if bearers:
        words = [w for w in words if subject.implied or not subject.start <= w.start < subject.end]
        if clause.predicate == "sein" and clause.tense == "present":
            words = [word for word in words if word.lemma != "sein"]
    elif subject.kind != "pronoun":
        bearers = owner_of(scene, subject) or [scene.discourse.user]
        words = [w for w in words if w.start != subject.start or w.kind != "determiner"]
    if bearers and clause.subordinate and words and words[-1].kind == "verb":
        # Back into the order of a main clause: "bei Bosch … leite" reads "leite bei Bosch …".
        front = sum(subject.start <= word.start < subject.end for word in words)
        words.insert(front, words.pop())
    value = " ".join(word.text for word in words)
    if 0 < len(value) <= _LONGEST_VALUE:
        yield from (Claim(bearer, "hat_merkmal", wert=value) for bearer in bearers)


def forgotten(scene: Scene, recent: Sequence[Triple]) -> Iterator[Triple]:
    """ "Vergiss meine Allergie", "vergiss alles über Mira", "vergiss das mit dem Asthma"."""
    clause = scene.clause
    deletes = clause.predicate != "vergessen"
    for phrase in scene.slot("objekt", "mit", "über", "von"):
        if phrase.kind not in {"noun", "name"}:
            continue
        said = [t for t in recent if is_named(recent_target(t), phrase.name or phrase.head)]
        people = [r for r in scene.who(phrase) if r.word or scene.discourse.is_stored(r.name or "")]
        if deletes and not scene.wording.holds(("gedächtnis", "über", "info", "erinnerung")):
            continue
        if people and people[0].typ in {"person", "tier", None}:
            yield Triple(
                subjekt=people[0].mention(), typ=people[0].typ, beziehung="*", modus="vergessen"
            )
        elif said:
            yield said[0].model_copy(update=_FORGOTTEN)
        elif about := _fact_named(phrase):
            for owner in owner_of(scene, phrase) or [scene.discourse.user]:
                yield Triple(subjekt=owner.mention(), typ=owner.typ, modus="vergessen", **about)


def _fact_named(phrase: Phrase) -> dict[str, str] | None:
    if allergen := fillers.allergy(phrase):
        return {"beziehung": "hat_allergie", "wert": allergen}
    if beziehung := nouns.attribute(phrase.head):
        return {"beziehung": beziehung}
    if nouns.noun_class(phrase.head) == "illness":
        return {"beziehung": "hat_erkrankung", "wert": phrase.head}
    return None
