"""What a clause asks about the user's life. The first reader that finds a question has it."""

from dataclasses import replace

from novaberg_contracts.derivation import Question
from novaberg_contracts.relations import RELATIONS
from novaberg_german.meaning.inquiry.asking import ask_claim, ask_each, personal, polar
from novaberg_german.meaning.reference import nouns
from novaberg_german.meaning.reference.kinship import AMBIGUOUS, halves, link_word, modified
from novaberg_german.meaning.reference.referents import Referent
from novaberg_german.meaning.stating.events import consequences, event_noun, kinds_of
from novaberg_german.meaning.stating.frames import Frame, frames_of
from novaberg_german.meaning.stating.scene import Assertion, Scene
from novaberg_german.meaning.stating.statements import claims_of
from novaberg_german.syntax.clauses import Phrase
from novaberg_german.text.names import fold

_ASKING_PRONOUNS = frozenset({"wem", "wen", "was", "irgendwas", "etwas"})
_ASKING_DETERMINERS = frozenset({"welch", "irgendein"})
_CLASS_OF_FILLER = {
    "school": "school",
    "campus": "school",
    "club": "club",
    "possession": "possession",
    "employer": "organisation",
}


def read_questions(scene: Scene) -> list[Question]:
    readers = (
        _when,
        _backwards,
        _former,
        _name,
        _who,
        asked_by_noun,
        _value,
        _whereabouts,
        _links,
        _yes_no,
        _open,
    )
    return next(filter(None, (reader(scene) for reader in readers)), [])


def _personal_claims(scene: Scene) -> list[Assertion]:
    return [claim for claim in claims_of(scene) if personal(scene, [claim.subject])]


def _things(scene: Scene) -> list[Phrase]:
    return [p for p in scene.clause.phrases if p.kind == "noun" and not scene.who(p)]


def _is_asked(phrase: Phrase) -> bool:
    return phrase.determiner in _ASKING_DETERMINERS or phrase.head in _ASKING_PRONOUNS


def _when(scene: Scene) -> list[Question]:
    if not scene.wording.has("questions.when"):
        return []
    if named := event_noun(scene):
        return ask_each(scene, "wann", named.people, ereignis=named.kind.art)
    if kind := next(kinds_of(scene), None):
        return ask_each(scene, "wann", scene.bearers(kind.who), ereignis=kind.art)
    if claims := _personal_claims(scene):
        return [ask_claim(scene, "wann", claim) for claim in claims]
    if topic := next(iter(_things(scene)), None):
        return ask_each(scene, "wann", scene.owners(topic) or scene.subjects, stichwort=topic.head)
    born = scene.subjects if scene.clause.predicate == "gebären" else []
    hosts = scene.bearers(("bei",)) if scene.wording.holds(("so weit", "soweit")) else []
    return ask_each(scene, "wann", born, stichwort="Geburtstag") or ask_each(scene, "wann", hosts)


def _backwards(scene: Scene) -> list[Question]:
    """ "Wer wohnt in Kiel?", "Welcher meiner Brüder ist Arzt?"."""
    clause = scene.clause
    identifies = clause.predicate == "sein" and any(scene.who(p) for p in scene.complements)
    if not _asks_for_subject(scene) or identifies:
        return []
    anyone = Referent("?", typ="person")
    stated = [c for c in claims_of(replace(scene, stand_in=anyone)) if c.subject is anyone]
    if stated or (kind := next(kinds_of(scene), None)) is None:
        return [ask_claim(scene, "rueckwaerts", claim) for claim in stated]
    zeit = "kuenftig" if clause.tense == "present" else "jetzt"
    results = consequences(scene, kind, [anyone])
    return [ask_claim(scene, "rueckwaerts", claim, zeit=zeit) for claim in results]


def _asks_for_subject(scene: Scene) -> bool:
    subject = scene.clause.subject
    if scene.clause.connector == "relativ":
        return any(word.text.startswith("jemand") for c in scene.earlier for word in c.words)
    persons = (phrase for frame in frames_of(scene) for phrase in scene.slot(*frame.who))
    if any(phrase.head in {"wem", "wen", "jemanden"} for phrase in persons):
        return True
    if subject is None or (subject.kind == "noun" and link_word(subject.head) is None):
        return False
    return subject.determiner == "welch" or subject.head.startswith(("wer", "jemand", "welch"))


