"""Applies tense, negation and correction to what a clause claims."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from novaberg_contracts.relations import RELATIONS
from novaberg_contracts.triples import Triple
from novaberg_german.meaning.cues import Wording, cue_list, wording
from novaberg_german.meaning.dialogue.recent import recent_target, same_subject
from novaberg_german.meaning.stating.scene import Assertion, Scene
from novaberg_german.syntax.verbs import verb_form
from novaberg_german.text.names import name_key

_LIKES = {"mag": "mag_nicht", "mag_nicht": "mag"}
_TASTES = frozenset({*_LIKES, "hat_hobby"})
_CAN_PASS = _TASTES | {
    "wohnt_in",
    "arbeitet_bei",
    "arbeitet_als",
    "hat_erkrankung",
    "ernaehrt_sich",
}
_CAN_PASS |= {"hat_haustier", "spricht"}
_ENDURE_PAST = frozenset({"wohnt_in", "arbeitet_bei", "arbeitet_als", "lernt_an", "mitglied_in"})
_ENDURE_PAST |= {"studiert", "studiert_in", "verheiratet_mit", "hat_partner", "ernaehrt_sich"}
_FOR_GOOD = frozenset({"hat_mutter", "hat_vater", "hat_schwester", "hat_bruder", "hat_verwandte"})


@dataclass(frozen=True)
class Setting:
    """What the rest of the conversation adds to a clause."""

    message: Wording
    recent: Sequence[Triple]
    negated: bool
    """By the clause itself, or by "es stimmt nicht, dass"."""


def with_modus(claims: list[Assertion], scene: Scene, setting: Setting) -> Iterator[Assertion]:
    """The claims that last, each with its modus. One that is `denied` is to be struck."""
    lasting = [claim for claim in claims if not _passes(claim, scene, setting)]
    for claim in lasting:
        rivals = [
            c for c in lasting if (c.subject, c.beziehung) == (claim.subject, claim.beziehung)
        ]
        if claim.negative:
            yield from [replace(claim, denied=False)] if scene.clause.tense == "present" else []
        elif claim.denied or setting.negated:
            yield from _negative(
                claim, scene, replaced=any(not c.denied for c in rivals), setting=setting
            )
        else:
            yield from _positive(claim, scene, setting, next((c for c in rivals if c.denied), None))


def _passes(claim: Assertion, scene: Scene, setting: Setting) -> bool:
    words = scene.wording
    if claim.beziehung == "mag" and setting.message.has("stance.irony") and not setting.negated:
        return True
    if claim.beziehung == "mag" and _is_no_liking(claim, scene):
        return True
    if claim.beziehung not in _CAN_PASS or claim.result or words.holds(("seit", "ab")):
        return False
    if claim.beziehung == "hat_haustier" and claim.objekt is not None and claim.objekt.name:
        return False
    if claim.beziehung in _TASTES and not words.holds(("gern", "gerne", "immer", "jeden", "jede")):
        dated = any(
            time.preposition in {"an", "um"} and time.head != "Wochenende"
            for time in scene.clause.times
        )
        declined = setting.negated and words.holds(("jetzt",)) and not words.holds(("mehr",))
        if words.has("memory.momentary") or dated or declined:
            return True
    if claim.beziehung == "arbeitet_als" and words.holds(("schon wieder", "mal wieder")):
        return True
    nowadays = claim.beziehung == "wohnt_in" or setting.message.holds(("früher", "damals"))
    nowadays |= claim.beziehung in _ENDURE_PAST and _follows_the_past(scene)
    if words.holds(("heute",)) and (nowadays or words.holds(("noch heute", "heute noch"))):
        return False
    return words.has("memory.passing") or (claim.beziehung == "wohnt_in" and _is_a_stay(scene))


def _is_no_liking(claim: Assertion, scene: Scene) -> bool:
    """ "Liebe Eltern" opens a letter, and whoever "mag nicht kochen" does not feel like it."""
    clause, value = scene.clause, (claim.wert or "").lower()
    salutes = clause.text.startswith("Liebe ") or value == scene.discourse.addressee
    form = verb_form(value) if clause.negated and value in clause.text.split() else None
    return salutes or (
        clause.predicate == "mögen"
        and form is not None
        and form.can_be("n")
        and scene.is_in_passing
    )


def _is_a_stay(scene: Scene) -> bool:
    """ "Wir sind im Urlaub und wohnen in Zadar", "wir wohnen drei Wochen auf Föhr"."""
    clause = scene.clause
    lasts = (time for time in clause.times if time.preposition in {None, "für"})
    away = [c for c in scene.earlier[-1:] if c.sentence == clause.sentence and not c.negated]
    short = any(time.head in {"Tage", "Woche", "Wochen", "Nacht"} for time in lasts)
    return short or wording(*away).holds(("in dem urlaub", "auf dienstreise", "in den ferien"))


def _follows_the_past(scene: Scene) -> bool:
    """ "Ich war zehn Jahre Koch, heute bin ich Erzieher"."""
    before = scene.earlier[-1:]
    long_ago = wording(*before).holds(("jahre", "lange", "jahrelang", "mal"))
    return long_ago and before[0].tense in {"past", "perfect"}


def _negative(
    claim: Assertion, scene: Scene, *, replaced: bool, setting: Setting
) -> Iterator[Assertion]:
    over = scene.wording.holds(("mehr", "länger"))
    replaced = replaced and not setting.negated
    reluctant = claim.beziehung == "hat_hobby" and scene.wording.holds(("gern", "gerne"))
    if claim.beziehung == "mag" or reluctant:
        if not (replaced and setting.message.has("memory.correction")):
            yield replace(claim, beziehung="mag_nicht", denied=False)
    elif over and not (replaced and RELATIONS[claim.beziehung].einzeln):
        yield replace(claim, modus="ende", denied=False)
    elif not replaced and claim.modus != "ende" and _is_denial(claim, scene):
        yield replace(claim, modus="korrektur", denied=True)


def _is_denial(claim: Assertion, scene: Scene) -> bool:
    """ "nicht nur", "nicht so gut" and "nicht immer" deny nothing."""
    graded = scene.wording.holds(
        ("nicht nur", "nicht so", "nicht immer", "nicht gern", "nicht gut")
    )
    return not graded and (
        scene.clause.tense == "present" or claim.result or scene.wording.holds(("nie",))
    )


def _positive(
    claim: Assertion, scene: Scene, setting: Setting, wrong: Assertion | None
) -> Iterator[Assertion]:
    clause, words = scene.clause, scene.wording
    changed = words.has("memory.change")
    if claim.modus == "ende":
        yield claim
    elif clause.tense in {"past", "perfect"} and not claim.result:
        if words.holds(("schon immer", "immer schon")) or claim.beziehung in _FOR_GOOD:
            yield claim
        elif claim.beziehung in _ENDURE_PAST or words.has("memory.past"):
            yield replace(claim, modus="frueher")
    elif (
        wrong
        and not changed
        and (claim.beziehung != "mag" or setting.message.has("memory.correction"))
    ):
        yield replace(claim, modus="korrektur", statt=wrong.target)
    elif claim.beziehung == "heisst" and not claim.subject.is_user and not changed:
        yield replace(claim, modus="korrektur" if claim.subject.name else "aussage")
    else:
        yield claim if changed else _corrected(claim, setting, in_passing=scene.is_in_passing)


def _corrected(claim: Assertion, setting: Setting, *, in_passing: bool) -> Assertion:
    """After "Quatsch" or "nein", a statement replaces the last one of its kind."""
    if claim.typ and claim.typ != claim.subject.typ:
        # A new type closes the classes of the old one by itself.
        return claim
    outright = setting.message.has("memory.correction") and bool(setting.recent or not in_passing)
    soft = bool(setting.message.words) and setting.message.words[0] in cue_list(
        "memory.soft_correction"
    )
    single = RELATIONS[claim.beziehung].einzeln
    subject = claim.subject.mention()
    earlier = (
        t
        for t in setting.recent
        if t.beziehung == claim.beziehung and same_subject(t.subjekt, subject)
    )
    wrong = next(filter(None, map(recent_target, earlier)), None)
    if wrong and name_key(wrong) == name_key(claim.target or ""):
        return claim
    if (outright and (single or wrong)) or (soft and single and wrong):
        return replace(claim, modus="korrektur", statt=wrong)
    return claim
