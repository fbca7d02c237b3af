"""Stored records as readers see them at one speaking time."""

from collections.abc import Iterator
from datetime import datetime
from uuid import UUID

from novaberg_contracts.fakten import Entity, Fact, FactRecord, Match
from novaberg_contracts.relations import RELATIONS
from novaberg_contracts.triples import Link, Mention
from novaberg_fakten.domain.graph import Graph
from novaberg_fakten.domain.identity.aliases import called, display_name
from novaberg_fakten.domain.identity.resolution import Hit
from novaberg_fakten.domain.tuning import Tuning
from novaberg_fakten.domain.validity import holds, zustand
from novaberg_fakten.domain.views.decay import strength
from novaberg_fakten.domain.views.lines import line

_SELVES = {"user": "Nutzer", "character": "Charakter"}


class Reader:
    def __init__(self, graph: Graph, now: datetime, tuning: Tuning) -> None:
        self.graph, self.now, self.tuning = graph, now, tuning
        self._entities: dict[UUID, Entity] = {}

    def entity(self, entity_id: UUID) -> Entity:
        if (entity := self._entities.get(entity_id)) is None:
            entity = self._entities[entity_id] = self._describe(entity_id)
        return entity

    def fact(self, record: FactRecord, grad: int = 1) -> Fact:
        subjekt = self.entity(record.subjekt)
        objekt = self.entity(record.objekt) if record.objekt else None
        state = zustand(record, self.now)
        timing = record.ab or record.bis
        return Fact(
            id=record.id,
            subjekt=subjekt,
            beziehung=record.beziehung,
            objekt=objekt,
            wert=record.wert,
            rolle=record.rolle,
            herkunft=record.herkunft,
            zustand=state,
            ab=record.ab.zeit if record.ab else None,
            bis=record.bis.zeit if record.bis else None,
            entry_id=timing.entry_id if timing else None,
            grad=grad,
            text=line(record, subjekt, objekt, state),
            turn=record.turns[0],
            gesagt=record.gesagt,
            beleg=record.beleg,
            quelle=record.quelle,
            gilt_ab=None if record.frueher else record.gilt_ab,
            gilt_bis=None if record.frueher else record.gilt_bis,
            nichtig=record.nichtig,
            staerke=strength(record.gesagt, self.now, self.tuning),
        )

    def match(self, hit: Hit) -> Match:
        graph, entity_id = self.graph, hit.entity_id
        facts = [fact for fact in graph.around(entity_id) if not fact.nichtig]
        own = [fact for fact in facts if fact.subjekt == entity_id and fact.beziehung != "typ"]
        homes = (f.objekt for f in own if f.beziehung == "wohnt_in" and holds(f, self.now))
        home = next(homes, None)
        return Match(
            entity=self.entity(entity_id),
            weg=hit.weg,
            links=tuple(
                self._link(anchor, beziehung, fact)
                for anchor, beziehung, fact in self._anchors(entity_id)
                if anchor == graph.user
            ),
            wohnort=self.entity(home).anzeige if home else None,
            zuletzt=max((fact.gesagt for fact in facts), default=None),
            hat_fakten=bool(own),
        )

    def _describe(self, entity_id: UUID) -> Entity:
        record = self.graph.entities[entity_id]
        name, typ = display_name(self.graph, entity_id, self.now), self.graph.typ(entity_id)
        if record.selbst:
            anzeige = name or _SELVES[record.selbst]
            return Entity(id=entity_id, name=name, selbst=record.selbst, typ=typ, anzeige=anzeige)
        link = (
            self._best_link(entity_id, name) if name is None or typ in ("person", "tier") else None
        )
        return Entity(
            id=entity_id,
            name=name,
            typ=typ,
            link=link,
            anzeige=name or _phrase(link),
            merkmal=self._trait(entity_id, name) if name and typ == "person" else None,
            gestorben=self._death(entity_id),
        )

    def _death(self, entity_id: UUID) -> str | None:
        deaths = (f for f in self.graph.around(entity_id) if f.beziehung == "gestorben")
        return next((f.wert for f in deaths if not f.nichtig and holds(f, self.now)), None)

    def _trait(self, entity_id: UUID, name: str) -> str | None:
        """The link's word or else the home, if no namesake has the same."""
        graph = self.graph
        others = [e for e in called(graph, name) if e != entity_id and not graph.is_self(e)]
        taken = {trait for e in others if graph.typ(e) == "person" for trait in self._traits(e)}
        return next((t for t in self._traits(entity_id) if t not in taken), None) if taken else None

    def _traits(self, entity_id: UUID) -> Iterator[str]:
        for anchor, beziehung, fact in self._anchors(entity_id):
            if anchor == self.graph.user:
                yield self._link(anchor, beziehung, fact).wort
        for fact in self.graph.about(entity_id, "wohnt_in"):
            if fact.objekt and holds(fact, self.now):
                yield f"in {display_name(self.graph, fact.objekt, self.now)}"

    def _best_link(self, entity_id: UUID, name: str | None) -> Link | None:
        """The user's link first. Anchors must be older, or two could describe each other."""
        entities = self.graph.entities
        older = [
            (anchor, beziehung, fact)
            for anchor, beziehung, fact in self._anchors(entity_id, ended=name is None)
            if entities[anchor].nummer < entities[entity_id].nummer
        ]
        if len(older) > 1:
            older.sort(key=lambda found: self._preference(found[0], found[2]))
        return self._link(*older[0]) if older else None

    def _preference(self, anchor: UUID, fact: FactRecord) -> tuple[bool, int, bool, int]:
        casual = fact.beziehung in ("hat_freund", "hat_kollege", "kennt", "hat_partner")
        return not holds(fact, self.now), self.graph.entities[anchor].nummer, casual, fact.nummer

    def _anchors(
        self, entity_id: UUID, ended: bool = False
    ) -> Iterator[tuple[UUID, str, FactRecord]]:
        """Each entity that this one hangs on, with the relation as read from that side."""
        for fact in self.graph.around(entity_id):
            if fact.objekt is None or fact.nichtig or not (ended or holds(fact, self.now)):
                continue
            if fact.objekt == entity_id:
                yield fact.subjekt, fact.beziehung, fact
            elif RELATIONS[fact.beziehung].symmetrisch:
                yield fact.objekt, fact.beziehung, fact
            elif fact.beziehung in ("hat_mutter", "hat_vater"):
                yield fact.objekt, "hat_kind", fact

    def _link(self, anchor: UUID, beziehung: str, fact: FactRecord) -> Link:
        if selbst := self.graph.entities[anchor].selbst:
            anker = Mention(selbst=selbst)
        else:
            known = self.entity(anchor)
            anker = Mention(name=known.name, link=known.link, entity_id=anchor, typ=known.typ)
        rolle, wort = (fact.rolle, fact.wort) if fact.subjekt == anchor else (None, None)
        wort = wort or rolle or RELATIONS[beziehung].noun
        return Link(anker=anker, beziehung=beziehung, rolle=rolle, wort=wort)


def _phrase(link: Link | None) -> str:
    if link is None:
        return "jemand"
    if link.anker.selbst:
        return f"{link.wort} des {_SELVES[link.anker.selbst]}s"
    return f"{link.wort} von {link.anker.name or _phrase(link.anker.link)}"
