"""How much a statement matters, and how ready she is to ask about it."""

from collections.abc import Collection, Iterable
from uuid import UUID

from novaberg_contracts.fakten import Match
from novaberg_contracts.triples import Candidate
from novaberg_sachlage.domain.reference.binding import Resolution
from novaberg_sachlage.domain.reference.mentions import label
from novaberg_sachlage.domain.reference.scan import asks
from novaberg_sachlage.domain.situation import Agenda
from novaberg_sachlage.domain.turn import Turn
from novaberg_sachlage.domain.words import names_all

FAMILY = frozenset(
    {
        "verheiratet_mit",
        "hat_partner",
        "hat_mutter",
        "hat_vater",
        "hat_kind",
        "hat_schwester",
        "hat_bruder",
        "hat_verwandte",
    }
)
_CLOSE = FAMILY | {"hat_freund", "hat_haustier"}
_ACQUAINTED = frozenset({"hat_kollege", "kennt"})


def score(
    candidate: Candidate, turn: Turn, resolution: Resolution, expected: Collection[UUID] = ()
) -> float:
    """`expected` are the people who have an upcoming event."""
    agenda, tuning = turn.agenda, turn.tuning
    matches = resolution.of(candidate.subjekt)
    aroused = agenda.user is not None and agenda.user.perception.arousal >= tuning.aroused_from
    total = (
        tuning.base[closeness(candidate, matches)]
        + tuning.weight[candidate.gewicht]
        + (tuning.arousal_bonus if aroused else 0)
    )
    on_record = any(match.hat_fakten or match.entity.id in expected for match in matches)
    if on_record or _classifies(candidate) or _answers(candidate, agenda):
        total = max(total, tuning.floor)
    return round(total, 2)


def closeness(candidate: Candidate, matches: Iterable[Match]) -> str:
    subjekt = candidate.subjekt
    if subjekt.selbst:
        linking = {triple.beziehung for triple in candidate.tripel}
        return "bekannt" if linking and linking <= _ACQUAINTED else "selbst"
    links = [link for match in matches for link in match.links]
    if subjekt.link and subjekt.link.anker.selbst == "user":
        links.append(subjekt.link)
    relations = {link.beziehung for link in links}
    if relations & _CLOSE:
        return "nah"
    return "bekannt" if relations & _ACQUAINTED else candidate.naehe


def is_ready(turn: Turn) -> bool:
    agenda, tuning = turn.agenda, turn.tuning
    duty, share = agenda.eingang.character.pflichtbewusstsein, tuning.duty_share
    return round(share * duty + (1 - share) * agenda.nova.raum.naehe, 2) >= tuning.ready_from


def holds_back(agenda: Agenda) -> bool:
    user = agenda.user
    return user is not None and (
        user.vektor in ("absturz", "spirale") or user.perception.beziehungs_dynamik == "angriff"
    )


def _classifies(candidate: Candidate) -> bool:
    return (
        candidate.sprecher == "mensch"
        and candidate.subjekt.name is not None
        and any(triple.beziehung == "ist_ein" for triple in candidate.tripel)
    )


def _answers(candidate: Candidate, agenda: Agenda) -> bool:
    """World knowledge in her reply to a question that named its subject."""
    if candidate.sprecher != "modell":
        return False
    asked = (e.text or "" for e in agenda.eingang.exchanges if e.turn == candidate.turn)
    return any(asks(text) and names_all(text, label(candidate.subjekt)) for text in asked)
