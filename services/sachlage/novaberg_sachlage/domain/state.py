"""The Sachlage in the log: each event holds only the fields that changed."""

from novaberg_contracts import Envelope
from novaberg_contracts.sachlage import SachlageClosed
from novaberg_sachlage.domain.closing import done
from novaberg_sachlage.domain.situation import Sachlage, SachlageChanged


def change(before: Sachlage, after: Sachlage) -> SachlageChanged:
    changed = {name: value for name, value in after if value != getattr(before, name)}
    return SachlageChanged(felder=tuple(changed), lage=Sachlage(**changed))


def if_any(changed: SachlageChanged) -> list[SachlageChanged]:
    return [changed] if changed.felder else []


def evolve(lage: Sachlage, envelope: Envelope) -> Sachlage:
    if isinstance(envelope.data, SachlageClosed):
        return done(lage, envelope.turn)
    if not isinstance(event := envelope.data, SachlageChanged):
        return lage
    return lage.model_copy(update={name: getattr(event.lage, name) for name in event.felder})
