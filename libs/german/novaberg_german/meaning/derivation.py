"""The embedded derivation of one message."""

from collections.abc import Iterator

from novaberg_contracts.derivation import (
    Derivation,
    DerivationRequest,
    DerivedObject,
    ObjectClass,
    Question,
)
from novaberg_contracts.triples import Candidate, Mention
from novaberg_german.meaning.belief.framing import foreign_from, role_play
from novaberg_german.meaning.belief.marks import believed
from novaberg_german.meaning.belief.stance import stances
from novaberg_german.meaning.candidates import candidates
from novaberg_german.meaning.dialogue.acts import read_acts
from novaberg_german.meaning.dialogue.afterthoughts import afterthoughts, forgets_last
from novaberg_german.meaning.dialogue.answers import read_answer
from novaberg_german.meaning.dialogue.continuations import continued
from novaberg_german.meaning.dialogue.retelling import retold
from novaberg_german.meaning.reading import Harvest, Reader
from novaberg_german.meaning.reference.pronouns import is_sure
from novaberg_german.meaning.reference.referents import Referent, label
from novaberg_german.segments import tag
from novaberg_german.syntax import read_clauses
from novaberg_german.syntax.clauses import Clause

_CLASSES: dict[str | None, ObjectClass] = {
    "ort": "ort",
    "organisation": "objekt",
    "objekt": "objekt",
}
_MOST_OBJECTS = 12


def derive(request: DerivationRequest) -> Derivation:
    """Read a message. Blocking: call it in a worker thread. It leaves `routes` empty."""
    derivation, clauses = _derive(request)
    if not request.exchanges or not (before := request.exchanges[-1].text):
        return derivation

    def read(text: str) -> Derivation:
        return _derive(request.model_copy(update={"text": text, "frage": None, "tripel": ()}))[0]

    derivation = afterthoughts(derivation, clauses, request.text, lambda: read(before))
    addresses = request.character.lower() in request.text.lower() or derivation.akte
    if derivation.kandidaten or derivation.fragen or derivation.antwort or addresses:
        return derivation
    return derivation.model_copy(
        update={"kandidaten": continued(clauses, request.text, before, read)}
    )


def _derive(request: DerivationRequest) -> tuple[Derivation, list[Clause]]:
    names = [request.character, *(known.name for known in request.namen)]
    names += [objekt.name for objekt in request.objekte if objekt.name]
    segments = tag(request.text)
    clauses = read_clauses(request.text, names, request.character, segments)
    playing, rollenspiel = role_play(clauses, request.text, running=request.rollenspiel)
    foreign = foreign_from(clauses, request.text)
    found = stances(clauses, believed(segments, request.text), playing, foreign)
    reader = Reader(request, clauses, found)
    reading = reader.read()
    kandidaten = _without_repeats([*reading.amendments, *candidates(reading.findings)])
    antwort = None
    if request.frage is not None:
        times = [time for clause in clauses for time in reader.times.within(clause)]
        only_names = all(clause.predicate in {None, "meinen"} for clause in clauses)
        says_more = bool(reading.fragen or kandidaten) and not only_names
        antwort = read_answer(request.frage, clauses, request.text, times, says_more=says_more)
    if reading.dieselben or (antwort and antwort.art in {"wahl", "keine"}):
        kandidaten, reading.fragen = (), []
    objekte = tuple(_objects(reader, reading, kandidaten))[:_MOST_OBJECTS]
    derivation = Derivation(
        thema=_topic(objekte, kandidaten, reading.fragen),
        objekte=objekte,
        kandidaten=kandidaten,
        fragen=tuple(dict.fromkeys(reading.fragen)),
        antwort=antwort,
        akte=read_acts(
            reader.spoken,
            [] if antwort or reading.dieselben else reading.unanswered,
            states=bool(kandidaten),
        ),
        termin=reading.termin,
        dieselben=tuple(reading.dieselben),
        nur_einer=reading.nur_einer,
        umbinden=reading.umbinden,
        vergiss_das=not kandidaten and forgets_last(reader.spoken),
        nacherzaehlt=None if rollenspiel else retold(request.text, clauses[:foreign], segments),
        rollenspiel=rollenspiel,
    )
    return derivation, [
        c for c, plays in zip(clauses[:foreign], playing, strict=False) if not plays
    ]


def _without_repeats(found: list[Candidate]) -> tuple[Candidate, ...]:
    """ "Das mit Bosch stimmt nicht, da war ich nie" strikes the fact once."""
    unique: dict[object, Candidate] = {}
    for candidate in found:
        unique.setdefault((candidate.aussage, tuple(t.modus for t in candidate.tripel)), candidate)
    return tuple(unique.values())


def _objects(
    reader: Reader, reading: Harvest, found: tuple[Candidate, ...]
) -> Iterator[DerivedObject]:
    """Everyone mentioned, in order. Acute is who is asked about, or of whom something is stated."""
    acute = [c.subjekt for c in found] + [q.subjekt for q in reading.fragen if q.subjekt]
    acute += [t.objekt for c in found for t in c.tripel if t.objekt and t.objekt.link]
    history = (r for r in reader.discourse.history if r.start >= 0)
    mentioned = [r.referent for r in history if r.referent.typ or (not r.thing and is_sure(r))]
    mentions = [m for referent in mentioned if referent.identifiable for m in _mentions(referent)]
    stated = [(referent.mention(), value) for referent, value in reading.properties]
    for mention in dict.fromkeys([*mentions, *acute, *(owner for owner, _ in stated)]):
        own = tuple(value for owner, value in stated if owner == mention)
        klasse = _CLASSES.get(mention.typ, "person")
        yield DerivedObject(
            mention=mention, klasse=klasse, akut=mention in acute or bool(own), eigenschaften=own
        )


def _mentions(referent: Referent) -> list[Mention]:
    return [one.mention() for one in referent.individuals() or [referent]]


def _topic(
    objekte: tuple[DerivedObject, ...], found: tuple[Candidate, ...], fragen: list[Question]
) -> str:
    events = [candidate.aussage for candidate in found if candidate.ereignis]
    people = [label(o.mention) for o in objekte if o.akut and not o.mention.selbst]
    keywords = [question.stichwort for question in fragen if question.stichwort]
    return next(iter([*events, *people, *keywords]), "")
