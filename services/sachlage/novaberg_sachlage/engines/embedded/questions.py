"""What a clause asks about the user's life."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal

from novaberg_contracts.clauses import Phrase
from novaberg_contracts.derivation import Question
from novaberg_contracts.relations import RELATIONS
from novaberg_sachlage.engines.embedded import fillers, nouns
from novaberg_sachlage.engines.embedded.copula import owner_of
from novaberg_sachlage.engines.embedded.events import event_noun, kinds_of
from novaberg_sachlage.engines.embedded.frames import frames_of
from novaberg_sachlage.engines.embedded.kinship import halves, link_word
from novaberg_sachlage.engines.embedded.referents import Referent
from novaberg_sachlage.engines.embedded.scene import Claim, Scene
from novaberg_sachlage.engines.embedded.statements import claims_of

_PAST = ("früher", "vorher", "davor", "damals", "zuvor", "bevor")
_WHEN = ("wann", "welchem monat", "welchem tag", "welches datum", "welchem datum", "welchem jahr")
_ASKING_DETERMINERS = frozenset({"welch", "irgendein"})


def is_personal(scene: Scene, referent: Referent) -> bool:
    """Whether it belongs to the user's life, as far as the words tell. A celebrity does not."""
    if referent.is_character:
        return False
    if referent.known or referent.anchor or scene.discourse.is_stored(referent.name or ""):
        return True
    return referent.typ is None and fillers.is_first_name(referent.name or "")


def ask(scene: Scene, art: str, subject: Referent | None, **parts: Any) -> Question:
    fields = {"art": art, "text": scene.clause.text, "zeit": _tense(scene), **parts}
    if subject is not None:
        fields |= {"subjekt": subject.mention(), "mehrere": subject.plural}
    return Question.model_validate(fields)


def _tense(scene: Scene) -> Literal["jetzt", "frueher", "kuenftig"]:
    """ "Wie hieß sie noch mal?" is past only in form."""
    clause = scene.clause
    lived = clause.predicate in {"wohnen", "leben", "arbeiten", "studieren"}
    past = (
        lived
        and clause.tense in {"past", "perfect"}
        and not scene.wording.holds(("nochmal", "noch mal"))
    )
    if scene.wording.holds(_PAST) or past:
        return "frueher"
    later = clause.tense == "future" or scene.wording.holds(
        ("bald", "demnächst", "künftig", "danach", "ab")
    )
    return "kuenftig" if later else "jetzt"


def read_questions(scene: Scene) -> list[Question]:
    for reader in (_when, _backwards, _name, _attribute, _value, _links, _yes_no, _open):
        if found := list(reader(scene)):
            return found
    return []


def _subjects(scene: Scene) -> list[Referent]:
    """Those asked about. A pronoun for two people asks about each."""
    found = [one for r in scene.subjects for one in (r.members if r.members else [r])]
    return [referent for referent in found if is_personal(scene, referent)]


def _asked_phrases(scene: Scene) -> list[Phrase]:
    clause = scene.clause
    return [p for p in (clause.subject, *clause.objects, *clause.prepositionals) if p]


def _when(scene: Scene) -> Iterator[Question]:
    if not scene.wording.holds(_WHEN):
        return
    if named := event_noun(scene):
        yield from (ask(scene, "wann", person, ereignis=named[0].art) for person in named[2])
    elif kind := next(kinds_of(scene), None):
        yield from (ask(scene, "wann", person, ereignis=kind.art) for person in _subjects(scene))
    elif claims := [c for c in claims_of(scene) if is_personal(scene, c.subject)]:
        yield from (_about(scene, "wann", claim) for claim in claims)
    elif topic := next(
        (p for p in _asked_phrases(scene) if p.kind == "noun" and not scene.who(p)), None
    ):
        for person in owner_of(scene, topic) or _subjects(scene):
            yield ask(scene, "wann", person, stichwort=topic.head)
    elif scene.clause.predicate == "gebären":
        yield from (
            ask(scene, "wann", person, stichwort="Geburtstag") for person in _subjects(scene)
        )


