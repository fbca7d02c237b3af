"""Life events, from the verbs and nouns of `data/events.toml`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from pydantic import BaseModel

from novaberg_contracts.relations import RELATIONS, Modus
from novaberg_contracts.triples import EventArt, Zeitlage
from novaberg_german.meaning.cues import wording
from novaberg_german.meaning.reference.referents import Referent
from novaberg_german.meaning.stating.scene import Assertion, Scene
from novaberg_german.meaning.stating.slots import filled
from novaberg_german.meaning.stating.timing import Timing
from novaberg_german.meaning.tables import Words, head_word, table, whole_word
from novaberg_german.syntax.clauses import Clause, Phrase
from novaberg_german.text.names import fold


class EventKind(BaseModel, frozen=True, extra="forbid"):
    art: EventArt
    titel: str
    verbs: Words
    nouns: Words = ()
    cue: Words = ()
    also: Words = ()
    unless: Words = ()
    who: Words = ()
    needs: Literal["result", "time", "passive", "past"] | None = None
    done: bool = False
    results: tuple[Words, ...] = ()
    ends: tuple[Words, ...] = ()


@dataclass(frozen=True)
class Happening:
    art: EventArt
    titel: str
    people: list[Referent]
    claims: list[Assertion]
    zeitlage: Zeitlage
    zeitausdruck: str | None = None
    abgesagt: bool = False
    belege: tuple[str, ...] = ()

    @property
    def shared(self) -> bool:
        """Two people have it together, and so only once."""
        return self.art in {"hochzeit", "trennung"}


class NamedEvent(NamedTuple):
    kind: EventKind
    noun: str
    people: list[Referent]


_OPENING = 100
_EVENTS = table("events")
_KINDS = [EventKind.model_validate(row) for row in _EVENTS["event"]]
_NOUNS = {fold(noun): kind for kind in _KINDS for noun in kind.nouns}
_NO_EVENTS = frozenset(map(fold, _EVENTS["no_events"].split()))
_CALLED_OFF = frozenset(_EVENTS["called_off"].split())
_TAKES_PLACE = frozenset(_EVENTS["takes_place"].split())
_BEGUN_BY = {
    result[0]: kind
    for kind in reversed(_KINDS)
    for result in kind.results
    if not RELATIONS[result[0]].symmetrisch
}
"""The event with which a relation begins."""


def kinds_of(scene: Scene) -> Iterator[EventKind]:
    """The kinds of event that the clause's verb can stand for."""
    clause = scene.clause
    phrases = [
        *scene.complements,
        *(p for p in clause.prepositionals if p.preposition not in {"von", "um"}),
    ]
    for kind in _KINDS:
        if clause.predicate not in kind.verbs or scene.wording.holds(kind.unless):
            continue
        cues = set(map(fold, kind.cue))
        governed = [*phrases, *scene.slot("subjekt")] if kind.who else phrases
        find = whole_word if kind.art == "trennung" else head_word
        cued = any(find(p.head, cues) for p in governed) or cues & set(clause.adverbs)
        if (cued or not cues) and (scene.wording.holds(kind.also) or not kind.also):
            yield kind


def event_noun(scene: Scene) -> NamedEvent | None:
    """An event that the clause names, and whose it is."""
    for phrase in scene.clause.phrases:
        key = head_word(phrase.head, _NOUNS) or whole_word(phrase.name or "", _NOUNS)
        if (key in {"hochzeit", "geburt"} and phrase.determiner == "ein") or head_word(
            phrase.head, _NO_EVENTS
        ):
            continue
        # A baby is an event only while it is coming.
        if key and (key not in {"baby", "nachwuchs"} or scene.clause.predicate == "kommen"):
            return NamedEvent(
                _NOUNS[key], phrase.head, scene.owners(phrase) or _hosts(scene, phrase)
            )
    return None


