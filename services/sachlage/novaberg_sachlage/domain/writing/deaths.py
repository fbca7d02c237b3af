"""A death is news once, and only the dead can turn out to be alive."""

from novaberg_contracts.triples import Candidate
from novaberg_german.meaning.lifetimes.deaths import UNDATED
from novaberg_sachlage.domain.reference.binding import Resolution
from novaberg_sachlage.domain.turn import Turn


def without_known_deaths(turn: Turn, resolution: Resolution) -> Turn:
    kandidaten = (_as_news(candidate, resolution) for candidate in turn.derivation.kandidaten)
    return turn.with_derivation(kandidaten=tuple(filter(None, kandidaten)))


def _as_news(candidate: Candidate, resolution: Resolution) -> Candidate | None:
    death = next((t for t in candidate.tripel if t.beziehung == "gestorben"), None)
    if death is None:
        return candidate
    known = [m.entity.gestorben for m in resolution.of(death.subjekt) if m.entity.gestorben]
    if death.verneint:
        return candidate if known else None
    if not known or resolution.only(death.subjekt) is None:
        return candidate
    # "Seit Papa tot ist" must not take the place of the day that she knows.
    if death.wert == UNDATED or (death.wert or "").removeprefix("im ") in known[0]:
        return None
    dated = death.model_copy(update={"modus": "korrektur"})
    tripel = tuple(dated if triple is death else triple for triple in candidate.tripel)
    return candidate.model_copy(update={"tripel": tripel})
