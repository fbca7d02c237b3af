"""The user says that two records are one person."""

from novaberg_contracts.triples import Mention
from novaberg_german.meaning.stating.scene import Scene
from novaberg_german.syntax.clauses import Phrase

_A_PERSON = frozenset({"Person", "Mensch", "Mann", "Frau", "Typ"})


def same_person(scene: Scene) -> list[Mention]:
    """Two mentions, or one name that fits two: "Das ist dieselbe Mira", "Führ sie zusammen"."""
    clause = scene.clause
    equates = clause.predicate in {"sein", None} and scene.wording.has("memory.same_person")
    if is_only_one(scene):
        names = (p.name or p.head for p in clause.phrases if p.determiner and not p.preposition)
        return [Mention(name=name) for name in names if scene.discourse.is_stored(name)][:1]
    merges = clause.predicate in {"zusammenführen", "zusammenlegen"}
    if (
        clause.negated
        or not (equates or merges)
        or any(_is_thing(scene, p) for p in scene.complements)
    ):
        return []
    people = [r for r in scene.everyone if r.typ in {"person", "tier", None} and not r.is_user]
    stated = [person for person in people if not person.known]
    if len(stated) > 1:
        return [person.mention() for person in stated[:2]]
    one = people[0] if people else scene.discourse.latest_person(clause.start)
    return [Mention(name=one.name)] if one and one.name else []


def is_only_one(scene: Scene) -> bool:
    """ "Es gibt nur eine Mira", "ich kenne bloß einen Tom"."""
    clause = scene.clause
    counts = clause.predicate in {"geben", "kennen", "haben"} and clause.tense == "present"
    plain = not (clause.negated or clause.question or clause.prepositionals)
    return counts and plain and scene.wording.has("memory.only_one")


def _is_thing(scene: Scene, phrase: Phrase) -> bool:
    """ "Das ist dieselbe Jacke" is about nobody."""
    noun = phrase.kind == "noun" and not phrase.head.islower()
    return noun and phrase.head not in _A_PERSON and not scene.who(phrase)
