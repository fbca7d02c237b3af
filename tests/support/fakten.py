"""Builds orders for `fakten`, and carries them out on a graph in memory."""

from datetime import datetime, timedelta
from itertools import count
from uuid import uuid4, uuid5
from zoneinfo import ZoneInfo

from novaberg_contracts import fakten
from novaberg_contracts.forgetting import Forgotten, Part
from novaberg_contracts.relations import RELATIONS
from novaberg_contracts.timeline import Entry, EventResult, When
from novaberg_contracts.triples import Candidate, Link, Mention, Triple
from novaberg_fakten.domain.changing.forgetting import apply_forgotten
from novaberg_fakten.domain.changing.outcome import usable
from novaberg_fakten.domain.claims import chain
from novaberg_fakten.domain.draft import Draft, Moment
from novaberg_fakten.domain.graph import Graph
from novaberg_fakten.domain.tuning import Tuning
from novaberg_fakten.domain.views import queries
from novaberg_fakten.domain.views.mappe import mappe
from novaberg_fakten.domain.views.reader import Reader
from novaberg_fakten.procedure import Procedure

BERLIN = ZoneInfo("Europe/Berlin")
ICH, NOVA = Mention(selbst="user"), Mention(selbst="character")


def day(month, number=1, year=2027):
    return datetime(year, month, number, tzinfo=BERLIN)


def who(someone):
    return Mention(name=someone) if isinstance(someone, str) else someone


def linked(wort, beziehung, name=None, of=ICH, **fields):
    return Mention(name=name, link=Link(anker=who(of), beziehung=beziehung, wort=wort), **fields)


def sister(name=None, **fields):
    return linked("Schwester", "hat_schwester", name, **fields)


def triple(subjekt, beziehung, target=None, typ="person", **fields):
    is_entity = beziehung in RELATIONS and RELATIONS[beziehung].objekt
    where = {"objekt": who(target)} if is_entity else {"wert": target}
    return Triple(subjekt=who(subjekt), typ=typ, beziehung=beziehung, **{**where, **fields})


def candidate(*triples, beleg=None, **fields):
    """Unless a `beleg` is given, the evidence holds every name and value."""
    names = [m.name for t in triples for m in chain(t.subjekt) + chain(t.objekt)]
    beleg = beleg or " ".join(filter(None, ["gesagt:", *names, *(t.wert for t in triples)]))
    defaults = {"sprecher": "mensch", "subjekt": triples[0].subjekt if triples else ICH}
    return Candidate(aussage=beleg, belege=(beleg,), tripel=triples, **{**defaults, **fields})


def order(*kandidaten, anlass="passiv", **fields):
    return fakten.FactsOrdered(anlass=anlass, kandidaten=kandidaten, **fields)


def entry(start, praezision="month", art="umzug", **fields):
    zeit = When(start=start, praezision=praezision, zone=BERLIN.key)
    return Entry(**{"id": uuid4(), **fields}, typ="ereignis", titel="Ereignis", art=art, zeit=zeit)


def entered(entry, ausgang="angelegt", zeitlage="angekuendigt"):
    return (EventResult(kandidat=0, ausgang=ausgang, entry=entry, zeitlage=zeitlage),)


class Memory:
    """One pair. Each order is a turn, a minute after the one before."""

    def __init__(self):
        self.graph, self.now, self.turn = Graph(uuid4().hex), day(3, 10), 0
        self.changes, self.errors = [], []
        self._ids = count()

    async def write(self, change):
        self.changes.append(change)
        return True

    def loud(self, what, **details):
        self.errors.append(details)

    async def run(self, order):
        self.turn, self.now = self.turn + 1, self.now + timedelta(minutes=1)
        ids = lambda: uuid5(self.graph.user, str(next(self._ids)))  # noqa: E731
        procedure = Procedure(order, self.graph, Moment(self.turn, self.now, ids, Tuning()), self)
        places = usable(order)
        await procedure.run([(i, t) for i in places for t in order.kandidaten[i].tripel], places)
        self.graph = procedure.graph
        return procedure

    def forget(self, *turns, **fields):
        """Forget these turns whole, with the facts and names that only they gave."""
        self.turn += 1
        graph = self.graph
        drawn = [f.id for f in graph.facts.values() if set(f.turns) <= set(turns)]
        forgotten = Forgotten(
            messages=[Part(turn=turn) for turn in turns],
            drawn=[each for each in drawn if graph.facts[each].beziehung != "typ"],
            nameless=[e.id for e in graph.entities.values() if e.turn in turns and not e.selbst],
        )
        draft = Draft(graph, Moment(self.turn, self.now, uuid4, Tuning()))
        apply_forgotten(draft, forgotten.model_copy(update=fields))
        if change := draft.conclude(fakten.GraphChanged):
            self.changes.append(change)
        self.graph = draft.graph

    async def say(self, *parts, beleg=None, sprecher="mensch", anlass="passiv", **fields):
        """State one triple, and return its result."""
        kandidat = candidate(triple(*parts, **fields), beleg=beleg, sprecher=sprecher)
        return (await self.run(order(kandidat, anlass=anlass))).results[0]

    async def announce(self, *parts, entry, zeitlage="angekuendigt", ausgang="angelegt", **fields):
        kandidat = candidate(triple(*parts, **fields), kuenftig=zeitlage == "angekuendigt")
        ereignisse = entered(entry, ausgang, zeitlage)
        return (await self.run(order(kandidat, ereignisse=ereignisse))).results[0]

    def reader(self, at=None):
        return Reader(self.graph, at or self.now, Tuning())

    def matches(self, someone):
        query = fakten.Resolve(mentions=(who(someone),))
        return queries.resolve_all(self.reader(), query).matches[0]

    def found(self, someone):
        return [match.entity.anzeige for match in self.matches(someone)]

    def id(self, someone):
        (match,) = self.matches(someone)
        return match.entity.id

    def mappe(self, someone, at=None, **fields):
        return mappe(self.reader(at), fakten.ReadMappe(entity_id=self.id(someone), **fields))

    def lines(self, someone, at=None, **fields):
        return [fact.text for fact in self.mappe(someone, at, **fields).facts]

    def facts(self, at=None):
        """What holds now or will, but for types."""
        listed = queries.list_facts(self.reader(at), fakten.ListFacts()).facts
        return {fact.text for fact in listed if fact.beziehung != "typ"}

    def history(self, someone, beziehung, **fields):
        query = fakten.ReadHistory(entity_id=self.id(someone), beziehung=beziehung, **fields)
        facts = queries.history(self.reader(), query).facts
        return [fact.objekt.name if fact.objekt else fact.wert for fact in facts]