def _hosts(scene: Scene, event: Phrase) -> list[Referent]:
    """Whose event it is where no owner is named: the subject's, or that of whoever came last."""
    clause = scene.clause
    if clause.predicate == "helfen":
        return [person for person in scene.bearers(("objekt",)) if not person.is_user]
    if event.preposition is None and event is not clause.subject:
        own = clause.predicate in {"haben", "feiern", "unterziehen"}
        if subjects := [subject for subject in scene.subjects if own or not subject.is_user]:
            return subjects
    if hosts := [r for phrase in clause.after("bei") for r in scene.who(phrase) if r.typ]:
        return hosts
    definite = event.determiner == "der" and event.preposition in {None, "aus", "mit", "für"}
    latest = scene.discourse.latest_person(clause.start) if definite else None
    return [latest] if latest and _is_the_topic(scene, latest) else []


def _is_the_topic(scene: Scene, person: Referent) -> bool:
    """The message has spoken of nobody else, the user included, and is not far along."""
    before = [r.referent for r in scene.discourse.history if 0 <= r.start < scene.clause.start]
    others = [r for r in before if r is not person and r.is_someone]
    of_oneself = wording(*scene.earlier, scene.clause).holds(("ich", "wir", "mir"))
    is_close = person.beziehung not in {None, "kennt"} or not before
    return is_close and not (others or of_oneself) and scene.clause.start < _OPENING


def read_event(scene: Scene, timing: Timing, stated: list[Assertion]) -> Happening | None:
    """`stated` are the clause's plain claims: "ab Juni wohnt sie in Kiel" is a move too."""
    clause = scene.clause
    if clause.modal not in {None, "müssen", "lassen", "sollen"} or (
        clause.modal == "sollen" and not timing.text
    ):
        return None
    found = (
        _from_verb(scene, timing) or _from_noun(scene, timing) or _from_state(scene, timing, stated)
    )
    if found is None or not (people := [p for p in found.people if _can_live(p)]):
        return None
    if found.art == "todesfall" and any(person.is_user for person in people):
        return None
    involves_user = any(p.is_user for p in (*people, *(c.objekt for c in found.claims if c.objekt)))
    if found.shared and (involves_user or _is_users_partner(people[0])):
        people = [scene.discourse.user]
        return replace(
            found,
            people=people,
            belege=timing.belege,
            claims=[_from_users_side(c, people[0]) for c in found.claims],
        )
    if found.shared:
        people = people[:1]
    return replace(found, people=people, zeitausdruck=timing.text, belege=timing.belege)


def _can_live(referent: Referent) -> bool:
    return referent.is_someone


def _is_users_partner(referent: Referent) -> bool:
    link = referent.mention().link or referent.stored_link
    return bool(link and link.anker.selbst and link.beziehung in {"hat_partner", "verheiratet_mit"})


def _from_users_side(claim: Assertion, user: Referent) -> Assertion:
    return claim if claim.subject is user else replace(claim, subject=user, objekt=claim.subject)


def _zeitlage(scene: Scene) -> Zeitlage:
    clause = scene.clause
    done = clause.passive and not any(word.lemma == "werden" for word in clause.words)
    return "berichtet" if done or clause.tense in {"past", "perfect"} else "angekuendigt"


def _from_verb(scene: Scene, timing: Timing) -> Happening | None:
    clause = scene.clause
    for kind in kinds_of(scene):
        people = scene.bearers(kind.who)
        zeitlage = "berichtet" if kind.done else _zeitlage(scene)
        claims = consequences(scene, kind, people)
        met = {
            "result": any(claim.objekt or claim.wert for claim in claims),
            "time": timing.text is not None,
            "passive": clause.passive or clause.modal == "lassen",
            "past": zeitlage == "berichtet",
        }
        if (
            not people
            or not met.get(kind.needs or "", True)
            or _is_about_a_thing(scene, kind, claims)
        ):
            continue
        happening = Happening(kind.art, _title(kind, claims), people, claims, zeitlage, timing.text)
        if not clause.negated or timing.contrasted:
            return happening
        off = zeitlage == "angekuendigt" and not scene.wording.holds(("nie", "niemals", "sondern"))
        return replace(happening, claims=[], abgesagt=True) if off else None
    return None


