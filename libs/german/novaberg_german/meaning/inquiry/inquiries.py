"""Questions about her memory itself, and those that lean on the question before."""

from collections.abc import Sequence

from novaberg_contracts.derivation import DerivationRequest, Question
from novaberg_german.meaning.cues import cue_list
from novaberg_german.meaning.inquiry.asking import ask, ask_each, personal
from novaberg_german.meaning.inquiry.questions import read_questions
from novaberg_german.meaning.reference import nouns
from novaberg_german.meaning.stating.scene import Scene
from novaberg_german.syntax.clauses import Phrase

_LISTING = ("aufzählen", "auflisten")
_HEALTH = ("hat_erkrankung", "hat_allergie")


def about_someone(scene: Scene) -> list[Question]:
    """ "Was weißt du über Mira?", "Erzähl mir von meiner Schwester", "Kennst du Tom?"."""
    clause = scene.clause
    addressed = clause.subject is None or clause.subject.head == "du"
    knows = addressed and clause.predicate in cue_list("requests.telling")
    told = clause.predicate in cue_list("requests.recalling") and scene.wording.holds(("ich dir",))
    if not (knows or told):
        return []
    direct = ("objekt",) if clause.predicate in {"kennen", "wissen", "sagen", *_LISTING} else ()
    topics = [p for p in scene.slot("über", "von", "zu", "an", *direct) if not _is_dative(p)]
    return [question for topic in topics for question in _about(scene, topic, told=told)]


def _is_dative(phrase: Phrase) -> bool:
    return phrase.head in {"mir", "dir"} and phrase.preposition is None


def _about(scene: Scene, topic: Phrase, *, told: bool) -> list[Question]:
    owners = scene.owners(topic)
    if beziehung := nouns.attribute(topic.head) if topic.kind == "noun" else None:
        asked = _HEALTH if topic.head == "Gesundheit" else (beziehung,)
        return [q for one in asked for q in ask_each(scene, "wert", owners, beziehung=one)]
    if scene.clause.predicate in _LISTING:
        return ask_each(scene, "wert", scene.who(topic), beziehung="heisst")
    if people := scene.who(topic):
        return ask_each(scene, "auskunft", people, zeit="jetzt")
    return [] if told else ask_each(scene, "offen", owners, stichwort=topic.head)


def about_the_past(scene: Scene, times: Sequence[str]) -> list[Question]:
    """ "Worüber haben wir gestern geredet?", "Erinnerst du dich an …?"."""
    clause, words = scene.clause, scene.wording
    subject = clause.subject.head if clause.subject else None
    past = clause.tense in {"past", "perfect"} and clause.interrogative is not None
    talked = (
        past and subject in {"ich", "wir"} and clause.predicate in cue_list("requests.recalling")
    )
    felt = past and clause.predicate in {"gehen", "fühlen"} and words.holds(("mir", "mich"))
    remembers = clause.predicate == "erinnern" and words.holds(("du dich",)) and clause.after("an")
    if not (talked or felt or remembers):
        return []
    topic = next((p.head for p in clause.prepositionals if p.kind in {"noun", "name"}), None)
    parts = {"stichwort": topic, "zeitausdruck": " ".join(times) or None, "zeit": "frueher"}
    return [ask(scene, "erinnerung", None, **parts)]


def about_the_source(
    scene: Scene, content: Scene | None, request: DerivationRequest
) -> list[Question]:
    """ "Woher weißt du das?". `content` is the clause that says what, if one follows."""
    if not scene.wording.has("questions.source"):
        return []
    named = read_questions(content) if content else []
    if last := next(iter([*named, *request.fragen]), None):
        source = {"art": "herkunft", "text": scene.clause.text, "objekt": None, "wert": None}
        return [last.model_copy(update=source if last.subjekt else {"art": "herkunft"})]
    asked = ask(scene, "herkunft", scene.discourse.user, zeit="jetzt")
    about = [{"subjekt": t.subjekt, "beziehung": t.beziehung} for t in request.tripel[:1]]
    return [asked.model_copy(update=next(iter(about), {}))]


def follow_up(scene: Scene, last: Question | None) -> list[Question]:
    """A question with no verb repeats the last one, changed: "Und davor?", "Und Tom?"."""
    people = [r for r in personal(scene, scene.everyone) if r.typ in {"person", "tier", None}]
    if scene.wording.has("questions.when") and (people or last is None):
        latest = scene.discourse.latest_person(scene.clause.start)
        return ask_each(scene, "wann", people or filter(None, [latest]))
    if last is None:
        return []
    changes = _changes(scene, last)
    if people:
        changes = {"subjekt": people[0].mention(), "mehrere": people[0].plural}
    fresh = {"text": scene.clause.text, "objekt": None, "wert": None}
    return [last.model_copy(update=fresh | changes)] if changes else []


def _changes(scene: Scene, last: Question) -> dict[str, object]:
    words = scene.wording
    if words.has("questions.when"):
        moves = "umzug" if last.beziehung == "wohnt_in" else None
        return {"art": "wann", "ereignis": last.ereignis or moves, "zeit": "jetzt"}
    for cue, zeit in (("before", "frueher"), ("later", "kuenftig"), ("now", "jetzt")):
        if words.has(f"questions.{cue}"):
            return {"art": "wert", "zeit": zeit}
    if words.has("questions.occupation") or words.holds(("als was",)):
        return {"art": "wert", "beziehung": "arbeitet_als"}
    employer = scene.clause.interrogative == "wo" and last.beziehung == "arbeitet_als"
    return {"art": "wert", "beziehung": "arbeitet_bei"} if employer else {}
