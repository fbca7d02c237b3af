"""Corrections that name no relation: "ich meinte Bonn", "das mit Bosch stimmt nicht"."""

from collections.abc import Iterator, Sequence

from novaberg_contracts.relations import RELATIONS
from novaberg_contracts.triples import Candidate, Mention, Triple
from novaberg_german.meaning.belief.stance import denies
from novaberg_german.meaning.candidates import Bitte, closeness, spell_out
from novaberg_german.meaning.cues import Wording, cue_list
from novaberg_german.meaning.dialogue.recent import is_named, recent_target, same_subject
from novaberg_german.meaning.reference.nouns import ADJECTIVES, noun_class
from novaberg_german.meaning.stating.fillers import is_first_name
from novaberg_german.meaning.stating.scene import Scene, bare_text
from novaberg_german.syntax.clauses import Clause, Phrase
from novaberg_german.syntax.lexicon import name_kind

_LONGEST_AMENDMENT = 12
"""In a longer message, a phrase without a verb is just how the user writes."""
_STRUCK = {"modus": "korrektur", "verneint": True, "statt": None}


def amendments(scene: Scene, message: Wording, recent: Sequence[Triple]) -> list[Triple]:
    """The triples that put right what was said in the last turns."""
    clause = scene.clause
    standing = [
        t for t in recent if t.modus in {"aussage", "korrektur", "frueher"} and not t.verneint
    ]
    fronted = ("subjekt",) if scene.wording.holds(("richtig ist",)) else ()
    named = [
        p
        for p in scene.slot("objekt", "in", "bei", "nach", "als", "an", "mit", *fronted)
        if p.kind in {"noun", "name"} and p.head.lower() not in cue_list("memory.correction")
    ]
    if scene.wording.has("memory.outdated") and clause.subject and clause.subject.head == "das":
        said = [bare_text(phrase) for phrase in named]
        over = [t for t in standing if any(is_named(recent_target(t), words) for words in said)]
        return [triple.model_copy(update={"modus": "ende", "statt": None}) for triple in over[:1]]
    if denies(clause) or scene.wording.holds(("war falsch", "ist falsch", "war gelogen")):
        said = [bare_text(p) for p in (*named, clause.subject) if p and p.kind != "pronoun"]
        wrong = [t for t in standing if any(is_named(recent_target(t), words) for words in said)]
        return [triple.model_copy(update=_STRUCK) for triple in wrong[:1]]
    if not means_otherwise(scene, message):
        return []
    if clause.subject is None and clause.predicate:
        standing = [t for t in standing if clause.predicate in _verbs_of(t.beziehung)]
    denied = [p for p in named if p.negated] or (named[:1] if clause.negated else [])
    right = next((p for p in named if p not in denied), None)
    diet = next((adverb for adverb in clause.adverbs if adverb in ADJECTIVES), None)
    if right is None:
        same = [t for t in standing if diet and t.beziehung == ADJECTIVES[diet]]
        return [_replaced(triple, diet or "") for triple in same[:1]]
    return list(_put_right(scene, right, bare_text(denied[0]) if denied else None, standing))


def means_otherwise(scene: Scene, message: Wording) -> bool:
    clause = scene.clause
    if clause.predicate in {"meinen", "vertippen", "verschreiben", "vertun"}:
        return clause.subject is not None and clause.subject.head in {"ich", "der"}
    contrast = clause.negated or any(p.negated for p in scene.slot("objekt", "in", "bei", "nach"))
    cued = message.has("memory.correction") or message.has("memory.soft_correction")
    impersonal = clause.subject is not None and clause.subject.head in {"es", "das"}
    restates = scene.wording.has("memory.meant") or (
        impersonal and ((clause.predicate == "sein" and contrast and cued) or _rewords(clause))
    )
    fragment = clause.predicate is None and (contrast or cued or "*" in scene.text)
    # "Nicht in Ulm geboren, sondern in Hof" leaves out whom it is about.
    fragment |= clause.subject is None and scene.wording.holds(("sondern",)) and contrast
    outright = scene.wording.has("memory.correction")
    fragment &= len(scene.text.split()) <= _LONGEST_AMENDMENT or (outright and not scene.earlier)
    # "Ich habe mich geirrt, nicht Ulm, sondern Hof" is read as one clause.
    admits = outright and contrast and scene.wording.holds(("mich",)) and not clause.negated
    return (restates or fragment or admits) and not clause.question