def _is_about_a_thing(scene: Scene, kind: EventKind, claims: list[Assertion]) -> bool:
    """One also parts with a car, and calls it a day."""
    others = (
        [*scene.complements, *scene.slot("von", "mit", "für")]
        if not kind.cue
        else scene.slot("mit", "für")
    )
    return kind.art == "trennung" and bool(others) and not any(claim.objekt for claim in claims)


def consequences(scene: Scene, kind: EventKind, people: list[Referent]) -> list[Assertion]:
    claims: list[Assertion] = []
    for row in (*kind.results, *kind.ends):
        beziehung, filler, *slot = row
        ending = row in kind.ends
        pair = RELATIONS[beziehung].symmetrisch and len(people) > 1
        for person in people[:1] if pair else people:
            found = [Assertion(person, beziehung, people[1])] if pair else []
            found = found or list(filled(scene, person, beziehung, filler, tuple(slot)))
            if ending and not found and not kind.results:
                found = [Assertion(person, beziehung)]
            modus: Modus = "ende" if ending else "aussage"
            claims += [replace(claim, modus=modus) for claim in found if not claim.denied][:1]
    return claims


def _title(kind: EventKind, claims: list[Assertion], noun: str | None = None) -> str:
    goal = next(
        (claim.target for claim in claims if claim.modus == "aussage" and claim.objekt), None
    )
    joiner = {"umzug": "nach", "hochzeit": "mit", "stellenwechsel": "zu"}.get(kind.art)
    specific = (
        noun if noun and kind.art == "operation" and len(noun) > len("Operation") - 3 else None
    )
    return f"{kind.titel} {joiner} {goal}" if goal and joiner else specific or kind.titel


def calls_off(clause: Clause) -> bool:
    """ "… fällt aus", "… findet nicht statt", "daraus wird nichts"."""
    words = wording(clause)
    if words.holds(("sondern",)):
        return False
    if clause.predicate in {"stattfinden", "werden", "klappen", "geben"}:
        return clause.negated or words.holds(("nichts",))
    return not clause.negated and (
        clause.predicate in _CALLED_OFF or words.has("memory.called_off")
    )


def _from_noun(scene: Scene, timing: Timing) -> Happening | None:
    clause = scene.clause
    if not (named := event_noun(scene)):
        return None
    kind, noun, people = named
    if calls_off(clause) and not timing.contrasted:
        return Happening(kind.art, kind.titel, people, [], "angekuendigt", abgesagt=True)
    if timing.text is None or clause.predicate not in {*_TAKES_PLACE, None}:
        return None
    if clause.negated and not timing.contrasted:
        return None
    moved = clause.predicate not in {
        "sein",
        "haben",
        "feiern",
        "stattfinden",
        "kommen",
        "unterziehen",
    }
    zeitlage = "angekuendigt" if moved else _zeitlage(scene)
    claims = [
        c
        for c in consequences(scene, kind, people)
        if c.objekt and c.beziehung != "verheiratet_mit"
    ]
    return Happening(kind.art, _title(kind, claims, noun), people, claims, zeitlage, timing.text)


def _from_state(scene: Scene, timing: Timing, stated: list[Assertion]) -> Happening | None:
    claims = [claim for claim in stated if claim.beziehung in _BEGUN_BY and not claim.denied]
    if not claims or not timing.ahead or scene.clause.negated:
        return None
    kind = _BEGUN_BY[claims[0].beziehung]
    people = list(dict.fromkeys(claim.subject for claim in claims))
    return Happening(kind.art, _title(kind, claims), people, claims, "angekuendigt", timing.text)
