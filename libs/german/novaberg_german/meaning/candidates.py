"""Turns claims and events into the candidates that the Sachlage scores."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from novaberg_contracts.relations import RELATIONS
from novaberg_contracts.triples import Candidate, EventReading, Mention, Triple
from novaberg_german.meaning.reference.proper_names import is_public
from novaberg_german.meaning.reference.referents import Referent, label
from novaberg_german.meaning.stating.events import Happening
from novaberg_german.meaning.stating.scene import Assertion
from novaberg_german.syntax.clauses import Clause

Bitte = Literal["merken", "korrigieren", "vergessen"]
Closeness = Literal["selbst", "nah", "bekannt", "fremd", "sache"]

_ACQUAINTED = frozenset({"hat_kollege", "kennt"})
_INCIDENTAL = frozenset({"mag", "mag_nicht", "hat_hobby", "besitzt", "ist_ein", "hat_merkmal"})
_OF_PEOPLE = frozenset({"wohnt_in", "geboren_in", "mitglied_in"})
_TITLES = ("Frau ", "Herr ", "Herrn ", "Dr")


@dataclass
class Gist:
    """What one clause says. It becomes candidates once the whole message has named everyone."""

    clause: Clause
    claims: list[Assertion] = field(default_factory=list)
    happening: Happening | None = None
    bitte: Bitte | None = None


def candidates(findings: Iterable[Gist]) -> Iterator[Candidate]:
    seen: set[Triple] = set()
    for finding in _one_per_event(findings):
        if finding.happening:
            yield from _event_candidates(finding, finding.happening)
            continue
        for subject, claims in _by_individual([c for c in finding.claims if not c.is_outdone]):
            fresh = {t: c for c in claims for t in _triples(subject, c) if t not in seen}
            seen.update(fresh)
            if fresh:
                yield _candidate(finding, subject, list(fresh), _involved(subject, fresh.values()))


def _one_per_event(findings: Iterable[Gist]) -> list[Gist]:
    """ "Sie wechselt den Job und fängt im Mai bei Bayer an" tells of one event in two clauses."""
    merged: list[Gist] = []
    told: dict[object, Gist] = {}
    for finding in findings:
        new = finding.happening
        first = told.setdefault((new.art, new.abgesagt, *new.people), finding) if new else finding
        if first is finding or not (new and (old := first.happening)):
            merged.append(finding)
            continue
        fuller = new if new.claims and not old.claims else old
        belege = (*old.belege, *new.belege, finding.clause.text)
        first.happening = replace(
            fuller, zeitausdruck=new.zeitausdruck or old.zeitausdruck, belege=belege
        )
        first.claims = [*first.claims, *finding.claims]
    return merged


def _by_individual(claims: list[Assertion]) -> Iterator[tuple[Referent, list[Assertion]]]:
    for subject in dict.fromkeys(claim.subject for claim in claims):
        for individual in subject.individuals():
            yield individual, [claim for claim in claims if claim.subject is subject]


def _triples(subject: Referent, claim: Assertion) -> Iterator[Triple]:
    allowed = RELATIONS[claim.beziehung].subjekte
    typ = claim.typ or subject.typ
    if typ is None:
        guess = subject.likely_type
        personal = claim.beziehung in _OF_PEOPLE or allowed == ("person",)
        typ = "person" if personal else guess if guess in (allowed or ()) else None
    objekte = claim.objekt.individuals() if claim.objekt else [None]
    for objekt in objekte:
        yield Triple(
            subjekt=subject.mention(),
            typ=typ or "sonstiges",
            beziehung=claim.beziehung,
            objekt=objekt.mention() if objekt else None,
            wert=claim.wert,
            rolle=claim.rolle,
            modus=claim.modus,
            statt=claim.statt,
            verneint=claim.denied,
        )


def _involved(subject: Referent, claims: Iterable[Assertion]) -> list[Referent]:
    referents = [subject, *(claim.objekt for claim in claims if claim.objekt)]
    anchors = [referent.anchor for referent in referents if referent.anchor]
    return list(dict.fromkeys([*referents, *anchors, *(a.anchor for a in anchors if a.anchor)]))


def _candidate(
    finding: Gist, subject: Referent, triples: list[Triple], involved: list[Referent]
) -> Candidate:
    clauses = [finding.clause, *(clause for referent in involved for clause in referent.clauses)]
    mention = triples[0].subjekt if triples else subject.mention()
    linked = mention.model_copy(update={"link": mention.link or subject.stored_link})
    return Candidate(
        aussage="; ".join(map(spell_out, triples)),
        belege=tuple(dict.fromkeys(clause.text for clause in clauses)),
        subjekt=mention,
        andere=tuple(dict.fromkeys(t.objekt for t in triples if t.objekt)),
        sprecher="mensch",
        naehe=closeness(linked, triples[0].typ if triples else None),
        gewicht="beilaeufig" if {t.beziehung for t in triples} <= _INCIDENTAL else "grundlegend",
        bitte=finding.bitte,
        tripel=tuple(triples),
    )


def _event_candidates(finding: Gist, happening: Happening) -> Iterator[Candidate]:
    for whole in happening.people:
        for person in whole.individuals()[: 1 if happening.shared else None]:
            claims = [claim for claim in finding.claims if claim.subject is whole]
            triples = [triple for claim in claims for triple in _triples(person, claim)]
            stated = _candidate(finding, person, triples, _involved(person, claims))
            ahead = happening.zeitlage == "angekuendigt"
            # What the user has been through is no appointment, and is entered nowhere.
            if person.is_user and not ahead:
                yield from [stated] if triples else []
                continue
            event = EventReading(
                person=stated.subjekt,
                art=happening.art,
                titel=happening.titel,
                zeitausdruck=happening.zeitausdruck,
                zeitlage=happening.zeitlage,
                abgesagt=happening.abgesagt,
            )
            told = filter(None, (f"{person.label()}: {happening.titel}", happening.zeitausdruck))
            update = {
                "aussage": " ".join(told),
                "belege": tuple(dict.fromkeys((*stated.belege, *happening.belege))),
                "ereignis": event,
                "zeitausdruck": happening.zeitausdruck,
                "kuenftig": ahead and not happening.abgesagt,
                "gewicht": "einschneidend",
            }
            yield stated.model_copy(update=update)


def spell_out(triple: Triple) -> str:
    target = label(triple.objekt) if triple.objekt else triple.wert
    return " ".join(filter(None, (label(triple.subjekt), triple.beziehung, target)))


def closeness(mention: Mention, typ: str | None = None) -> Closeness:
    if mention.selbst:
        return "selbst"
    if (typ or mention.typ) in {"ort", "organisation", "objekt"}:
        return "sache"
    if link := mention.link:
        near = closeness(link.anker) in {"selbst", "nah"}
        if link.beziehung in _ACQUAINTED or (
            link.beziehung == "hat_freund" and not link.anker.selbst
        ):
            return "bekannt" if link.anker.selbst else "fremd"
        return "nah" if near else closeness(link.anker)
    name = mention.name or ""
    in_full = " " in name and not name.startswith(_TITLES)
    return "fremd" if in_full or (mention.typ != "tier" and is_public(name)) else "bekannt"
