"""A turn on its way from derivation to briefing."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Self

from novaberg_contracts.conversation import Language
from novaberg_contracts.derivation import Derivation
from novaberg_contracts.fakten import FactsOrdered
from novaberg_german.text.language import language_of
from novaberg_sachlage.domain.situation import Agenda, Objekt, Sachlage
from novaberg_sachlage.domain.tuning import Tuning


@dataclass(frozen=True)
class Turn:
    """Every step of a turn takes one of these and returns the next."""

    number: int
    at: datetime
    lage: Sachlage
    agenda: Agenda
    tuning: Tuning

    @property
    def derivation(self) -> Derivation:
        return self.agenda.derivation

    @property
    def text(self) -> str | None:
        return self.agenda.eingang.text

    @property
    def zone(self) -> str:
        return self.agenda.eingang.zone

    @property
    def language(self) -> Language:
        return language_of(self.text, self.agenda.eingang.exchanges)

    def with_lage(self, **changes: Any) -> Self:
        return replace(self, lage=self.lage.model_copy(update=changes))

    def with_agenda(self, **changes: Any) -> Self:
        return replace(self, agenda=self.agenda.model_copy(update=changes))

    def with_derivation(self, **changes: Any) -> Self:
        return self.with_agenda(derivation=self.derivation.model_copy(update=changes))

    def with_results(self, **changes: Any) -> Self:
        return self.with_agenda(ergebnis=self.agenda.ergebnis.model_copy(update=changes))

    def with_closing(self, **changes: Any) -> Self:
        return self.with_lage(closing=self.lage.closing.model_copy(update=changes))

    def with_fact_order(self, **changes: Any) -> Self:
        order = self.agenda.fakten or FactsOrdered(anlass="ausdruecklich")
        return self.with_agenda(fakten=order.model_copy(update=changes))

    def with_object(self, objekt: Objekt, **changes: Any) -> Self:
        return replace(self, lage=change_object(self.lage, objekt, **changes))

    def without(self, *services: str) -> Self:
        """Go on although these services have failed."""
        return self.with_agenda(failed=tuple(dict.fromkeys((*self.agenda.failed, *services))))


def change_object(lage: Sachlage, objekt: Objekt, **changes: Any) -> Sachlage:
    objekte = (o.model_copy(update=changes) if o.key == objekt.key else o for o in lage.objekte)
    return lage.model_copy(update={"objekte": tuple(objekte)})
