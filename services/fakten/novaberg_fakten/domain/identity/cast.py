"""Turning a triple's mentions into entities, with the links that the mentions imply."""

from collections.abc import Collection
from uuid import UUID

from novaberg_contracts.fakten import FactRecord
from novaberg_contracts.relations import RELATIONS
from novaberg_contracts.triples import Link, Mention
from novaberg_fakten.domain import roles
from novaberg_fakten.domain.changing.refinement import CATCH_ALL, state_exactly
from novaberg_fakten.domain.changing.rivals import same
from novaberg_fakten.domain.changing.supersession import confirm
from novaberg_fakten.domain.checking.provenance import WORLD_KNOWLEDGE, is_private
from novaberg_fakten.domain.draft import Draft, Rejected, Source
from novaberg_fakten.domain.identity import links
from novaberg_fakten.domain.identity.aliases import called, display_name, first_name
from novaberg_fakten.domain.identity.entity_types import fill_type
from novaberg_fakten.domain.identity.resolution import Hit, by_name, resolve, surely
from novaberg_fakten.domain.validity import holds

Types = Collection[str] | None


class Ambiguous(Exception):
    def __init__(self, mention: Mention, hits: list[Hit]) -> None:
        super().__init__("mehrdeutig")
        self.mention, self.hits = mention, hits


