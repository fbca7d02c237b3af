"""What a request to forget means, where its clause fits no frame."""

from collections.abc import Iterator, Sequence

from novaberg_contracts.triples import Candidate, Triple
from novaberg_german.meaning.dialogue.recent import is_named, recent_target
from novaberg_german.meaning.reference import nouns
from novaberg_german.meaning.reference.kinship import link_word
from novaberg_german.meaning.stating import fillers
from novaberg_german.meaning.stating.corrections import as_candidates
from novaberg_german.meaning.stating.scene import Assertion, Scene, bare_text
from novaberg_german.syntax.clauses import Phrase

_LONGEST_VALUE = 120
_SILENT = frozenset({"comma", "stop", "subordinator", "interjection"})
_NO_TOPICS = frozenset({"Gedächtnis", "Info", "Infos", "Nachricht", "Satz"})
_FORGOTTEN = {"modus": "vergessen", "statt": None, "verneint": False}


def feature_claims(scene: Scene) -> Iterator[Assertion]:
    """A statement outside the canon, as the `hat_merkmal` that a request to forget it means."""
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
        bearers = scene.owners(subject) or [scene.discourse.user]
        words = [w for w in words if w.start != subject.start or w.kind != "determiner"]
    if bearers and clause.subordinate and words and words[-1].kind == "verb":
        # Back into the order of a main clause: "bei Bosch … leite" reads "leite bei Bosch …".
        front = sum(subject.start <= word.start < subject.end for word in words)
        words.insert(front, words.pop())
    value = " ".join(word.text for word in words)
    if 0 < len(value) <= _LONGEST_VALUE:
        yield from (Assertion(bearer, "hat_merkmal", wert=value) for bearer in bearers)


def forgotten(scene: Scene, recent: Sequence[Triple]) -> Iterator[Candidate]:
    """ "Vergiss meine Allergie", "vergiss alles über Mira", "vergiss das mit dem Streit"."""
    clause = scene.clause
    deletes = clause.predicate in {"löschen", "streichen", "entfernen"}
    if deletes and not scene.wording.holds(("gedächtnis", "über", "info", "infos")):
        return
    for phrase in scene.slot("objekt", "mit", "über", "von"):
        if phrase.kind not in {"noun", "name"} or phrase.head in _NO_TOPICS:
            continue
        if triples := list(_facts_named(scene, phrase, recent)):
            yield from as_candidates(triples, clause.text, "vergessen")
        elif phrase.preposition or phrase.determiner in {"mein", "unser"}:
            yield from as_candidates(_of_link(phrase, recent), clause.text, "vergessen")
            # It tells the Sachlage that this is a request, whatever the tagger says.
            user = scene.discourse.user.mention()
            yield Candidate(
                aussage=bare_text(phrase),
                belege=(clause.text,),
                subjekt=user,
                sprecher="mensch",
                bitte="vergessen",
            )


def _facts_named(scene: Scene, phrase: Phrase, recent: Sequence[Triple]) -> Iterator[Triple]:
    said = [t for t in recent if is_named(recent_target(t), phrase.name or phrase.head)]
    people = [r for r in scene.who(phrase) if r.word or scene.discourse.is_stored(r.name or "")]
    if people and people[0].typ in {"person", "tier", None}:
        yield Triple(
            subjekt=people[0].mention(), typ=people[0].typ, beziehung="*", modus="vergessen"
        )
    elif said:
        yield said[0].model_copy(update=_FORGOTTEN)
    elif about := _fact_named(phrase):
        for owner in scene.owners(phrase) or [scene.discourse.user]:
            yield Triple(
                subjekt=owner.mention(),
                typ=owner.typ,
                beziehung=about[0],
                wert=about[1],
                modus="vergessen",
            )


def _of_link(phrase: Phrase, recent: Sequence[Triple]) -> list[Triple]:
    """ "Das mit dem Chef" includes the last thing that was learnt of him."""
    word = link_word(phrase.head)
    about = [
        triple
        for triple in recent
        for end in (triple.subjekt, triple.objekt)
        if word and end and end.link and end.link.wort == word.wort and triple.modus == "aussage"
    ]
    return [triple.model_copy(update=_FORGOTTEN) for triple in about[:1]]


def _fact_named(phrase: Phrase) -> tuple[str, str | None] | None:
    if allergen := fillers.allergy(phrase):
        return "hat_allergie", allergen
    if beziehung := nouns.attribute(phrase.head):
        return beziehung, None
    return ("hat_erkrankung", phrase.head) if nouns.noun_class(phrase.head) == "illness" else None