def _name(scene: Scene) -> list[Question]:
    clause = scene.clause
    if clause.predicate in {"nennen", "rufen"} and clause.interrogative == "wie":
        named = [referent for phrase in clause.objects for referent in scene.who(phrase)]
        return ask_each(scene, "wert", named or scene.subjects, beziehung="wird_genannt")
    if clause.predicate == "sagen" and clause.interrogative == "wie":
        return ask_each(scene, "wert", scene.bearers(("zu",)), beziehung="wird_genannt")
    if clause.predicate == "heißen" and clause.interrogative:
        return ask_each(scene, "wert", scene.subjects, beziehung="heisst")
    places = [r for r in scene.everyone if r.word and r.typ == "ort"]
    asks = clause.predicate is None or (clause.predicate == "sein" and clause.interrogative)
    return ask_each(scene, "wert", places if asks else [], beziehung="heisst")


def _former(scene: Scene) -> list[Question]:
    """ "Wer war mein voriger Arbeitgeber?" asks for the history of a relation."""
    for phrase in scene.clause.phrases if scene.clause.predicate in {"sein", "heißen"} else ():
        word = link_word(phrase.head)
        if word and word.typ in {"ort", "organisation"} and modified(phrase.modifiers, "earlier"):
            parts = {"beziehung": word.beziehung, "zeit": "frueher"}
            return ask_each(scene, "wert", scene.owners(phrase), **parts)
    return []


def _who(scene: Scene) -> list[Question]:
    """ "Wer ist mein Chef?" asks for a name, and "Wer ist Mira?" for all that is known."""
    clause, people = scene.clause, scene.everyone
    if clause.predicate == "gehören" and clause.interrogative == "was":
        return []
    if clause.predicate == "gehören" or scene.wording.has("questions.kind_of_link"):
        others = [r for r in people if not r.is_user and clause.predicate in {"sein", "gehören"}]
        return ask_each(scene, "auskunft", others)
    bare = len(clause.phrases) <= 2 and not scene.wording.has("questions.occupation")
    bare &= not clause.prepositionals
    if clause.predicate != "sein" or clause.interrogative not in {"wer", "was"} or not bare:
        return []
    if clause.interrogative == "was" and all(person.typ == "person" for person in people):
        return ask_each(scene, "wert", people, beziehung="arbeitet_als")
    nameless = [person for person in people if not person.name and not person.is_user]
    return ask_each(scene, "wert", nameless, beziehung="heisst") or ask_each(
        scene, "auskunft", people
    )


def asked_by_noun(scene: Scene) -> list[Question]:
    """A word names what is asked: "welche Hobbys", "mein Beruf", "beruflich"."""
    clause = scene.clause
    if scene.wording.has("questions.occupation") and clause.interrogative not in {"wo", None}:
        return ask_each(scene, "wert", scene.subjects, beziehung="arbeitet_als")
    for phrase in _things(scene):
        beziehung = nouns.attribute(phrase.head)
        if beziehung and (clause.interrogative or not claims_of(scene)):
            people = [r for r in scene.owners(phrase) or scene.everyone if r.typ != "ort"]
            return ask_each(scene, "wert", people[:2], beziehung=beziehung, stichwort=phrase.head)
    return []


def _value(scene: Scene) -> list[Question]:
    """The question word stands where a frame, or an event's result, has its slot."""
    clause = scene.clause
    relative = {"der", "dem"} if clause.connector == "relativ" else set()
    asked = [phrase for phrase in clause.phrases if _is_asked(phrase) or phrase.head in relative]
    if clause.interrogative == "was" and (sort := scene.slot("für")):
        asked = [sort[0].model_copy(update={"preposition": None})]
    for frame in frames_of(scene):
        elsewhere = any(p.preposition not in {None, *frame.slot} for p in asked)
        by_word = (clause.interrogative or "ob") in frame.asks and not elsewhere
        if by_word or any(_stands_for_filler(scene, phrase, frame) for phrase in asked):
            people = scene.bearers(frame.who)
            return ask_each(scene, "wert", people, beziehung=polar(scene, frame.beziehung))
    kind = next((kind for kind in kinds_of(scene) if kind.results), None)
    if kind is None or not (asked or clause.interrogative in {"wohin", "wo"}):
        return []
    zeit = "kuenftig" if clause.tense in {"present", "future"} else "jetzt"
    parts = {"beziehung": kind.results[0][0], "zeit": zeit, "ereignis": kind.art}
    return ask_each(scene, "wert", scene.subjects, **parts)