class Cast:
    """The entities of one triple. `known` holds the mentions that its order has bound so far."""

    def __init__(self, draft: Draft, source: Source, known: dict[Mention, UUID]) -> None:
        self.draft, self.source = draft, source
        self._known = known
        self.bound: dict[Mention, UUID] = {}

    def find(self, mention: Mention, types: Types) -> UUID | None:
        """The stored entity that is meant, if there is one."""
        if earlier := self.bound.get(mention) or self._earlier(mention):
            return earlier
        return self._pick(mention, resolve(self.draft.graph, mention, self.draft.now, types))

    def take(self, mention: Mention, types: Types) -> UUID:
        """The entity that is meant, created if it is new, and linked as the mention says."""
        link, anchor = mention.link, None
        if link and not (mention.entity_id and self.find(mention, types)):
            anchor = self.take(link.anker, RELATIONS[link.beziehung].subjekte)
            link = link.model_copy(update={"anker": Mention(entity_id=anchor)})
        found = self.bound.get(mention) or self._earlier(mention)
        pinned = mention.model_copy(update={"link": link})
        hits = resolve(self.draft.graph, pinned, self.draft.now, types)
        entity_id = self._enter(mention, found or self._pick(mention, hits))
        if link:
            self._imply(anchor or self._anchor_of_bound(link), link, entity_id)
        return entity_id

    def take_object(self, anchor: UUID, link: Link, mention: Mention) -> UUID:
        """The object of a link that is stated outright: "Tom ist mein Kollege"."""
        expected = RELATIONS[link.beziehung].objekt
        types = [expected] if expected else None
        own = mention.link
        if own and own.beziehung == link.beziehung and self.find(own.anker, None) == anchor:
            # The triple itself writes this link.
            pinned = own.model_copy(update={"anker": Mention(entity_id=anchor)})
            hits = resolve(
                self.draft.graph, mention.model_copy(update={"link": pinned}), self.draft.now
            )
            return self._enter(mention, self._earlier(mention) or self._pick(mention, hits))
        if own or mention.entity_id or mention.selbst or expected not in ("person", "tier"):
            return self.take(mention, types)
        graph, now = self.draft.graph, self.draft.now
        hits = resolve(graph, mention.model_copy(update={"link": link}), now)
        if mention.name is None:
            # "Ich habe eine Schwester" says nothing new if a sister is known.
            return self._enter(mention, hits[0].entity_id if hits else None)
        if not hits and not mention.andere:
            namesakes = surely(graph, mention.name, by_name(graph, mention.name, now, types))
            hits = [hit for hit in namesakes if self._could_also_be(hit.entity_id, anchor, link)]
        return self._enter(mention, self._earlier(mention) or self._pick(mention, hits))

    def _earlier(self, mention: Mention) -> UUID | None:
        """Someone else is new only once: the order's other triples mean that same entity."""
        return self._known.get(mention) if mention.andere else None

    def _pick(self, mention: Mention, hits: list[Hit]) -> UUID | None:
        if len(hits) > 1:
            again = [hit for hit in hits if hit.entity_id == self._known.get(mention)]
            if not again:
                raise Ambiguous(mention, hits)
            hits = again
        return hits[0].entity_id if hits else None

    def _enter(self, mention: Mention, entity_id: UUID | None) -> UUID:
        draft, name = self.draft, mention.name and spelt(mention.name)
        if entity_id is None:
            if mention.entity_id and not name and not mention.link:
                raise Rejected("kein_bestand")
            entity_id = draft.new_entity(name)
        elif self.source.herkunft in WORLD_KNOWLEDGE and is_private(draft.graph, entity_id):
            raise Rejected("ausser_kanon")
        elif name and not draft.graph.is_self(entity_id):
            self._learn_name(entity_id, name)
        self.bound[mention] = entity_id
        return entity_id

    def _learn_name(self, entity_id: UUID, name: str) -> None:
        draft = self.draft
        known = display_name(draft.graph, entity_id, draft.now)
        if known is None:
            draft.change_entity(entity_id, name=name, turn=self.source.turn)
        elif first_name(name) == known and entity_id not in called(draft.graph, name):
            aliase = draft.graph.entities[entity_id].aliase
            draft.change_entity(entity_id, aliase=(*aliase, name))

    def _anchor_of_bound(self, link: Link) -> UUID | None:
        """A bound mention is settled: an unclear anchor must not reopen the question."""
        hits = resolve(self.draft.graph, link.anker, self.draft.now)
        if len(hits) > 1:
            return None
        return self.take(link.anker, RELATIONS[link.beziehung].subjekte)

    def _imply(self, anchor: UUID | None, link: Link, entity_id: UUID) -> None:
        draft, relation = self.draft, RELATIONS[link.beziehung]
        if anchor is None or anchor == entity_id:
            return
        fill_type(draft, anchor, (relation.subjekte or ["sonstiges"])[0], self.source)
        fill_type(draft, entity_id, relation.objekt or "sonstiges", self.source)
        fact = draft.propose(
            self.source, anchor, link.beziehung, objekt=entity_id, **words_of(link)
        )
        ties = [t for t in links.ties(draft.graph, anchor, draft.now) if t.entity_id == entity_id]
        if known := links.certain(ties, link, None):
            if known[0].fact.beziehung == link.beziehung:
                confirm(draft, known[0].fact, fact)
        elif self._was_taken_back(fact):
            return
        elif link.beziehung == CATCH_ALL or roles.within(
            links.role_of(link), roles.forward(link.beziehung, None)
        ):
            state_exactly(draft, fact)
        else:
            # "Meine Eltern" does not say who is the mother, so no link can be written.
            raise Rejected("form")

    def _was_taken_back(self, link: FactRecord) -> bool:
        """A way of referring to someone outlives the link, and must not bring it back."""
        known = [fact for fact in self.draft.graph.around(link.subjekt) if same(fact, link)]
        return bool(known) and not any(holds(fact, self.draft.now) for fact in known)

    def _could_also_be(self, entity_id: UUID, anchor: UUID, link: Link) -> bool:
        """A friend may become a colleague or a wife, but an aunt is not also a sister."""
        role = links.role_of(link)
        if entity_id == anchor or self.draft.graph.is_self(entity_id):
            return False
        return not any(
            tie.entity_id == entity_id and {tie.role[0], role[0]} <= {*roles.KIN, "partner"}
            for tie in links.ties(self.draft.graph, anchor, self.draft.now)
            if not roles.compatible(tie.role, role)
        )


def words_of(link: Link) -> dict[str, str | None]:
    """The `rolle` and `wort` that a link's fact keeps."""
    word = link.rolle or link.wort or None
    narrows = roles.forward(link.beziehung, word) != roles.forward(link.beziehung, None)
    has_role = RELATIONS[link.beziehung].rolle and narrows
    return {"rolle": word if has_role else None, "wort": link.wort or link.rolle or None}


def spelt(name: str) -> str:
    """A name as it is shown: on one line, and with capitals if it was typed without any."""
    parts = name.split()
    if not name.islower():
        return " ".join(parts)
    return " ".join(part.title() if part in (parts[0], parts[-1]) else part for part in parts)
