"""What else a statement may hold: an appointment, a property, or that two records are one."""

from collections.abc import Iterator, Sequence

from novaberg_contracts.derivation import Appointment, StatedProperty
from novaberg_contracts.triples import Mention
from novaberg_sachlage.engines.embedded.copula import owner_of
from novaberg_sachlage.engines.embedded.kinship import link_word
from novaberg_sachlage.engines.embedded.nouns import listed_class
from novaberg_sachlage.engines.embedded.referents import Referent
from novaberg_sachlage.engines.embedded.scene import Scene, bare_text

_PAST_OR_HABIT = ("gestern", "vorgestern", "jeden", "jede", "immer", "seit", "gerade", "gleich")
_A_PERSON = frozenset({"Person", "Mensch", "Mann", "Frau", "Typ"})
_OLDEST = 120


def appointment(scene: Scene, times: Sequence[str]) -> Appointment | None:
    """ "Morgen habe ich Physio", "Freitag muss ich zum Zahnarzt"."""
    clause = scene.clause
    if not times or clause.negated or clause.tense not in {"present", "future"}:
        return None
    own = any(subject.is_user for subject in scene.subjects)
    own |= clause.subject is not None and clause.subject.determiner == "mein" and not scene.subjects
    if not own or scene.wording.holds(_PAST_OR_HABIT):
        return None
    phrases = [p for p in (clause.subject, *scene.complements, *scene.slot("zu", "bei")) if p]
    kinds = {"appointment", "occupation"} if clause.predicate != "sein" else {"appointment"}
    named = [p for p in phrases if listed_class(p.head) in kinds and not p.negated]
    if not named or clause.predicate not in {
        "haben",
        "müssen",
        "gehen",
        "sein",
        "schreiben",
        "anstehen",
    }:
        return None
    specific = next((p for p in named if p.head != "Termin"), named[0])
    return Appointment(titel=specific.head, zeitausdruck=" ".join(times))


def properties(scene: Scene) -> Iterator[tuple[Referent, StatedProperty]]:
    """ "Meine Blutgruppe ist A" and "Mira ist 34" fit no relation, but can be asked for later."""
    clause, subject = scene.clause, scene.clause.subject
    if clause.predicate != "sein" or subject is None or clause.negated or clause.tense != "present":
        return
    numbers = [w.text for w in clause.words if w.kind == "number" and w.text.rstrip(".").isdigit()]
    aged = (
        not clause.prepositionals
        and not scene.complements
        and not any(t.preposition for t in clause.times)
    )
    if numbers and aged and 0 < int(numbers[0].rstrip(".")[:4]) < _OLDEST:
        age = StatedProperty(name="Alter", wert=numbers[0].rstrip("."))
        yield from ((referent, age) for referent in scene.subjects[:1])
    if subject.kind == "noun" and link_word(subject.head) is None:
        values = [bare_text(p).rstrip(".") for p in clause.objects if p.kind != "pronoun"] or [
            subject.name
        ]
        if values[0]:
            stated = StatedProperty(name=subject.head, wert=" ".join(filter(None, values)))
            yield from ((owner, stated) for owner in owner_of(scene, subject))


def same_person(scene: Scene) -> list[Mention]:
    """ "Das ist dieselbe Mira", "Führ die beiden Miras zusammen"."""
    clause = scene.clause
    merges = clause.predicate in {"zusammenführen", "zusammenlegen"}
    if clause.negated or not (
        merges or (clause.predicate in {"sein", None} and scene.wording.has("memory.same_person"))
    ):
        return []
    if any(
        p.kind == "noun"
        and not p.name
        and p.head[0].isupper()
        and p.head not in _A_PERSON
        and not scene.who(p)
        for p in scene.complements
    ):
        return []
    phrases = (clause.subject, *clause.objects, *clause.after("wie", "mit"))
    people = [
        r for phrase in phrases for r in scene.who(phrase) if not r.known or not r.known.selbst
    ]
    people = [r for r in dict.fromkeys(people) if r.typ in {"person", "tier", None}]
    if len(people) > 1 and not all(r.known for r in people):
        fresh = [r for r in people if not r.known]
        return [
            referent.mention()
            for referent in (
                fresh
                if len(fresh) > 1 or fresh[0].word is None and people[0].name == fresh[0].name
                else people
            )[:2]
        ]
    one = people[0] if people else scene.discourse.latest_person(clause.start)
    return [Mention(name=one.name)] if one and one.name else []