def _about(scene: Scene, art: str, claim: Claim, *, with_subject: bool = True) -> Question:
    objekt = claim.objekt.mention() if claim.objekt else None
    subject = claim.subject if with_subject else None
    return ask(scene, art, subject, beziehung=claim.beziehung, objekt=objekt, wert=claim.wert)


def _backwards(scene: Scene) -> Iterator[Question]:
    """ "Wer wohnt in Kiel?", "Welcher meiner Brüder ist Arzt?"."""
    subject = scene.clause.subject
    if subject is None or not _is_anyone(scene, subject):
        return
    if subject.kind == "noun" and link_word(subject.head) is None:
        return
    anyone = Referent("?", typ="person")
    unknown = replace(scene, stand_in=anyone)
    claims = [claim for claim in claims_of(unknown) if claim.subject is anyone]
    yield from (_about(scene, "rueckwaerts", claim, with_subject=False) for claim in claims)
    for kind in () if claims else kinds_of(scene):
        yield ask(scene, "wann", None, ereignis=kind.art)
        return


def _is_anyone(scene: Scene, subject: Phrase) -> bool:
    if scene.clause.connector == "relativ":
        return any(word.text.startswith("jemand") for c in scene.earlier for word in c.words)
    return subject.head in {"wer", "jemand"} or "welch" in {subject.determiner, subject.head[:5]}


def _name(scene: Scene) -> Iterator[Question]:
    clause = scene.clause
    if clause.predicate in {"nennen", "rufen"} and clause.interrogative == "wie":
        named = (
            scene.subjects if clause.passive else [r for p in clause.objects for r in scene.who(p)]
        )
        yield from (
            ask(scene, "wert", r, beziehung="wird_genannt") for r in named or scene.subjects
        )
    elif clause.predicate == "heißen" and clause.interrogative:
        yield from (ask(scene, "wert", r, beziehung="heisst") for r in _subjects(scene))
    elif (
        clause.predicate == "sein"
        and clause.interrogative in {"wer", "was"}
        and not clause.prepositionals
    ):
        if scene.wording.holds(("beruflich",)):
            return
        for referent in (r for p in _asked_phrases(scene) for r in scene.who(p)):
            if is_personal(scene, referent) and not referent.name and not referent.is_user:
                yield ask(scene, "wert", referent, beziehung="heisst")
            elif is_personal(scene, referent) and len(_asked_phrases(scene)) <= 2:
                yield ask(scene, "auskunft", referent)


def _attribute(scene: Scene) -> Iterator[Question]:
    """A noun names what is asked: "welche Hobbys", "mein Beruf", "was für eine Allergie"."""
    if scene.wording.holds(
        ("beruflich", "von beruf", "womit verdient", "womit verdiene")
    ) and not claims_of(scene):
        if scene.clause.interrogative not in {"wo", None}:
            yield from (ask(scene, "wert", r, beziehung="arbeitet_als") for r in _subjects(scene))
            return
    for phrase in _asked_phrases(scene):
        beziehung = nouns.attribute(phrase.head) if phrase.kind == "noun" else None
        if beziehung and not (scene.clause.interrogative is None and claims_of(scene)):
            people = owner_of(scene, phrase) or [
                r for p in _asked_phrases(scene) for r in scene.who(p)
            ]
            for person in (p for p in people[:2] if is_personal(scene, p) and p.typ != "ort"):
                yield ask(scene, "wert", person, beziehung=beziehung, stichwort=phrase.head)
            return


