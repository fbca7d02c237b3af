"""Who is called what: "heißt", "nennen", "mein Name ist", "ich bin die Lena"."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from novaberg_german.meaning.cues import wording
from novaberg_german.meaning.reference.nouns import is_listed, noun_class
from novaberg_german.meaning.reference.referents import Referent
from novaberg_german.meaning.stating.scene import Assertion, Scene, bare_text
from novaberg_german.syntax.clauses import Phrase
from novaberg_german.syntax.lexicon import FIRST_NAMES, FORMS_OF_ADDRESS, name_kind
from novaberg_german.syntax.model import load_parser

_LONGEST_NAME = 4
_RARE_WORD = 25_000
_TITLES = frozenset({"Frau", "Herr", "Dr."})
_DESCRIBING = ("er", "erin", "ist", "istin", "ese", "esin")


def naming_claims(scene: Scene) -> Iterator[Assertion]:
    clause = scene.clause
    for word, following in pairwise(clause.words):
        if (
            word.text == "genannt"
            and following.kind in {"name", "noun"}
            and clause.predicate != "nennen"
        ):
            yield from (
                Assertion(r, "wird_genannt", wert=following.text) for r in scene.subjects[:1]
            )
    if clause.predicate == "heißen" and clause.subject is not None:
        yield from _called(scene, clause.subject)
    elif clause.predicate in {"tragen", "führen", "hören"}:
        yield from _borne(scene)
    elif clause.predicate in {"nennen", "rufen"} and not scene.wording.holds(("mir",)):
        yield from _nicknames(scene)
    elif name := _caller(scene):
        yield Assertion(scene.discourse.user, "heisst", wert=name)
    elif clause.predicate == "sagen":
        for referent in (
            [scene.discourse.user] if offers_nickname(scene) else scene.bearers(("zu",))
        ):
            yield from (
                Assertion(referent, "wird_genannt", wert=name) for name, _ in _names(scene)[:1]
            )


def _caller(scene: Scene) -> str | None:
    """As on the telephone: "hier ist Olga", "hier spricht Torben", "Kalle hier"."""
    clause, phrases = scene.clause, scene.clause.phrases
    if len(phrases) != 1 or clause.question or scene.discourse.is_stored(phrases[0].head):
        return None
    announced = scene.wording.holds(("hier ist", "hier spricht"))
    bare = clause.predicate is None and scene.wording.holds(("hier $",))
    sure = announced or (bare and name_kind(phrases[0].head) in FIRST_NAMES)
    return introduced_as(phrases[0]) if sure else None


def offers_nickname(scene: Scene) -> bool:
    """ "Nenn mich Leni", "sag Leni zu mir", "ich heiße Magdalena, aber sag ruhig Leni"."""
    if scene.clause.mood != "imperative":
        return False
    if scene.clause.predicate == "nennen":
        return scene.wording.holds(("mich",))
    introduced = any(clause.predicate == "heißen" for clause in scene.earlier[-1:])
    offers = scene.wording.holds(("zu mir",)) or (
        introduced and scene.wording.holds(("ruhig", "einfach"))
    )
    return scene.clause.predicate == "sagen" and offers and bool(_names(scene))


def _names(scene: Scene) -> list[tuple[str, bool]]:
    """Each name among the objects, with whether it is denied."""
    found: list[tuple[str, bool]] = []
    for whole in scene.clause.objects:
        for phrase in whole.members:
            name = as_name(phrase)
            if name and phrase is whole and found and not phrase.negated:
                found[-1] = (f"{found[-1][0]} {name}", found[-1][1])
            elif name:
                found.append((name, phrase.negated))
    return found


def as_name(phrase: Phrase) -> str | None:
    """After a verb of naming, any noun is a name."""
    if phrase.kind not in {"noun", "name"} or phrase.determiner not in {None, "der"}:
        return None
    if phrase.kind == "noun" and phrase.determiner:
        return None
    words = bare_text(phrase).split()
    return " ".join(w[0].upper() + w[1:] for w in words) if len(words) <= _LONGEST_NAME else None


def _called(scene: Scene, subject: Phrase) -> Iterator[Assertion]:
    names = _names(scene)
    bearers = [scene.discourse.one(member, scene.clause) for member in subject.members]
    if scene.wording.has("memory.one_of_them") and (group := scene.discourse.latest_group()):
        named = [word.text for word in scene.clause.words if word.kind in {"name", "noun"}]
        yield from give_names(scene, group, [(name, False) for name in named])
    elif len(bearers) > 1 and len(bearers) == len(names):
        for bearer, name in zip(bearers, names, strict=True):
            yield from give_names(scene, bearer, [name])
    elif scene.stand_in:
        yield from (Assertion(scene.stand_in, "heisst", wert=name) for name, _ in names)
    elif scene.wording.holds(("spitzname", "spitznamen", "nur", "bei allen")) and bearers[0]:
        yield from (Assertion(bearers[0], "wird_genannt", wert=name) for name, _ in names[:1])
    elif not scene.wording.holds(("nachnamen", "nachname", "zweitem", "mädchennamen")):
        yield from give_names(scene, bearers[0], names)


def _borne(scene: Scene) -> Iterator[Assertion]:
    """ "Sie trägt den Namen Ida", "er hört auf den Namen Rex"."""
    for phrase in scene.slot("objekt", "auf"):
        if phrase.head in {"Namen", "Vornamen"} and phrase.owner is None:
            names = [(phrase.name, False)] if phrase.name else _names(scene)
            for bearer in scene.subjects[:1]:
                yield from give_names(scene, bearer, names)


def give_names(
    scene: Scene, bearer: Referent | None, names: list[tuple[str, bool]]
) -> Iterator[Assertion]:
    """Name a referent that is known only by its link, or rename one that has a name."""
    names = [(name, denied) for name, denied in names if name.lower() not in FORMS_OF_ADDRESS]
    right = [name for name, denied in names if not denied and not scene.clause.negated]
    wrong = [name for name, _ in names if name not in right]
    if bearer is None or bearer.is_character or not names:
        return
    if bearer.is_user and scene.clause.subject and scene.clause.subject.head == "wir":
        return
    fresh = bearer.name is None and bearer.known is None
    if bearer.name and not (wrong or scene.clause.question or _renames(scene, bearer, right)):
        return
    # "Mein Chef heißt jetzt Berg" is a new name, and "mein Chef ist jetzt Berg" a new boss.
    is_renamed = scene.wording.holds(("jetzt", "meinte")) and scene.clause.predicate != "sein"
    if not fresh or wrong or scene.clause.question or is_renamed:
        if bearer.identifiable and not bearer.plural:
            yield from (
                Assertion(bearer, "heisst", wert=n, denied=n in wrong) for n in right[:1] + wrong
            )
    elif bearer.plural or len(right) > 1:
        bearer.members = [*bearer.members, *(bearer.member(name) for name in right)]
        for member in bearer.members:
            scene.discourse.christen(member, member.name or "", scene.clause)
        yield from link_claims(bearer)
    elif bearer.anchor is not None:
        # "Meine zweite Tochter heißt Pia" may be the Pia who is known. "Auch Pia" is not.
        also = scene.wording.holds(("auch", "ebenfalls"))
        bearer.andere = (bearer.andere and (also or bearer.vague)) or (also and bearer.vague)
        scene.discourse.christen(bearer, right[0], scene.clause)
        yield from link_claims(bearer)


def _renames(scene: Scene, bearer: Referent, names: list[str]) -> bool:
    """Whoever has a name is given another only with a word that says so, or a longer form of it."""
    words = wording(*scene.earlier, scene.clause)
    cued = any(words.has(f"memory.{cue}") for cue in ("correction", "soft_correction", "renaming"))
    subject = scene.clause.subject
    described = bearer.word is not None and subject is not None and subject.kind == "noun"
    described &= subject is not None and not subject.implied
    return cued or described or any(name.startswith(bearer.name or "") for name in names)


def link_claims(referent: Referent, *, denied: bool = False) -> Iterator[Assertion]:
    """The link that describes a referent, and a pet's breed."""
    for one in referent.individuals():
        if (
            one.anchor is None
            or one.word is None
            or one.anchor.is_character
            or one.anchor.typ == "tier"
        ):
            continue
        for anchor in one.anchor.individuals():
            yield Assertion(anchor, one.word.beziehung, one, rolle=one.word.rolle, denied=denied)
        if one.word.typ == "tier" and one.word.rolle not in {one.word.wort, None} and not denied:
            yield Assertion(one, "ist_ein", wert=one.word.wort, typ="tier")


