"""The short-term memory: what an exchange leaves behind, and what that reinforces."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from uuid import UUID

from novaberg_contracts.ei_calc import ReplyAssessed
from novaberg_contracts.gateway import StoredMessage
from novaberg_contracts.gedaechtnis import Episode, Labels
from novaberg_contracts.perception import Perception, Segment
from novaberg_contracts.sachlage import SachlageClosed
from novaberg_gedaechtnis.domain.passages import Cut, cut
from novaberg_gedaechtnis.domain.salience import lifetime, nova_salience, reinforced
from novaberg_gedaechtnis.domain.tuning import Tuning
from novaberg_german.text.names import fold
from novaberg_german.text.words import words

_UNRATED = Segment(beobachter="user", text="", inhalt="", salienz=0)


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
    closed: SachlageClosed,
    turn: int,
    at: datetime,
    new_id: Callable[[], UUID],
    tuning: Tuning,
) -> list[Entry]:
    """All that the user told, and what is salient of her reply."""

    def entry(text: str, segment: Segment, raw: float, **fields: object) -> Entry:
        said = {"id": new_id(), "turn": turn, "gesagt": at, "inhalt": text, **fields}
        rated = {"themen": segment.themen, "labels": _labels(segment, exchange)}
        episode = Episode.model_validate(
            {**said, **rated, "beobachter": segment.beobachter, "entitaeten": closed.entities}
        )
        is_salient = raw >= tuning.salienz_minimum
        return Entry(episode, raw, at + lifetime(raw, tuning) if is_salient else at)

    rated = [segment for segment in exchange.segments if segment.beobachter == "user"]
    entries = []
    for each in cut(exchange.text or "", closed.segments or (), at, closed.zone, closed.bindungen):
        segment = max(rated, key=lambda s: _overlap(s.text, each.text), default=_UNRATED)
        dated = _dated(each, closed)
        entries.append(entry(each.text, segment, segment.salienz, telling=each.telling, **dated))
    of_user = max((segment.salienz for segment in rated), default=0.0)
    for segment in (s for s in exchange.segments if s not in rated):
        raw = nova_salience(segment.salienz, of_user, exchange.nova.arousal)
        if raw >= tuning.salienz_minimum and segment.inhalt.strip():
            entries.append(entry(segment.inhalt.strip(), segment, raw))
    return entries


def restored_entries(
    cuts: Sequence[Cut],
    message: StoredMessage,
    kept: Sequence[Episode],
    new_id: Callable[[], UUID],
) -> list[Entry]:
    """The passages of an earlier message. What format 1 `kept` of it becomes the nearest one."""
    heirs: dict[int, Episode] = {}
    for episode in kept:
        overlaps = {
            n: _overlap(episode.inhalt, c.text) for n, c in enumerate(cuts) if n not in heirs
        }
        if overlaps and max(overlaps.values()):
            heirs[max(overlaps, key=overlaps.__getitem__)] = episode
    felt = message.user.perception if message.user else Perception(salienz=0)
    entries = []
    for place, each in enumerate(cuts):
        episode = heirs.get(place) or Episode(
            id=new_id(),
            turn=message.turn,
            gesagt=message.at,
            beobachter="user",
            inhalt=each.text,
            labels=Labels(emotion=felt.emotion, arousal=felt.arousal),
        )
        zeit = episode.zeit if episode.entry_id else each.zeit
        reread = {"inhalt": each.text, "telling": each.telling, "zeit": zeit}
        entries.append(Entry(episode.model_copy(update=reread), felt.salienz, message.at))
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


def _overlap(one: str, other: str) -> int:
    return len(set(words(one)) & set(words(other)))


def _dated(passage: Cut, closed: SachlageClosed) -> dict[str, object]:
    """If the turn wrote a calendar entry for its day, the passage follows that entry's moves."""
    day = passage.zeit and passage.zeit.local_start.date()
    entries = [entry for entry in closed.entries if entry.zeit.local_start.date() == day]
    if not entries:
        return {"zeit": passage.zeit}
    entry = max(entries, key=lambda entry: _overlap(entry.titel, passage.text))
    return {"entry_id": entry.id, "zeit": entry.zeit}
