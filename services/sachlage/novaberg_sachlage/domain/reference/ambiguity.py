"""While a reference fits several entities, whatever depends on it waits."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from novaberg_contracts.derivation import Question
from novaberg_contracts.triples import Candidate, Mention
from novaberg_sachlage.domain.clarifying.cases import open_case
from novaberg_sachlage.domain.clarifying.scoring import score
from novaberg_sachlage.domain.reference.binding import Resolution, means_several
from novaberg_sachlage.domain.reference.mentions import same_reference
from novaberg_sachlage.domain.reference.options import which_one
from novaberg_sachlage.domain.situation import Case
from novaberg_sachlage.domain.turn import Turn


def hold_back(turn: Turn, resolution: Resolution) -> Turn:
    """Open a `bestimmung` for each doubtful reference, and move its candidates there."""
    derivation = turn.derivation
    doubts: list[Mention] = []

    def first_said(mention: Mention) -> Mention:
        doubts.append(mention)
        return next(doubt for doubt in doubts if same_reference(doubt, mention) or doubt is mention)

    kandidaten: dict[Mention | None, list[Candidate]] = defaultdict(list)
    for candidate in derivation.kandidaten:
        doubt = _first_doubt(_relied_on(candidate), resolution)
        kandidaten[doubt and first_said(doubt)].append(candidate)
    fragen: dict[Mention, list[Question]] = defaultdict(list)
    for frage in derivation.fragen:
        if doubt := doubt_in(frage, resolution):
            fragen[first_said(doubt)].append(frage)
    for objekt in derivation.objekte:
        is_person = objekt.klasse == "person" and objekt.mention.name
        if objekt.akut and is_person and (doubt := resolution.doubtful(objekt.mention)):
            first_said(doubt)

    lage = turn.lage
    for doubt in dict.fromkeys(map(first_said, tuple(doubts))):
        held = tuple(
            c.model_copy(update={"turn": c.turn or turn.number}) for c in kandidaten[doubt]
        )
        matters = any(c.bitte or score(c, turn, resolution) >= turn.tuning.threshold for c in held)
        case = Case(
            frage=which_one(doubt, resolution.of(doubt)),
            kandidaten=held,
            fragen=tuple(fragen[doubt]),
            noetig=matters or bool(fragen[doubt]),
        )
        lage = open_case(lage, doubt, case)
    return replace(turn, lage=lage).with_derivation(kandidaten=tuple(kandidaten[None]))


def doubt_in(frage: Question, resolution: Resolution) -> Mention | None:
    subjekt = frage.subjekt
    if subjekt and subjekt.link and means_several(frage):
        subjekt = subjekt.link.anker
    # A question backwards is answered for every namesake, unless it has nothing else to go by.
    return _first_doubt([subjekt or frage.objekt], resolution)


def _first_doubt(mentions: Iterable[Mention | None], resolution: Resolution) -> Mention | None:
    return next(filter(None, (resolution.doubtful(m) for m in mentions if m)), None)


def _relied_on(candidate: Candidate) -> list[Mention | None]:
    if candidate.sprecher != "mensch":
        return []
    if not candidate.tripel:
        return [candidate.subjekt]
    mentions: list[Mention | None] = [candidate.ereignis.person] if candidate.ereignis else []
    for triple in candidate.tripel:
        # A name given to "meine Schwester" and a name given with its link to the user each
        # say who is meant, and the fact memory has its own rule for both.
        if triple.beziehung != "heisst" or triple.subjekt.name:
            mentions.append(triple.subjekt)
        if not triple.subjekt.selbst:
            mentions.append(triple.objekt)
    return mentions
