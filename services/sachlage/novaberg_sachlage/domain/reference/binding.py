"""Which entity a reference means. A wrong binding is worse than none."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from uuid import UUID

from novaberg_contracts.derivation import Question
from novaberg_contracts.fakten import Match
from novaberg_contracts.triples import Mention
from novaberg_german.text.names import name_key
from novaberg_sachlage.domain.reference.mentions import (
    USER,
    mentions_in,
    pinned,
    rewrite,
    same_reference,
)
from novaberg_sachlage.domain.situation import Objekt
from novaberg_sachlage.domain.turn import Turn
from novaberg_sachlage.domain.words import quotes


@dataclass(frozen=True)
class Resolution:
    """What the fact memory has said about the turn's mentions."""

    found: Mapping[Mention, tuple[Match, ...]] = field(default_factory=dict)
    failed: bool = False
    """The lookup failed, which is never read as "no match"."""

    @cached_property
    def _by_id(self) -> dict[UUID, Match]:
        return {match.entity.id: match for matches in self.found.values() for match in matches}

    def of(self, mention: Mention) -> tuple[Match, ...]:
        if mention not in self.found and mention.entity_id in self._by_id:
            return (self._by_id[mention.entity_id],)
        return self.found.get(mention, ())

    def only(self, mention: Mention) -> Match | None:
        matches = self.of(mention)
        return matches[0] if len(matches) == 1 else None

    def lacking(self, mentions: Iterable[Mention]) -> tuple[Mention, ...]:
        return tuple(m for m in dict.fromkeys(mentions) if m not in self.found and not self.of(m))

    def doubtful(self, mention: Mention) -> Mention | None:
        """The reference that must be clarified before `mention` can be used: it, or its anchor."""
        if self.only(mention):
            return None
        anchor = self.doubtful(mention.link.anker) if mention.link else None
        return anchor or (mention if self.of(mention) else None)


def to_resolve(turn: Turn) -> list[Mention]:
    """The turn's mentions, their bare names for finding namesakes, and the unbound objects."""
    said = list(mentions_in(turn.derivation))
    if not said:
        return []
    unbound = [o.mention for o in turn.lage.objekte if not o.entity]
    return [USER, *said, *(bare(m) for m in said if m.name and (m.link or m.andere)), *unbound]


def bare(mention: Mention) -> Mention:
    return Mention(name=mention.name)


def means_several(frage: Question) -> bool:
    """Whether the question is about all who fit: "meine Kinder", or "wie heißt meine Tante"."""
    subjekt = frage.subjekt
    if subjekt is None or subjekt.name or not subjekt.link:
        return False
    return frage.mehrere or frage.beziehung == "heisst"


def follow_introductions(turn: Turn) -> Turn:
    """After "meine Tante heißt auch Mira", the same message's "Mira" is that aunt."""
    introduced: dict[str, Mention] = {}

    def as_introduced(mention: Mention) -> Mention:
        is_bare = not (mention.link or mention.entity_id or mention.andere)
        return introduced.get(name_key(mention.name or ""), mention) if is_bare else mention

    said, kandidaten = turn.derivation, []
    for candidate in said.kandidaten:
        kandidaten.append(rewrite(candidate, as_introduced))
        introduced |= {name_key(m.name): m for m in mentions_in(candidate) if m.name and m.link}
    if not introduced:
        return turn
    objekte, fragen = rewrite((said.objekte, said.fragen), as_introduced)
    return turn.with_derivation(kandidaten=tuple(kandidaten), objekte=objekte, fragen=fragen)


def narrow(turn: Turn, resolution: Resolution) -> Turn:
    """Settle each reference that fits several entities, if the conversation leaves no doubt."""
    groups = [frage.subjekt for frage in turn.derivation.fragen if means_several(frage)]

    def settle(mention: Mention) -> Mention:
        matches = resolution.of(mention)
        if len(matches) < 2 or mention in groups:
            return mention
        ids = {match.entity.id for match in matches}
        meant = _by_home(turn.text or "", mention, matches) or _in_play(
            turn.lage.objekte, mention, ids
        )
        return pinned(mention, meant) if meant else mention

    return turn.with_agenda(derivation=rewrite(turn.derivation, settle))


def _by_home(text: str, mention: Mention, matches: Sequence[Match]) -> UUID | None:
    """ "Die Lisa aus Ulm"."""
    meant = [m for m in matches if m.wohnort and quotes(text, f"{mention.name} aus {m.wohnort}")]
    return meant[0].entity.id if len(meant) == 1 else None


def _in_play(objekte: Sequence[Objekt], mention: Mention, ids: set[UUID]) -> UUID | None:
    """The only one who is being talked about, or the one whom the user has just picked."""
    if any(o.fall and not o.entity and same_reference(o.mention, mention) for o in objekte):
        return None
    fitting = [(o.entity.id, o.weg) for o in objekte if o.entity and o.entity.id in ids]
    if len(fitting) == 1 or (fitting and fitting[0][1] == "klaerung"):
        return fitting[0][0]
    return None
