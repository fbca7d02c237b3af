"""What "sein" says of its subject: a link, a name, an occupation, a trait or a class."""

from collections.abc import Iterator
from dataclasses import replace

from novaberg_contracts.relations import RELATIONS
from novaberg_german.meaning.cues import cue_pattern, wording
from novaberg_german.meaning.reference import nouns, proper_names
from novaberg_german.meaning.reference.kinship import link_word, narrows
from novaberg_german.meaning.reference.referents import Referent, from_mention
from novaberg_german.meaning.stating import fillers
from novaberg_german.meaning.stating.naming import (
    as_name,
    give_names,
    introduced_as,
    link_claims,
)
from novaberg_german.meaning.stating.scene import Assertion, Scene, bare_text
from novaberg_german.meaning.stating.slots import filled
from novaberg_german.syntax.clauses import Phrase
from novaberg_german.syntax.lexicon import FORMS_OF_ADDRESS
from novaberg_german.syntax.model import load_parser
from novaberg_german.text.names import fold

_RARE_NOUN = 150_000
_TRAINED, _OTHER_WORK = cue_pattern("signs.trained"), cue_pattern("signs.other_work")
_EXPLETIVES = frozenset({"das", "es", "dies"})
_OWNERS = frozenset(
    noun + e for noun in ("Besitzer", "Eigentümer", "Halter", "Inhaber") for e in ("", "in")
)
_RECIPROCAL = frozenset({"Schwester", "Bruder", "Cousine", "Nachbarin"})
"""Two who are called by the plural of one of these are that to each other."""
_ADMIRERS = ("fan", "liebhaber", "liebhaberin", "junkie")
_COMPARING = frozenset({"wie", "so", "voll", "total", "mega"})
_EMPHATIC = ("echt", "so", "voll", "richtig", "richtiger", "richtige", "manchmal", "halt", "echter")


def copula_claims(scene: Scene) -> Iterator[Assertion]:
    clause = scene.clause
    became = clause.predicate == "werden" and clause.tense == "perfect"
    if clause.predicate in {"gehören", "zählen"} and clause.subject and clause.after("zu"):
        yield from _of_attribute(scene, [clause.subject, *clause.after("zu")])
    if (clause.predicate != "sein" and not became) or clause.subject is None:
        return
    found = list(
        _of_attribute(scene, [clause.subject, *clause.objects])
        or _of_subject(scene, clause.subject)
    )
    yield from (replace(claim, result=became) for claim in found)


def _of_attribute(scene: Scene, phrases: list[Phrase]) -> list[Assertion]:
    """ "Mein Hobby ist Schach", and the other way round."""
    for phrase in phrases:
        beziehung = nouns.attribute(phrase.head) if phrase.kind == "noun" else None
        if beziehung is None or RELATIONS[beziehung].objekt:
            continue
        others = next((other.members for other in phrases if other is not phrase), ())
        values = [(v, m.negated) for m in others if (v := _value(scene, m, beziehung))]
        values = values or [(a.capitalize(), False) for a in _adjective_values(scene, beziehung)]
        owners = scene.owners(phrase)
        if beziehung == "heisst":
            return [claim for owner in owners for claim in give_names(scene, owner, values)]
        return [Assertion(o, beziehung, wert=v, denied=no) for o in owners for v, no in values]
    return []


def _value(scene: Scene, phrase: Phrase, beziehung: str) -> str | None:
    if phrase.head in _EXPLETIVES and scene.earlier and beziehung == "hat_hobby":
        return next(filter(None, map(fillers.pastime, scene.earlier[-1].objects)), None)
    if beziehung in {"heisst", "wird_genannt"}:
        return as_name(phrase)
    if beziehung in {"arbeitet_als", "spricht"}:
        return (fillers.language if beziehung == "spricht" else fillers.occupation)(phrase)
    nominal = phrase.kind in {"noun", "name"} and phrase.determiner in {None, "der"}
    return bare_text(phrase) if nominal else None


def _adjective_values(scene: Scene, beziehung: str) -> list[str]:
    adjectives = [word.text for word in scene.clause.words if word.kind == "adjective"]
    if beziehung == "spricht":
        return [word for word in adjectives if nouns.listed_class(word) == "language"]
    if beziehung == "hat_hobby":
        return [word for word in scene.clause.adverbs if nouns.listed_class(word) == "activity"]
    colour = any(word.text.endswith("farbe") for word in scene.clause.words)
    return adjectives[-1:] if colour else []


