"""A claim is a triple together with all that the order knows about it."""

from dataclasses import dataclass
from typing import cast

from novaberg_contracts.fakten import FactsOrdered, Timing
from novaberg_contracts.relations import RELATIONS, Herkunft, Relation
from novaberg_contracts.timeline import EventResult
from novaberg_contracts.triples import Candidate, Mention, Triple
from novaberg_fakten.domain.changing.entries import timing_of
from novaberg_fakten.domain.draft import Source
from novaberg_fakten.domain.lexicon import mentions

MAX_EVIDENCE_CHARS = 500
EVERYTHING = "*"
"""In place of a relation: forget all about the subject."""

# These say who someone is. An event in the same statement does not bring them about.
_TIMELESS = frozenset(
    {"ist_ein", "wird_genannt", "hat_mutter", "hat_vater", "hat_schwester", "hat_bruder"}
)


@dataclass(frozen=True)
class Claim:
    tripel: Triple
    source: Source
    index: int | None = None
    """The candidate's place in the order. An edit has none, and is its own evidence."""
    kandidat: Candidate | None = None
    ereignis: EventResult | None = None
    context: str = ""
    """What else was said in the order, for a candidate that leans on it."""
    requested: bool = True

    @property
    def relation(self) -> Relation:
        return RELATIONS[self.tripel.beziehung]

    @property
    def retracts(self) -> bool:
        """It only takes something away, so all that it names must already be stored."""
        return self.tripel.verneint or self.tripel.modus in ("ende", "vergessen")

    @property
    def follows_event(self) -> bool:
        """Whether the triple is the state that its candidate's event leads to."""
        tripel, kandidat = self.tripel, self.kandidat
        if kandidat is None or tripel.modus == "vergessen" or tripel.beziehung in _TIMELESS:
            return False
        if tripel.modus == "ende":
            return True
        entry = self.ereignis.entry if self.ereignis else None
        art = entry.art if entry else None
        if tripel.beziehung == "heisst":
            return art == "hochzeit" and tripel.subjekt.name is not None
        return art not in ("operation", "todesfall") and not self._introduces(art)

    def _introduces(self, art: str | None) -> bool:
        """Whether the triple only spells out a relation form: "mein Kollege Tom zieht um"."""
        objekt, beziehung = self.tripel.objekt, self.tripel.beziehung
        if objekt is None or objekt.link is None or objekt.link.beziehung != beziehung:
            return False
        about = chain(self.kandidat.subjekt) if self.kandidat else []
        if any(mention.link and mention.link.beziehung == beziehung for mention in about):
            return True
        return objekt.name is not None and (art, beziehung) != ("geburt", "hat_kind")

    @property
    def timing(self) -> Timing | None:
        ereignis = self.ereignis
        if not (self.follows_event and ereignis and ereignis.entry):
            return None
        return timing_of(ereignis.entry, berichtet=ereignis.zeitlage == "berichtet")

    @property
    def called_off(self) -> bool:
        read = self.kandidat.ereignis if self.kandidat else None
        entered = self.ereignis is not None and self.ereignis.ausgang == "abgesagt"
        return self.follows_event and (entered or (read is not None and read.abgesagt))

    @property
    def lies_ahead(self) -> bool:
        """It is about the future, and no entry says when."""
        if not self.follows_event or self.timing or self.called_off or self.kandidat is None:
            return False
        ereignis = self.ereignis
        if ereignis and ereignis.ausgang == "ohne_zeit" and ereignis.zeitlage:
            return ereignis.zeitlage == "angekuendigt"
        return self.kandidat.kuenftig

    @property
    def participants(self) -> list[Mention]:
        return participants(self.kandidat) if self.kandidat else []

    @property
    def evidence(self) -> str:
        own = " ".join(self.kandidat.belege) if self.kandidat else ""
        return f"{own} {self.context}" if mentions(own, "verweise") else own


def is_well_formed(kandidat: Candidate) -> bool:
    has_evidence = any(beleg.strip() for beleg in kandidat.belege)
    return has_evidence and bool(kandidat.aussage.strip()) and kandidat.sprecher is not None


def source_of(kandidat: Candidate, turn: int) -> Source:
    """Provenance follows from the speaker. It is never a reader's choice, and has no default."""
    beleg = " … ".join(kandidat.belege)[:MAX_EVIDENCE_CHARS]
    herkunft = cast(Herkunft, kandidat.sprecher)
    return Source(herkunft, kandidat.turn or turn, beleg, kandidat.quelle)


def claim(order: FactsOrdered, index: int, tripel: Triple, turn: int) -> Claim:
    kandidat = order.kandidaten[index]
    return Claim(
        tripel=tripel,
        source=source_of(kandidat, turn),
        index=index,
        kandidat=kandidat,
        ereignis=next((e for e in order.ereignisse if e.kandidat == index), None),
        context=" ".join(beleg for other in order.kandidaten for beleg in other.belege),
        requested=order.anlass != "passiv" or kandidat.bitte == "merken",
    )


def participants(kandidat: Candidate) -> list[Mention]:
    return [mention for outer in (kandidat.subjekt, *kandidat.andere) for mention in chain(outer)]


def chain(mention: Mention | None) -> list[Mention]:
    """The mention and its anchors: "die Frau von meinem Bruder", "mein Bruder", "ich"."""
    if mention is None:
        return []
    return [mention, *chain(mention.link.anker if mention.link else None)]