def _nicknames(scene: Scene) -> Iterator[Assertion]:
    clause = scene.clause
    objects = [p for p in clause.objects if p.head not in {"alle", "sich"}]
    if clause.passive:
        bearers, rest = scene.subjects, objects
    elif len(objects) > 1:
        bearers, rest = scene.who(objects[0]), objects[1:]
    else:
        # In "Mira nennen alle Mimi" and "alle nennen sie Mimi" the roles are easily swapped.
        bearers, rest = scene.subjects, objects
    names = [name for phrase in rest[-1:] for member in phrase.members if (name := as_name(member))]
    names += [p.head for p in clause.after("von") if p.determiner == "all"]
    if len(objects) == 1 and objects[0].kind == "noun" and objects[0].name:
        bearers, names = [replace(r, name=None) for r in scene.who(objects[0])], [objects[0].name]
    elif len(objects) == 1 and objects[0].kind == "name" and " " in objects[0].head:
        bearer, _, nickname = objects[0].head.rpartition(" ")
        bearers, names = [scene.discourse.named(bearer, clause)], [nickname]
    christened = clause.tense == "perfect" and not clause.passive and scene.wording.holds(("wir",))
    # What one person calls another in some story is no nickname.
    is_habit = clause.tense == "present" and not scene.is_in_passing
    is_habit |= scene.wording.holds(("alle", "allen")) or clause.mood == "imperative"
    for one in bearers:
        if christened and one.name is None and one.word is not None:
            given = give_names(scene, one, [(name, False) for name in names])
            yield from (replace(claim, result=True) for claim in given)
        elif is_habit and _may_be_nicknamed(scene, one):
            yield from (Assertion(one, "wird_genannt", wert=name, result=True) for name in names)


def _may_be_nicknamed(scene: Scene, bearer: Referent) -> bool:
    """In "er nennt ihn Günther" it is not the subject, and "wir nennen uns …" names a group."""
    objects = {phrase.head for phrase in scene.clause.objects}
    return "uns" not in objects and not ("ihn" in objects and bearer in scene.subjects)


def introduced_as(phrase: Phrase) -> str | None:
    """The name in "ich bin (die) Lena". A noun that says what one is gives none."""
    if phrase.kind != "name" or phrase.determiner not in {None, "der"} or phrase.modifiers:
        return None
    first = phrase.head.split()[0]
    if first in _TITLES or (name_kind(first) in FIRST_NAMES and not is_listed(first)):
        return phrase.name
    describes = first.endswith(_DESCRIBING) or first.isupper() or noun_class(first) is not None
    return phrase.name if load_parser().rank(first) > _RARE_WORD and not describes else None
