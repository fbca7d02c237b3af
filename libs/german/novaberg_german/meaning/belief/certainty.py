"""What is too weak to be believed in passing.

In a long message most clauses tell a story, and a frame that fits one of them is often an accident.
The passage keeps the words anyway, so a claim stands there only if its wording leaves little doubt.
"""

from novaberg_german.meaning.reference.nouns import is_listed, listed_class
from novaberg_german.meaning.stating.scene import Assertion, Scene
from novaberg_german.syntax.lexicon import name_kind

_LONGEST_CLAUSE = 16
"""In words. A longer one is mostly two that were not told apart."""
_LONGEST_HAVING = 7


def is_weak(claim: Assertion, scene: Scene) -> bool:
    if not scene.is_in_passing:
        return False
    clause, value = scene.clause, (claim.wert or "").rpartition(" ")[2]
    length = len(clause.text.split())
    match claim.beziehung:
        case _ if (
            claim.objekt and claim.objekt.word and not (claim.objekt.name or claim.objekt.members)
        ):
            # Of someone without a name, it takes a plain "hat einen Bruder".
            is_had = claim.objekt.anchor is claim.subject and clause.tense == "present"
            return claim.modus == "aussage" and not (is_had and length <= _LONGEST_HAVING)
        case "besitzt":
            return not is_listed(value) or (claim.result and not claim.subject.is_user)
        case "hat_erkrankung" if not value.islower():
            return all(listed_class(word) != "illness" for word in (claim.wert or "").split())
        case "hat_hobby":
            return not (is_listed(value) or scene.wording.has("memory.hobby"))
        case "ist_ein":
            return claim.subject.name is None
        case "arbeitet_bei" if clause.after("für") and not clause.after("bei"):
            return name_kind(claim.target or "") != "company"
    return length > _LONGEST_CLAUSE and claim.objekt is None