def _of_subject(scene: Scene, subject: Phrase) -> Iterator[Assertion]:
    subjects = scene.subjects or _named_thing(scene, subject)
    if subject.head in _EXPLETIVES and not subjects:
        subjects = _pointed_at(scene)
    if len(subjects) > 1 and (mutual := list(_mutual(scene, subjects))):
        yield from mutual
        return
    for referent in subjects:
        for phrase in scene.complements:
            yield from _complement(scene, referent, phrase)
        for adjective in scene.clause.adverbs:
            if beziehung := nouns.ADJECTIVES.get(adjective):
                yield Assertion(referent, beziehung, wert=adjective)
            elif adjective.endswith("intolerant") and adjective != "intolerant":
                yield Assertion(referent, "hat_allergie", wert=adjective[:-10].capitalize())
        yield from _whereabouts(scene, referent)


def _named_thing(scene: Scene, subject: Phrase) -> list[Referent]:
    """A rare noun that is given a class is a name: "Die Rheinperle ist ein Restaurant"."""
    plain = subject.kind == "noun" and subject.determiner in {None, "der"}
    rare = load_parser().rank(subject.head) > _RARE_NOUN and not nouns.listed_class(subject.head)
    classed = any(p.determiner == "ein" and nouns.entity_type(p.head) for p in scene.complements)
    is_name = plain and rare and classed and link_word(subject.head) is None
    return [scene.discourse.named(bare_text(subject), scene.clause)] if is_name else []


def _pointed_at(scene: Scene) -> list[Referent]:
    """ "…, das ist mein Bruder" or "…, das ist ein Dorf" speaks of whoever was named last."""
    before = scene.earlier[-1] if scene.earlier else None
    if before is None:
        latest = scene.discourse.latest_person(scene.clause.start)
        return [latest] if latest and latest.name and latest.typ == "tier" else []
    phrases = [p for p in (before.subject, *before.objects, *before.prepositionals) if p and p.name]
    named = max(phrases, key=lambda phrase: phrase.start, default=None)
    if named is None or any(phrase.name for phrase in scene.complements):
        return []
    return [scene.discourse.named(named.name or "", before)]


def _mutual(scene: Scene, subjects: list[Referent]) -> Iterator[Assertion]:
    """ "Mira und Tom sind ein Paar", "… sind Kollegen"."""
    first, second = subjects[:2]
    if scene.wording.holds(("zusammen", "ein paar", "kein paar")):
        yield Assertion(first, "hat_partner", second)
    for phrase in scene.complements:
        word = link_word(phrase.head)
        if word is None or phrase.determiner is not None:
            continue
        if RELATIONS[word.beziehung].symmetrisch:
            yield Assertion(first, word.beziehung, second)
        elif word.wort in _RECIPROCAL:
            anchor, other = (second, first) if second.is_user else (first, second)
            yield Assertion(anchor, word.beziehung, other, rolle=word.rolle)


def _complement(scene: Scene, subject: Referent, phrase: Phrase) -> Iterator[Assertion]:
    described = scene.discourse.one(phrase, scene.clause)
    if subject.is_user and (children := _children(scene, phrase)):
        yield from (Assertion(subject, "hat_kind", child) for child in children)
    elif described and described.anchor and described.word and described is not subject:
        if phrase.determiner is None and fold(phrase.head) in FORMS_OF_ADDRESS:
            return
        yield from _identified(scene, subject, described, denied=phrase.negated)
    elif half := _which_half(scene, subject, phrase):
        yield replace(half, denied=phrase.negated)
    elif claims := list(_characterised(scene, subject, phrase)):
        yield from (replace(claim, denied=phrase.negated) for claim in claims)
    elif subject.is_user and _introduces(scene, phrase) and (name := introduced_as(phrase)):
        yield Assertion(subject, "heisst", wert=name, denied=phrase.negated)
    elif subject.word and not subject.name and phrase.determiner != "ein":
        institution = subject.word.typ in {"ort", "organisation"}
        if institution or introduced_as(phrase):
            whole = (
                proper_names.employer if subject.word.typ == "organisation" else lambda p: p.name
            )
            names = [(name, p.negated) for p in scene.complements if (name := whole(p))]
            yield from _named(scene, subject, names) if phrase is scene.complements[0] else ()