def _value(scene: Scene) -> Iterator[Question]:
    """The question word stands where a frame has its slot."""
    clause = scene.clause
    open_slots = {p.preposition or "objekt" for p in _asked_phrases(scene) if _is_asked(p)}
    if clause.interrogative == "was" and scene.slot("für"):
        open_slots.add("objekt")
    for frame in frames_of(scene):
        by_word = clause.interrogative in frame.asks and not (
            open_slots - {"objekt", "für", *frame.slot}
        )
        by_slot = bool(open_slots & set(frame.slot)) and _slot_fits(
            scene, frame.beziehung, frame.filler
        )
        if by_word or by_slot:
            beziehung = (
                "mag_nicht" if clause.negated and frame.beziehung == "mag" else frame.beziehung
            )
            yield from (ask(scene, "wert", r, beziehung=beziehung) for r in _subjects(scene))
            return
    for kind in kinds_of(scene):
        if kind.results and (clause.interrogative in {"wohin", "wo", "wen"} or open_slots):
            zeit = "kuenftig" if clause.tense in {"present", "future"} else "jetzt"
            for person in _subjects(scene):
                yield ask(
                    scene,
                    "wert",
                    person,
                    beziehung=kind.results[0][0],
                    zeit=zeit,
                    ereignis=kind.art,
                )
            return


def _is_asked(phrase: Phrase) -> bool:
    return phrase.determiner in _ASKING_DETERMINERS or phrase.head in {"wem", "wen", "was"}


def _slot_fits(scene: Scene, beziehung: str, filler: str) -> bool:
    """ "Welches Auto habe ich?" asks for a possession, and "welche Blutgruppe" for none."""
    sort = scene.slot("für") if scene.clause.interrogative == "was" else []
    for phrase in sort or filter(_is_asked, _asked_phrases(scene)):
        if phrase.kind == "interrogative":
            return phrase.preposition is not None
        kind = nouns.noun_class(phrase.head)
        wanted = {
            "school": "school",
            "campus": "school",
            "club": "club",
            "possession": "possession",
        }
        wanted |= {"employer": "organisation", "game": "activity"}
        if filler in wanted:
            return kind == wanted[filler]
        return (
            scene.clause.predicate not in {"haben", "sein"}
            or beziehung == "hat_allergie"
            and filler == "allergen"
        )
    return False


def _links(scene: Scene) -> Iterator[Question]:
    """ "Habe ich Geschwister?", "Wie viele Kinder hat Mira?", "Ist Tom verheiratet?"."""
    clause = scene.clause
    if clause.predicate == "verheiraten" and not clause.after("mit") and len(scene.subjects) == 1:
        yield from (ask(scene, "wert", r, beziehung="verheiratet_mit") for r in _subjects(scene))
    if clause.predicate == "gehören":
        yield from (ask(scene, "auskunft", r) for r in _subjects(scene))
    if clause.predicate != "haben":
        return
    for phrase in (*scene.complements, *scene.slot("für")):
        word = link_word(phrase.head) if phrase.name is None else None
        for one in (halves(word) or [word]) if word else ():
            rolle = one.rolle if RELATIONS[one.beziehung].rolle else None
            yield from (
                ask(scene, "wert", r, beziehung=one.beziehung, rolle=rolle)
                for r in _subjects(scene)
            )


def _yes_no(scene: Scene) -> Iterator[Question]:
    """With a question word, as in "Warum wohnt sie in Ulm?", the claim is taken for granted."""
    art = "offen" if scene.clause.interrogative else "ja_nein"
    claims = [claim for claim in claims_of(scene) if is_personal(scene, claim.subject)]
    yield from (_about(scene, art, claim) for claim in claims)
    if not claims and art == "ja_nein" and (kind := next(kinds_of(scene), None)):
        yield from (ask(scene, "wann", person, ereignis=kind.art) for person in _subjects(scene))


def _open(scene: Scene) -> Iterator[Question]:
    """Something of a person that no relation covers."""
    clause = scene.clause
    if clause.modal is not None or clause.mood == "subjunctive":
        return
    things = [p for p in _asked_phrases(scene) if p.kind == "noun" and not scene.who(p)]
    topic = next(
        (p for p in things if _is_asked(p) or owner_of(scene, p)), next(iter(things), None)
    )
    stichwort = "Alter" if scene.wording.holds(("wie alt",)) else topic.head if topic else None
    owners = [
        owner for owner in (owner_of(scene, topic) if topic else []) if is_personal(scene, owner)
    ]
    people = _subjects(scene) or owners
    if clause.interrogative or not any(person.is_user for person in people):
        yield from (ask(scene, "offen", person, stichwort=stichwort) for person in people)
