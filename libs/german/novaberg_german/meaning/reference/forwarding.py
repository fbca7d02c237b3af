"""A forwarded "ich" is its sender."""

from novaberg_german.meaning.cues import cue_list
from novaberg_german.meaning.reference.referents import Referent
from novaberg_german.meaning.stating.scene import Assertion, Scene
from novaberg_german.meaning.stating.statements import claims_of


def sender_in(scene: Scene) -> Referent | None:
    """Who is named as having sent something: "Ida hat mir das geschickt", "Mail von Ida"."""
    sends = scene.clause.predicate in cue_list("memory.sending")
    if not (sends or scene.wording.has("memory.messages")):
        return None
    owners = [r for phrase in scene.clause.phrases for r in scene.who(phrase.owner)]
    people = [r for r in dict.fromkeys((*scene.everyone, *owners)) if not r.is_user]
    if len(people) != 1 or (sends and people != scene.subjects):
        return None
    return people[0] if people[0].name and people[0].is_someone else None


def claims_of_sender(scene: Scene, sender: Referent) -> list[Assertion]:
    """Only what the text plainly says of its writer, as things are now."""
    clause, discourse = scene.clause, scene.discourse
    if not (clause.subject and clause.subject.head == "ich") or clause.negated:
        return []
    discourse.speaker = sender
    claims = claims_of(scene) if scene.is_timeless else []
    discourse.speaker = discourse.user
    return [c for c in claims if c.subject is sender and c.beziehung != "heisst" and not c.denied]