def _named(scene: Scene, subject: Referent, names: list[tuple[str, bool]]) -> Iterator[Assertion]:
    """ "Mein Wohnort ist nicht Ulm, sondern Hof" means another town, and renames none."""
    word, anchor = subject.word, subject.anchor
    if word and anchor and word.typ in {"ort", "organisation"} and any(no for _, no in names):
        for name, denied in names:
            objekt = scene.discourse.named(name, scene.clause)
            yield Assertion(anchor, word.beziehung, objekt, denied=denied)
    else:
        yield from give_names(scene, subject, names)


def _which_half(scene: Scene, subject: Referent, phrase: Phrase) -> Assertion | None:
    """ "Ida ist die Mutter" says which of the "Eltern" she is."""
    link, word = subject.mention().link or subject.stored_link, link_word(phrase.head)
    alone = phrase.determiner == "der" and not (phrase.owner or phrase.modifiers)
    if not (link and word and alone) or scene.clause.prepositionals:
        return None
    if not narrows(link.wort, word.beziehung, word.rolle):
        return None
    anchor = subject.anchor or from_mention(link.anker)
    return Assertion(anchor, word.beziehung, subject, rolle=word.rolle)


def _introduces(scene: Scene, phrase: Phrase) -> bool:
    """ "Ich bin …" gives a name only in a plain main clause."""
    clause = scene.clause
    before = [word for word in clause.words if word.start < phrase.start]
    described = any(w.kind in {"noun", "adjective"} or w.text in _COMPARING for w in before)
    is_typed_as_one = scene.text[phrase.end - len(phrase.head) :][:1].isupper()
    greets = wording(*scene.earlier, clause).has("acts.gruss") or phrase.determiner == "der"
    likely = is_typed_as_one or greets or fillers.is_first_name(phrase.head.split()[0])
    is_other = scene.discourse.is_stored(phrase.head) and not greets and scene.is_in_passing
    plain = clause.tense == "present" and not (clause.subordinate or described or is_other)
    return likely and plain and any(w.lemma == "sein" and w.text == "bin" for w in before)


def _children(scene: Scene, phrase: Phrase) -> list[Referent]:
    """ "Ich bin Papa von Lena und Tom", "… Mutter einer Tochter namens Ida"."""
    word = link_word(phrase.head)
    if word is None or word.beziehung not in {"hat_mutter", "hat_vater"}:
        return []
    later = [p for p in scene.complements if p.start > phrase.start]
    named = [p for p in (phrase.owner, phrase.owner and phrase, *later) if p and p.name]
    return [scene.discourse.named(p.name or "", scene.clause) for p in named]


def _identified(
    scene: Scene, subject: Referent, described: Referent, *, denied: bool
) -> Iterator[Assertion]:
    """ "Mira ist meine Schwester": the subject is who the description describes."""
    clause = scene.clause
    if described.plural:
        described = described.member(subject.name)
    anchor, word = described.anchor, described.word
    if anchor is None or word is None or not (subject.name or subject.known):
        return
    if described.name and subject.name and described.name != subject.name:
        return
    if anchor.hangs_on(subject) or (word.typ == "person" and not subject.is_someone):
        return
    holds = clause.tense == "present" and not (denied or clause.negated or clause.question)
    said = subject.word if subject.anchor is anchor else None
    refined = said is not None and narrows(said.wort, word.beziehung, word.rolle)
    # Someone who is known in another way gains a link. With it as a description, they were new.
    stored = subject.stored_link
    is_other_link = (
        stored is not None and subject.anchor is None and stored.beziehung != word.beziehung
    )
    if (
        holds
        and (subject.anchor is None or refined)
        and subject.known is None
        and not is_other_link
    ):
        subject.anchor, subject.word = anchor, word
        subject.typ, subject.genus = described.typ, described.genus
        yield from link_claims(subject)
    else:
        yield Assertion(anchor, word.beziehung, subject, rolle=word.rolle, denied=denied)