def _verbs_of(beziehung: str) -> set[str]:
    frames = RELATIONS[beziehung].frame if beziehung in RELATIONS else ()
    return {verb for frame in frames for verb in frame.get("verbs", "").split()}


def _rewords(clause: Clause) -> bool:
    return clause.predicate == "heißen" and clause.modal in {"müssen", "sollen"}


def _put_right(
    scene: Scene, right: Phrase, wrong: str | None, recent: list[Triple]
) -> Iterator[Triple]:
    value = right.name if right.kind == "name" and right.name else bare_text(right)
    meant = next(iter(scene.who(right)), None)
    if (
        meant
        and meant.typ in {"person", "tier"}
        and (meant.word or scene.discourse.is_stored(value))
    ):
        about = [t for t in recent if not (t.objekt and t.objekt.link)]
        for triple in [t for t in about[:1] if not same_subject(t.subjekt, meant.mention())]:
            yield triple.model_copy(update=_STRUCK)
            yield triple.model_copy(update={"subjekt": meant.mention(), "modus": "aussage"})
        return
    outright = scene.clause.predicate == "meinen"
    fitting = [
        t for t in recent if (is_named(recent_target(t), wrong) if wrong else _fits(t, value))
    ]
    if not fitting and wrong is None and outright and not is_first_name(value):
        fitting = [t for t in recent[:1] if not (t.objekt and t.objekt.link)]
        fitting = [t for t in fitting if t.beziehung != "heisst" or right.kind == "name"]
    if fitting and not is_named(recent_target(fitting[0]), value):
        kind, _, town = (recent_target(fitting[0]) or "").rpartition(" ")
        # "Nicht Ulm, sondern Hof" leaves the "Uni" of "Uni Ulm" standing.
        is_part = kind and town == wrong and name_kind(value) == name_kind(town) == "place"
        is_part = is_part and fitting[0].beziehung in {"lernt_an", "arbeitet_bei"}
        yield _replaced(fitting[0], f"{kind} {value}" if is_part else value)
    elif wrong and noun_class(value) == noun_class(wrong) == "language":
        spoken = Triple(
            subjekt=Mention(selbst="user"), typ="person", beziehung="spricht", wert=wrong
        )
        yield _replaced(spoken, value)


def _fits(triple: Triple, value: str) -> bool:
    """Whether the new word is of the same kind as the one in the triple."""
    typ = RELATIONS[triple.beziehung].objekt if triple.beziehung in RELATIONS else None
    if typ in {"person", "tier"} or triple.beziehung == "heisst":
        return is_first_name(value)
    if typ is not None:
        return name_kind(value) == ("place" if typ == "ort" else "company")
    return noun_class(value) is not None and noun_class(value) == noun_class(triple.wert or "")


def _replaced(triple: Triple, value: str) -> Triple:
    wrong = recent_target(triple)
    if triple.objekt and triple.objekt.link:
        # The person is the right one, and only the name was wrong.
        typ = triple.objekt.typ or "person"
        return Triple(
            subjekt=triple.objekt,
            typ=typ,
            beziehung="heisst",
            wert=value,
            modus="korrektur",
            statt=wrong,
        )
    target = (
        {"objekt": Mention(name=value, typ=triple.objekt.typ)} if triple.objekt else {"wert": value}
    )
    return triple.model_copy(update={**target, "modus": "korrektur", "statt": wrong})


def struck(triples: Sequence[Triple]) -> list[Triple]:
    return [triple.model_copy(update=_STRUCK) for triple in triples if triple.modus == "aussage"]


def as_candidates(triples: Sequence[Triple], beleg: str, bitte: Bitte) -> Iterator[Candidate]:
    for triple in triples:
        yield Candidate(
            aussage=spell_out(triple),
            belege=(beleg,),
            subjekt=triple.subjekt,
            andere=(triple.objekt,) if triple.objekt else (),
            sprecher="mensch",
            naehe=closeness(triple.subjekt),
            gewicht="grundlegend",
            bitte=bitte,
            tripel=(triple,),
        )
