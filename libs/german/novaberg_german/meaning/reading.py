"""One pass over a message's clauses, each read according to its stance."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from novaberg_contracts.derivation import Appointment, DerivationRequest, Question, StatedProperty
from novaberg_contracts.triples import Candidate, Mention
from novaberg_german.meaning.belief.certainty import is_weak
from novaberg_german.meaning.belief.doubt import Stance
from novaberg_german.meaning.belief.stance import asks_if_true, denies, memory_request
from novaberg_german.meaning.candidates import Bitte, Gist
from novaberg_german.meaning.cues import Wording, cue_list, wording
from novaberg_german.meaning.dialogue import requests
from novaberg_german.meaning.dialogue.recent import recent_target
from novaberg_german.meaning.inquiry import inquiries
from novaberg_german.meaning.inquiry.premises import assumed_homes
from novaberg_german.meaning.inquiry.questions import asked_by_noun, read_questions
from novaberg_german.meaning.reference.discourse import Discourse
from novaberg_german.meaning.reference.forwarding import claims_of_sender, sender_in
from novaberg_german.meaning.reference.referents import Referent
from novaberg_german.meaning.stating import asides, corrections
from novaberg_german.meaning.stating.events import read_event
from novaberg_german.meaning.stating.modus import Setting, with_modus
from novaberg_german.meaning.stating.naming import link_claims, offers_nickname
from novaberg_german.meaning.stating.nominals import nominal_claims
from novaberg_german.meaning.stating.sameness import is_only_one, same_person
from novaberg_german.meaning.stating.scene import Assertion, Scene
from novaberg_german.meaning.stating.statements import claims_of
from novaberg_german.meaning.stating.timing import Times
from novaberg_german.syntax.clauses import Clause
from novaberg_german.syntax.lexicon import POSSESSIVES

_NOT_SPOKEN = ("unreal", "forwarded")


@dataclass
class Harvest:
    findings: list[Gist] = field(default_factory=list)
    amendments: list[Candidate] = field(default_factory=list)
    fragen: list[Question] = field(default_factory=list)
    unanswered: list[Clause] = field(default_factory=list)
    properties: list[tuple[Referent, StatedProperty]] = field(default_factory=list)
    termin: Appointment | None = None
    dieselben: list[Mention] = field(default_factory=list)
    nur_einer: bool = False
    umbinden: Mention | None = None


class Reader:
    def __init__(
        self, request: DerivationRequest, clauses: list[Clause], stances: list[Stance]
    ) -> None:
        self._request, self._clauses, self._stances = request, clauses, stances
        self.spoken = [
            c for c, stance in zip(clauses, stances, strict=True) if stance not in _NOT_SPOKEN
        ]
        self._sender: Referent | None = None
        self._sentences: dict[int, list[Clause]] = defaultdict(list)
        for clause in self.spoken:
            self._sentences[clause.sentence].append(clause)
        self.times = Times(request.text, clauses)
        self.discourse = Discourse(
            request, clauses, romantic=wording(*self.spoken).has("memory.romance")
        )
        self._children: dict[int | None, int] = {
            c.parent: i for i, c in reversed(list(enumerate(clauses)))
        }
        self._reading = Harvest()

    def read(self) -> Harvest:
        for index, stance in enumerate(self._stances):
            if stance == "unreal":
                continue
            scene = self._scene(index)
            if stance == "forwarded":
                self._forward(index, scene)
                continue
            self.discourse.introduce(scene.clause)
            self._sender = sender_in(scene)
            parent = scene.clause.parent
            if stance == "unsure" and parent is not None and self._clauses[parent].question:
                self._reading.fragen += assumed_homes(scene)
            if same := same_person(scene):
                self._reading.dieselben = self._reading.dieselben or same
                self._reading.nur_einer |= stance == "asserted" and is_only_one(scene)
            elif stance == "asked":
                self._ask(index, scene)
            elif stance == "ordered":
                self._order(index, scene)
            elif stance == "forget":
                self._forget(scene)
            else:
                self._state(index, scene, stance)
        return self._reading

    def _scene(self, index: int) -> Scene:
        earlier = tuple(self._clauses[max(index - 2, 0) : index])
        return Scene(self._clauses[index], self.discourse, self._request.text, earlier)

    def _forward(self, index: int, scene: Scene) -> None:
        if self._sender and not self.times.of(index).ahead:
            claims = claims_of_sender(scene, self._sender)
            self._reading.findings.append(Gist(scene.clause, claims))

    def _around(self, clause: Clause) -> Wording:
        """In a long message, a "Quatsch" or an eye roll is not about all of it."""
        return wording(*(c for step in (-1, 0, 1) for c in self._sentences[clause.sentence + step]))

    def _state(self, index: int, scene: Scene, stance: Stance) -> None:
        bitte: Bitte | None = "merken" if stance == "remember" else None
        links = _presupposed(scene, sure=stance != "unsure")
        self._reading.findings.append(Gist(scene.clause, links, bitte=bitte))
        if stance == "unsure" or self._amend(scene):
            return
        stated, timing = claims_of(scene), self.times.of(index)
        if happening := read_event(scene, timing, stated):
            self._reading.findings.append(Gist(scene.clause, happening.claims, happening, bitte))
            return
        setting = self._setting(scene)
        claims = [] if timing.ahead else list(with_modus(stated, scene, setting))
        claims = [claim for claim in claims if not (claim.is_miscast or is_weak(claim, scene))]
        claims += [] if timing.ahead or stated else nominal_claims(scene)
        times = self.times.within(scene.clause)
        if setting.message.has("memory.correction") and any(c.modus == "korrektur" for c in claims):
            bitte = "korrigieren"
        self._reading.findings.append(Gist(scene.clause, claims, bitte=bitte))
        if not stated:
            self._reading.properties += asides.properties(scene)
            self._reading.termin = self._reading.termin or asides.appointment(scene, times)

    def _setting(self, scene: Scene) -> Setting:
        clause = scene.clause
        refuted = (
            clause.connector == "dass"
            and clause.parent is not None
            and denies(self._clauses[clause.parent])
        )
        return Setting(
            self._around(clause), self._request.tripel, negated=clause.negated != refuted
        )

    def _amend(self, scene: Scene) -> bool:
        """Whether the clause puts right something that was said or understood before."""
        if (
            self._request.frage
            and self._request.frage.art == "bestimmung"
            and scene.clause.predicate is None
        ):
            return False
        other = next(
            (r for p in scene.complements for r in scene.who(p) if r.andere and r.name), None
        )
        if other and (scene.clause.predicate == "meinen" or scene.clause.predicate is None):
            self._reading.umbinden = other.mention()
            return True
        replaced = {t.statt for c in self._reading.amendments for t in c.tripel if t.statt}
        recent = [t for t in self._request.tripel if recent_target(t) not in replaced]
        triples = corrections.amendments(scene, self._around(scene.clause), recent)
        self._reading.amendments += corrections.as_candidates(
            triples, scene.clause.text, "korrigieren"
        )
        return bool(triples)

    def _forget(self, scene: Scene) -> None:
        asked = read_questions(scene) if scene.clause.interrogative else []
        claims = [Assertion(r, q.beziehung) for q in asked for r in scene.subjects if q.beziehung]
        claims = claims or claims_of(scene)
        if not claims and scene.clause.predicate in cue_list("requests.recalling"):
            self._forget_topic(scene)
            return
        claims = claims or list(requests.feature_claims(scene))
        if scene.clause.negated:
            claims = [
                replace(c, beziehung="mag_nicht") if c.beziehung == "mag" else c for c in claims
            ]
        forgotten = [
            replace(claim, modus="vergessen", denied=False, statt=None) for claim in claims
        ]
        self._reading.findings.append(Gist(scene.clause, forgotten, bitte="vergessen"))

    def _forget_topic(self, scene: Scene) -> None:
        self._reading.amendments += requests.forgotten(scene, self._request.tripel)

    def _order(self, index: int, scene: Scene) -> None:
        if memory_request(scene.clause) == "forget":
            self._forget_topic(scene)
        elif offers_nickname(scene):
            self._state(index, scene, "asserted")
        elif not memory_request(scene.clause):
            asked = inquiries.about_someone(scene)
            if not asked and scene.clause.predicate in cue_list("requests.asking"):
                asked = asked_by_noun(scene)
            self._reading.fragen += asked
            if not asked and not self._passes_on(index):
                self._reading.unanswered.append(scene.clause)

    def _names_a_thing(self, clause: Clause, question: Question) -> bool:
        """ "Wie heißt die Firma, bei der Mira arbeitet?"."""
        parent = self._clauses[clause.parent or 0]
        return question.art == "wert" and parent.predicate == "heißen"

    def _passes_on(self, index: int) -> bool:
        """ "Sag mal, …" and "Weißt du, …" only introduce the clause that follows."""
        later = index + 1 < len(self._clauses) and self._stances[index + 1] == "asked"
        return later or index in self._children

    def _ask(self, index: int, scene: Scene) -> None:
        clause, request = scene.clause, self._request
        if clause.parent is not None and self._clauses[clause.parent].interrogative == "woher":
            return
        checks = clause.parent is not None and asks_if_true(self._clauses[clause.parent])
        if clause.connector in {"dass", "relativ"} and not checks:
            self._reading.fragen += [
                q
                for q in read_questions(scene)
                if q.art == "rueckwaerts" or self._names_a_thing(clause, q)
            ]
            return
        child = self._children.get(index)
        content = self._scene(child) if child is not None else None
        last = (
            self._reading.fragen[-1] if self._reading.fragen else next(iter(request.fragen), None)
        )
        elliptic = clause.predicate is None or scene.wording.has("questions.what_about")
        asked = (
            (inquiries.follow_up(scene, last) if elliptic else [])
            or inquiries.about_the_source(scene, content, request)
            or inquiries.about_someone(scene)
            or inquiries.about_the_past(scene, self.times.within(clause))
            or (assumed_homes(scene) if clause.interrogative else [])
            or read_questions(scene)
        )
        if content and content.clause.connector == "bevor":
            asked = [question.model_copy(update={"zeit": "frueher"}) for question in asked]
        self._reading.fragen += asked
        if not asked and not self._passes_on(index):
            self._reading.unanswered.append(clause)


def _presupposed(scene: Scene, *, sure: bool) -> list[Assertion]:
    """The links that a clause takes for granted: "meine Schwester Mira", whatever follows."""
    clause = scene.clause
    sure = sure and clause.modal is None and not clause.negated and clause.tense == "present"
    claims: list[Assertion] = []
    phrases = [m for p in clause.phrases for m in p.members]
    for phrase in (*phrases, *(p.owner for p in phrases if p.owner)):
        referent = scene.discourse.one(phrase, clause)
        definite = (
            phrase.determiner in {*POSSESSIVES, "der"}
            or phrase.owner is not None
            or phrase is clause.subject
        )
        named = (
            referent and (referent.name or referent.members) and phrase.name and not phrase.negated
        )
        if referent and named and (definite or (sure and clause.predicate != "nennen")):
            claims += link_claims(referent)
    return claims