def _characterised(scene: Scene, subject: Referent, phrase: Phrase) -> Iterator[Assertion]:
    head = phrase.head
    if trait := nouns.trait(head):
        yield Assertion(subject, trait[0], wert=trait[1])
    elif head in _OWNERS:
        things = [phrase.owner] if phrase.owner else scene.slot("objekt", "von")
        owned = filter(None, (fillers.possession(_as_object(thing)) for thing in things))
        yield from (Assertion(subject, "besitzt", wert=value) for value in owned)
    elif head.lower().endswith(_ADMIRERS) and phrase.determiner in {None, "ein", "kein"}:
        yield from _fan(scene, subject, phrase)
    elif head.endswith("-Mitglied"):
        club = Referent(head.removesuffix("-Mitglied"), typ="organisation", clauses=[scene.clause])
        yield Assertion(subject, "mitglied_in", club)
    elif (job := fillers.occupation(phrase)) and subject.typ in {"person", None}:
        if (
            scene.clause.subject
            and scene.clause.subject.head == "wir"
            and not scene.wording.holds(("beide", "alle"))
        ):
            return
        if _TRAINED.search(phrase.text) and _OTHER_WORK.search(scene.text):
            return
        pastime = scene.wording.has("memory.hobby") or head.startswith(("Hobby", "Freizeit"))
        yield Assertion(subject, "hat_hobby" if pastime else "arbeitet_als", wert=job)
        if not pastime:
            yield from filled(scene, subject, "arbeitet_bei", "employer", ("bei",))
        if not pastime and not job.startswith(("Student", "Schüler")):
            yield from filled(scene, subject, "arbeitet_bei", "institution", ("in", "an"))
    elif any(
        word.startswith(("leidenschaftlich", "begeistert", "passioniert"))
        for word in phrase.modifiers
    ):
        yield Assertion(subject, "hat_hobby", wert=head)
    elif phrase.determiner in {"ein", "kein"} or (phrase.determiner == "mein" and subject.name):
        yield from _classified(scene, subject, phrase)


def _as_object(genitive: Phrase) -> Phrase:
    """ "eines Bootes" as "ein Boot"."""
    head = genitive.head
    if genitive.text.startswith("eines"):
        stems = (head.removesuffix("es"), head.removesuffix("s"))
        head = min(stems, key=lambda stem: (stem == head, load_parser().rank(stem), len(stem)))
    return genitive.model_copy(update={"head": head})


def _fan(scene: Scene, subject: Referent, phrase: Phrase) -> Iterator[Assertion]:
    named = [bare_text(p) for p in (phrase.owner, *scene.slot("von")) if p and p.kind != "pronoun"]
    suffix = next(suffix for suffix in _ADMIRERS if phrase.head.lower().endswith(suffix))
    admired = next(iter(named), phrase.head[: -len(suffix)].strip("- "))
    if admired not in {"", "Riesen", "Mega", "Super"}:
        yield Assertion(subject, "mag", wert=admired)


def _classified(scene: Scene, subject: Referent, phrase: Phrase) -> Iterator[Assertion]:
    """ "Kassel ist eine Stadt". Said of a person, such a class is a figure of speech."""
    klasse = phrase.name if phrase.name and nouns.entity_type(phrase.name) else phrase.head
    typ = nouns.entity_type(klasse)
    if typ is None or subject.typ == "person" or subject.is_character:
        return
    if subject.typ is None and scene.wording.holds(_EMPHATIC):
        return
    if subject.word and subject.word.typ != typ:
        return
    personal = subject.typ is None and fillers.is_first_name(subject.name or "")
    if personal and nouns.is_figurative(klasse) and not subject.marked:
        return
    yield Assertion(subject, "ist_ein", wert=klasse, typ=typ)
    if typ != "tier":
        located = filled(scene, subject, "liegt_in", "place", ("in",))
        yield from (replace(claim, typ=typ) for claim in located)


def _whereabouts(scene: Scene, subject: Referent) -> Iterator[Assertion]:
    """ "ist jetzt bei Siemens" names an employer, and "die Firma ist in Ulm" a seat."""
    if scene.complements:
        return
    if subject.likely_type in {"ort", "organisation"}:
        yield from filled(scene, subject, "liegt_in", "place", ("in",))
    elif scene.wording.has("memory.change") and not scene.wording.has("memory.brief"):
        for claim in filled(scene, subject, "arbeitet_bei", "employer", ("bei",)):
            entity = scene.discourse.named(claim.target or "", scene.clause)
            of_work = wording(*scene.earlier).has("memory.work")
            shopping = nouns.is_shop(entity.name or "") and not scene.wording.holds(
                ("seit", "mehr")
            )
            is_customer = wording(*scene.earlier, scene.clause).has("memory.custom")
            if (
                (entity.likely_type == "organisation" and not shopping) or of_work
            ) and not is_customer:
                yield claim
