"""What a writer is asked, and what it answers."""

from datetime import datetime, timedelta
from uuid import UUID
from zoneinfo import ZoneInfo

from pydantic import AwareDatetime

from novaberg_contracts import Value
from novaberg_contracts.briefing import Briefing
from novaberg_contracts.perception import Perception
from novaberg_german.text.language import language_of
from novaberg_responder.domain.state import Recent
from novaberg_responder.domain.tuning import Tuning

_SAME_BREATH = timedelta(minutes=30)


class DraftRequest(Value):
    briefing: Briefing
    at: AwareDatetime
    turn: int
    recent: Recent = Recent()
    tuning: Tuning = Tuning()

    @property
    def now(self) -> datetime:
        return self.at.astimezone(ZoneInfo(self.briefing.zone))

    @property
    def is_english(self) -> bool:
        return language_of(self.briefing.text, self.briefing.exchanges) == "en"

    @property
    def has_just_sympathised(self) -> bool:
        since = self.recent.mitgefuehl
        return since is not None and self.at - since <= _SAME_BREATH

    @property
    def perception(self) -> Perception:
        return self.briefing.user.perception if self.briefing.user else Perception()

    @property
    def stil(self) -> str:
        """A charged turn keeps its perceived style, and the embedded engine perceives none."""
        user, perceived = self.briefing.user, self.perception.sprach_stil
        return user.stil if user and perceived == "neutral" else perceived


class Draft(Value):
    """Unchecked sentences. Outcomes, reminders, the question and the help line are not in it."""

    saetze: tuple[str, ...] = ()
    nachsaetze: tuple[str, ...] = ()
    """What follows the outcomes."""
    frei: tuple[str, ...] = ()
    """A model's own words. They follow the outcomes, so that no outcome can contradict them."""
    erfunden: tuple[str, ...] = ()
    """Its sentences with a name, number or date that it was never told."""
    zitiert: tuple[UUID, ...] = ()
    """The facts that it was shown."""
    wendungen: tuple[str, ...] = ()
    abbruch: str | None = None
    """Why the writer stopped early."""