def _stands_for_filler(scene: Scene, phrase: Phrase, frame: Frame) -> bool:
    """ "Welches Auto habe ich?" asks for a possession, and "welche Blutgruppe" for none."""
    if (phrase.preposition or "objekt") not in frame.slot:
        return False
    if phrase.kind in {"interrogative", "pronoun"}:
        return phrase.preposition is not None
    if frame.beziehung == "hat_hobby":
        return nouns.noun_class(phrase.head) in {"activity", "instrument"}
    if frame.filler in _CLASS_OF_FILLER:
        return nouns.noun_class(phrase.head) == _CLASS_OF_FILLER[frame.filler]
    return scene.clause.predicate not in {"haben", "sein"} or frame.filler == "allergen"


def _whereabouts(scene: Scene) -> list[Question]:
    """ "In welcher Firma ist Tom?": the verb says nothing, so the noun names the relation."""
    clause = scene.clause
    asked = (nouns.whereabouts(p.head) for p in clause.prepositionals if _is_asked(p))
    beziehung = next(filter(None, asked), None)
    if clause.predicate != "sein" or beziehung is None or clause.modal or scene.complements:
        return []
    past = clause.tense in {"past", "perfect"} and not scene.wording.has("questions.again")
    if beziehung == "wohnt_in":
        if past or clause.times or scene.wording.has("memory.brief"):
            return []
        if seated := [r for r in scene.subjects if r.likely_type in {"ort", "organisation"}]:
            return ask_each(scene, "wert", seated, beziehung="liegt_in")
    zeit = {"zeit": "frueher"} if past else {}
    return ask_each(scene, "wert", scene.subjects, beziehung=beziehung, **zeit)


def _links(scene: Scene) -> list[Question]:
    """ "Habe ich Geschwister?", "Wie viele Kinder hat Mira?", "Ist Tom verheiratet?"."""
    clause = scene.clause
    if clause.predicate == "verheiraten" and not clause.after("mit") and len(scene.subjects) == 1:
        return ask_each(scene, "wert", scene.subjects, beziehung="verheiratet_mit")
    phrases = [*scene.complements, *scene.slot("für")] if clause.predicate == "haben" else []
    if any(p.determiner == "ein" and fold(p.head) in AMBIGUOUS for p in phrases):
        return ask_each(scene, "wert", scene.subjects, beziehung="hat_partner")
    words = filter(None, (link_word(phrase.head) for phrase in phrases if phrase.name is None))
    asked = []
    for word in (half for whole in words for half in halves(whole) or [whole]):
        rolle = word.rolle if RELATIONS[word.beziehung].rolle else None
        asked += ask_each(scene, "wert", scene.subjects, beziehung=word.beziehung, rolle=rolle)
    return asked


def _yes_no(scene: Scene) -> list[Question]:
    """With a question word, as in "Warum wohnt sie in Ulm?", the claim is taken for granted."""
    art = "offen" if scene.clause.interrogative else "ja_nein"
    if claims := _personal_claims(scene):
        return [ask_claim(scene, art, claim) for claim in claims]
    kind = next(kinds_of(scene), None) if art == "ja_nein" else None
    return ask_each(scene, "wann", scene.subjects, ereignis=kind.art) if kind else []


def _open(scene: Scene) -> list[Question]:
    """Something of a person that no relation covers."""
    clause, things = scene.clause, _things(scene)
    if clause.modal is not None or clause.mood == "subjunctive":
        return []
    topic = next(iter([p for p in things if _is_asked(p) or scene.owners(p)] or things), None)
    stichwort = "Alter" if scene.wording.holds(("wie alt",)) else topic and topic.head
    hosts = [referent for phrase in clause.after("bei", "mit") for referent in scene.who(phrase)]
    people = personal(scene, scene.subjects) or (scene.owners(topic) if topic else []) or hosts
    if not clause.interrogative and any(person.is_user for person in people):
        return []
    return ask_each(scene, "offen", people, stichwort=stichwort)
