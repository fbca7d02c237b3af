"""Adds to a derivation the births and deaths that its message tells, and its questions on them."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from novaberg_contracts.derivation import (
    BirthQuestion,
    Derivation,
    DerivationRequest,
    DerivedObject,
)
from novaberg_contracts.segments import ORDERING, TELLING, TaggedSegment, is_private
from novaberg_contracts.triples import Candidate, EventReading, Mention, Triple
from novaberg_german.meaning.candidates import closeness
from novaberg_german.meaning.lifetimes.ages import is_age
from novaberg_german.meaning.lifetimes.births import births
from novaberg_german.meaning.lifetimes.deaths import day_of_death, deceased, living
from novaberg_german.meaning.lifetimes.references import References
from novaberg_german.meaning.lifetimes.words import CLASSES, has, words_in
from novaberg_german.meaning.reference.referents import label
from novaberg_german.text.names import fold

_SURE = 0.6
"""In the act."""


def with_lifetimes(derivation: Derivation, request: DerivationRequest) -> Derivation:
    text, segments = request.text, derivation.segments
    if is_private(segments) or not any(_is_relevant(segment, text) for segment in segments):
        return derivation
    people = References(request, derivation)
    now = request.at.astimezone(ZoneInfo(request.zone))
    asked = tuple(q for segment in segments if (q := _question(segment, text, people)))
    derivation = derivation.model_copy(update={"geburtsfragen": derivation.geburtsfragen or asked})
    for segment in segments:
        is_told = segment.act in TELLING and segment.is_asserted and not derivation.rollenspiel
        is_marked = "birthday" in segment.marks and _speaks_of_a_birth(text)
        if is_told and (is_marked or _gives_a_birth_date(segment, text)):
            derivation = _with_births(derivation, segment, text, people, now)
        if is_told and segment.confidence >= _SURE:
            derivation = _with_death(derivation, segment, text, people, now)
    return derivation


def _speaks_of_a_birth(text: str) -> bool:
    """The tagger may mark any person with a date, and an entry must not rest on that alone."""
    words = words_in(text)
    return has(words, "birthday", "born", "year") or (
        has(words, "turns") and any(is_age(words, place) for place in range(len(words)))
    )


def _gives_a_birth_date(segment: TaggedSegment, text: str) -> bool:
    """ "Am 2. Mai 1950 geboren" needs no mark."""
    times = (span for span in segment.spans if span.kind == "time")
    return any(has(words_in(text, span.end, segment.end)[:1], "born") for span in times)


def _is_relevant(segment: TaggedSegment, text: str) -> bool:
    said = segment.words(text)
    return (
        segment.act in ("age", "birthdays")
        or not {"birthday", "death"}.isdisjoint(segment.marks)
        or has(words_in(said), "birthday", "born", "died")
        or any(fold(phrase) in fold(said) for phrase in CLASSES["alive"])
    )


def _question(segment: TaggedSegment, text: str, people: References) -> BirthQuestion | None:
    words = words_in(text, segment.start, segment.end)
    found = [r for r in people.within(segment) if r.is_subject or r.is_owner]
    found = found or people.within(segment)
    # "Weißt du noch, ich frag mich, wie alt Ida ist" is about Ida.
    found = [r for r in found if not (r.mention and r.mention.selbst)] or found
    personen = tuple(dict.fromkeys(r.mention for r in found if r.mention))
    question = BirthQuestion(
        art="wer",
        text=segment.words(text),
        zeitausdruck=next(iter(segment.spanned("time", text)), None),
    )
    if segment.act == "birthdays" and not any(not person.selbst for person in personen):
        return question.model_copy(update={"zurueck": has(words, "past")})
    if not personen or not all(r.mention for r in found):
        return None
    if segment.act == "age":
        art = "wird" if has(words, "becomes") else "alter"
        return question.model_copy(update={"art": art, "personen": personen})
    own = [w for w in words if not any(r.start <= w.start < r.end for r in found)]
    plain = ("birthday", "born", "between", "their_verbs", "asking")
    is_plain = all(w.is_function_word or w.is_comma or w.among(*plain) for w in own)
    is_dating = has(words, "when") and has(words, "birthday", "born") and not has(words, "party")
    if segment.act in ("when", "ask", "birthdays") and is_dating and is_plain:
        return question.model_copy(update={"art": "wann", "personen": personen})
    return None


def _with_births(
    derivation: Derivation, segment: TaggedSegment, text: str, people: References, now: datetime
) -> Derivation:
    found = [
        _candidate(person, segment, text, derivation.segments).model_copy(
            update={"aussage": f"{label(person)}: Geburtstag", "geburtstag": born}
        )
        for person, born in births(segment, text, people.within(segment), now)
    ]
    if not found:
        return derivation
    said = segment.words(text)
    is_ordered = any(each.act in ORDERING for each in derivation.segments)
    termin = derivation.termin
    return _with_people(derivation, found).model_copy(
        update={
            "kandidaten": (*_without_old_births(derivation.kandidaten, said, found, now), *found),
            "routes": tuple(r for r in derivation.routes if is_ordered or r.agent != "timeline"),
            "termin": None if termin and termin.zeitausdruck in said else termin,
        }
    )


def _without_old_births(
    kandidaten: Sequence[Candidate], said: str, found: Sequence[Candidate], now: datetime
) -> Iterator[Candidate]:
    """The grammar takes a birthday for a trait, and a birth of long ago for news."""
    years = [c.geburtstag.jahr for c in found if c.geburtstag]
    for candidate in kandidaten:
        is_birth = candidate.ereignis is not None and candidate.ereignis.art == "geburt"
        is_trait = not candidate.ereignis and all(
            triple.beziehung == "hat_merkmal" for triple in candidate.tripel
        )
        is_same = any(beleg in said or said in beleg for beleg in candidate.belege[:1])
        is_old = is_birth and now.year not in years and not candidate.tripel
        if candidate.geburtstag or not (is_same and (is_trait or is_old)):
            yield candidate


def _with_death(
    derivation: Derivation, segment: TaggedSegment, text: str, people: References, now: datetime
) -> Derivation:
    found = people.within(segment)
    if person := living(segment, text, found):
        denial = _death(person, None).model_copy(update={"modus": "korrektur", "verneint": True})
        update = {"tripel": (denial,), "bitte": "korrigieren"}
        new = _candidate(person, segment, text, derivation.segments).model_copy(update=update)
        return derivation.model_copy(update={"kandidaten": (*derivation.kandidaten, new)})
    person = deceased(segment, text, found)
    if len({r.mention for r in found if not (r.mention and r.mention.selbst)}) > 1:
        derivation = _without_other_deaths(derivation, segment.words(text), person)
    person = person if "death" in segment.marks else None
    if person is None:
        return derivation
    is_dated = not has(words_in(segment.words(text)), "burial")
    expression = next(iter(segment.spanned("time", text)), None) if is_dated else None
    event = EventReading(
        person=person,
        art="todesfall",
        titel="Todesfall",
        zeitausdruck=expression,
        zeitlage="berichtet",
    )
    new = _candidate(person, segment, text, derivation.segments).model_copy(
        update={
            "aussage": f"{label(person)}: Todesfall",
            "ereignis": event,
            "zeitausdruck": expression,
            "gewicht": "einschneidend",
        }
    )
    kandidaten = list(derivation.kandidaten)
    parsed = next((c for c in kandidaten if _is_death_of(c, person)), None)
    if parsed:
        kandidaten.remove(parsed)
        new, expression = parsed, parsed.zeitausdruck or expression
    triple = _death(new.subjekt, day_of_death(expression, now))
    new = new.model_copy(update={"tripel": (*new.tripel, triple)})
    return _with_people(derivation, [new]).model_copy(update={"kandidaten": (*kandidaten, new)})


def _without_other_deaths(derivation: Derivation, said: str, person: Mention | None) -> Derivation:
    """Among several people the grammar may take the wrong one, which no mistake outdoes."""

    def is_doubtful(candidate: Candidate) -> bool:
        is_death = candidate.ereignis is not None and candidate.ereignis.art == "todesfall"
        is_here = any(beleg in said or said in beleg for beleg in candidate.belege)
        return is_death and is_here and not (person and _is_death_of(candidate, person))

    kept = tuple(candidate for candidate in derivation.kandidaten if not is_doubtful(candidate))
    return derivation.model_copy(update={"kandidaten": kept})


def _is_death_of(candidate: Candidate, person: Mention) -> bool:
    event = candidate.ereignis
    if event is None or event.art != "todesfall":
        return False
    return event.person == person or fold(label(event.person)) == fold(label(person))


def _death(person: Mention, day: str | None) -> Triple:
    return Triple(subjekt=person, typ=person.typ or "sonstiges", beziehung="gestorben", wert=day)


def _candidate(
    person: Mention, segment: TaggedSegment, text: str, segments: Sequence[TaggedSegment]
) -> Candidate:
    """Where a pronoun stands for the person, the sentence that names them is evidence too."""
    called = fold(person.name or (person.link.wort if person.link else ""))
    earlier = [each.words(text) for each in segments if each.start <= segment.start]
    naming = [said for said in earlier if called in fold(said)][-1:]
    return Candidate(
        aussage=segment.words(text),
        belege=tuple(dict.fromkeys((segment.words(text), *naming))),
        subjekt=person,
        sprecher="mensch",
        naehe=closeness(person),
        gewicht="grundlegend",
    )


def _with_people(derivation: Derivation, kandidaten: Sequence[Candidate]) -> Derivation:
    known = {objekt.mention for objekt in derivation.objekte}
    new = (
        DerivedObject(mention=c.subjekt, akut=True) for c in kandidaten if c.subjekt not in known
    )
    return derivation.model_copy(update={"objekte": (*derivation.objekte, *new)})
