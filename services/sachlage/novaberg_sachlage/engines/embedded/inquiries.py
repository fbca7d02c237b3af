"""Questions about her memory itself, and those that lean on the question before."""

from collections.abc import Iterator, Sequence

from novaberg_contracts.derivation import DerivationRequest, Question
from novaberg_contracts.triples import Mention
from novaberg_sachlage.engines.embedded import nouns
from novaberg_sachlage.engines.embedded.copula import owner_of
from novaberg_sachlage.engines.embedded.cues import cue_list
from novaberg_sachlage.engines.embedded.questions import ask, is_personal, read_questions
from novaberg_sachlage.engines.embedded.scene import Scene
from novaberg_sachlage.engines.embedded.statements import claims_of

_BEFORE = ("davor", "vorher", "früher", "zuvor", "damals")
_AFTER = ("danach", "später", "dann", "bald")
_WHEN = ("wann", "monat", "tag", "datum")
_HEALTH = ("hat_erkrankung", "hat_allergie")


def about_someone(scene: Scene) -> Iterator[Question]:
    """ "Was weißt du über Mira?", "Erzähl mir von meiner Schwester", "Kennst du Tom?"."""
    clause = scene.clause
    addressed = clause.subject is None or clause.subject.head == "du"
    told = scene.wording.holds(("habe ich", "ich dir")) and clause.predicate in cue_list(
        "requests.recalling"
    )
    knows = clause.predicate in {*cue_list("requests.telling"), "erinnern"}
    if not ((knows and addressed) or told):
        return
    direct = ("objekt",) if clause.predicate in {"kennen", "wissen", "sagen"} else ()
    for phrase in scene.slot("über", "von", "zu", "an", *direct):
        if phrase.head in {"mir", "dir"} and phrase.preposition is None:
            continue
        beziehung = nouns.attribute(phrase.head) if phrase.kind == "noun" else None
        if phrase.head == "Gesundheit" or beziehung:
            for owner in owner_of(scene, phrase):
                asked = _HEALTH if phrase.head == "Gesundheit" else (beziehung,)
                yield from (ask(scene, "wert", owner, beziehung=one, zeit="jetzt") for one in asked)
        elif people := [r for r in scene.who(phrase) if is_personal(scene, r)]:
            yield from (ask(scene, "auskunft", person, zeit="jetzt") for person in people)
        elif phrase.kind == "noun" and not told:
            owners = owner_of(scene, phrase)
            yield from (ask(scene, "offen", owner, stichwort=phrase.head) for owner in owners)


def about_the_past(scene: Scene, times: Sequence[str]) -> Iterator[Question]:
    """ "Worüber haben wir gestern geredet?", "Erinnerst du dich an …?"."""
    clause = scene.clause
    subject = clause.subject.head if clause.subject else None
    talked = clause.predicate in cue_list("requests.recalling") and clause.tense != "present"
    felt = (
        clause.predicate in {"gehen", "fühlen"}
        and clause.tense != "present"
        and scene.wording.holds(("mir", "mich"))
    )
    remembers = (
        clause.predicate == "erinnern" and subject == "du" and scene.wording.holds(("dich",))
    )
    if (
        (talked and subject in {"ich", "wir"} and clause.interrogative)
        or felt
        or (remembers and clause.prepositionals)
    ):
        topic = next((p.head for p in clause.prepositionals if p.kind in {"noun", "name"}), None)
        zeitausdruck = " ".join(times) or None
        yield ask(
            scene, "erinnerung", None, stichwort=topic, zeitausdruck=zeitausdruck, zeit="frueher"
        )


def about_the_source(
    scene: Scene, content: Scene | None, request: DerivationRequest
) -> Iterator[Question]:
    """ "Woher weißt du das?". `content` is the clause with "dass", if one follows."""
    clause = scene.clause
    whence = clause.interrogative == "woher" and clause.predicate in {"wissen", "haben", "kennen"}
    said = scene.wording.holds(("wann habe ich", "wer hat dir")) and clause.predicate in cue_list(
        "requests.recalling"
    )
    if (
        not (whence and scene.wording.holds(("du",)))
        and not said
        and not scene.wording.holds(("wie kommst du darauf",))
    ):
        return
    if content is not None and (claims := claims_of(content)):
        yield from (
            ask(scene, "herkunft", c.subject, beziehung=c.beziehung, zeit="jetzt")
            for c in claims[:1]
        )
    elif content is not None and (asked := read_questions(content)):
        yield asked[0].model_copy(update={"art": "herkunft"})
    elif request.fragen:
        last = request.fragen[0]
        yield last.model_copy(update={"art": "herkunft", "text": clause.text})
    else:
        stated = request.tripel[0] if request.tripel else None
        subjekt = stated.subjekt if stated else Mention(selbst="user")
        yield Question(
            art="herkunft", text=clause.text, subjekt=subjekt, beziehung=stated and stated.beziehung
        )


def follow_up(scene: Scene, last: Question | None) -> Iterator[Question]:
    """A question with no verb repeats the last one, changed: "Und davor?", "Und Tom?"."""
    clause = scene.clause
    changes: dict[str, object] = {"text": clause.text, "objekt": None, "wert": None}
    people = [r for p in clause.objects for r in scene.who(p) if is_personal(scene, r)]
    if scene.wording.holds(_WHEN):
        subject = people[0] if people else scene.discourse.latest_person(clause.start)
        if last and not people:
            art = last.ereignis or ("umzug" if last.beziehung == "wohnt_in" else None)
            yield last.model_copy(
                update=changes | {"art": "wann", "ereignis": art, "zeit": "jetzt"}
            )
        elif subject:
            yield ask(scene, "wann", subject)
    elif last is None:
        return
    elif people:
        yield last.model_copy(
            update=changes | {"subjekt": people[0].mention(), "mehrere": people[0].plural}
        )
    elif scene.wording.holds((*_BEFORE, *_AFTER, "jetzt", "heute", "aktuell")):
        zeit = (
            "frueher"
            if scene.wording.holds(_BEFORE)
            else "kuenftig"
            if scene.wording.holds(_AFTER)
            else "jetzt"
        )
        yield last.model_copy(update=changes | {"art": "wert", "zeit": zeit})
    elif scene.wording.holds(("als was", "beruflich")):
        yield last.model_copy(update=changes | {"art": "wert", "beziehung": "arbeitet_als"})
    elif clause.interrogative == "wo" and last.beziehung == "arbeitet_als":
        yield last.model_copy(update=changes | {"art": "wert", "beziehung": "arbeitet_bei"})
