"""The short-term memory: what an exchange leaves in it, and what that reinforces."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from uuid import UUID

from novaberg_contracts.ei_calc import ReplyAssessed
from novaberg_contracts.gedaechtnis import Episode, Labels
from novaberg_contracts.perception import Perception, Segment
from novaberg_contracts.sachlage import SachlageClosed
from novaberg_contracts.timeline import When
from novaberg_gedaechtnis.domain.salience import lifetime, nova_salience, reinforced
from novaberg_gedaechtnis.domain.tuning import Tuning
from novaberg_german import times
from novaberg_german.text.names import fold


@dataclass(frozen=True)
class Entry:
    episode: Episode
    salienz_eingang: float
    verfaellt: datetime
    haeufigkeit: int = 1

    def salience(self, tuning: Tuning) -> float:
        """On the raw scale."""
        return reinforced(self.salienz_eingang, self.haeufigkeit, tuning)


def topic_keys(themen: Iterable[str]) -> set[str]:
    return {fold(thema.strip()) for thema in themen} - {""}


def entries_of(
    exchange: ReplyAssessed,
    closed: SachlageClosed | None,
    turn: int,
    at: datetime,
    new_id: Callable[[], UUID],
    tuning: Tuning,
) -> list[Entry]:
    """One entry for each segment that is salient enough."""
    of_user = max((s.salienz for s in exchange.segments if s.beobachter == "user"), default=0.0)
    entries = []
    for segment in exchange.segments:
        raw = segment.salienz
        if segment.beobachter == "assistant":
            raw = nova_salience(raw, of_user, exchange.nova.arousal)
        if raw < tuning.salienz_minimum or not segment.inhalt.strip():
            continue
        episode = Episode(
            id=new_id(),
            turn=turn,
            gesagt=at,
            beobachter=segment.beobachter,
            inhalt=segment.inhalt.strip(),
            themen=segment.themen,
            entitaeten=closed.entities if closed else (),
            labels=_labels(segment, exchange),
        )
        entries.append(Entry(_dated(episode, segment, closed), raw, at + lifetime(raw, tuning)))
    return entries


def reinforce(
    known: Sequence[Entry], new: Sequence[Entry], at: datetime, tuning: Tuning
) -> list[Entry]:
    """The known entries that share a topic with a new one, as they stand afterwards."""
    topics = [topic_keys(entry.episode.themen) for entry in new]
    changed = []
    for entry in known:
        own = topic_keys(entry.episode.themen)
        if hits := sum(not own.isdisjoint(keys) for keys in topics):
            stronger = replace(entry, haeufigkeit=entry.haeufigkeit + hits)
            renewed = at + lifetime(stronger.salience(tuning), tuning)
            changed.append(replace(stronger, verfaellt=max(entry.verfaellt, renewed)))
    return changed


def _labels(segment: Segment, exchange: ReplyAssessed) -> Labels:
    if segment.beobachter == "user" and exchange.user:
        perception, vektor = exchange.user.perception, exchange.user.vektor
    else:
        perception, vektor = exchange.perception or Perception(), exchange.nova.vektor
    return Labels(
        **perception.model_dump(include={"arousal", "sprach_stil", "beziehungs_dynamik", "tone"}),
        **segment.model_dump(
            include={"emotion", "modus", "intentionen", "gedaechtnistyp", "dimension"}
        ),
        vektor=vektor,
    )


def _dated(episode: Episode, segment: Segment, closed: SachlageClosed | None) -> Episode:
    """Hang the episode on the turn's calendar entry, or else on the date that it names."""
    if closed is None or segment.zeitausdruck is None:
        return episode
    if len(closed.entries) == 1:
        (entry,) = closed.entries
        return episode.model_copy(update={"entry_id": entry.id, "zeit": entry.zeit})
    ahead, behind = (
        times.resolve(segment.zeitausdruck, episode.gesagt, closed.zone, zeitlage=zeitlage)
        for zeitlage in ("angekuendigt", "berichtet")
    )
    # A segment does not say whether it looks ahead or back, so only a date that is clear counts.
    if not isinstance(ahead, times.Reading) or ahead != behind:
        return episode
    zeit = When(start=ahead.start, ende=ahead.end, praezision=ahead.precision, zone=closed.zone)
    return episode.model_copy(update={"zeit": zeit})
