"""Requests to forget in unread turns. The release that took them may have found nothing."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta

from novaberg_contracts.forgetting import Stretch
from novaberg_contracts.gateway import StoredMessage
from novaberg_contracts.segments import TaggedSegment, is_private
from novaberg_german.forgetting.clues import holds, name_clue, share
from novaberg_german.forgetting.pieces import GAP, Nearness, Piece, concerned, holding, pieces_of
from novaberg_german.forgetting.requests import (
    Request,
    Topic,
    asking_to_forget,
    heard,
    read_request,
    secrecy_points,
)
from novaberg_german.people import is_role, people_in

_FITS, _FITS_LATELY, _FITS_IN_ITS_TIME = 0.55, 0.42, 0.25
"""For a description: half the share of its words plus the cosine. Nobody can be asked any more."""
_UNBLANKED = re.compile(rf"[^\s{GAP}](?:[^{GAP}]*[^\s{GAP}])?")
_LATELY = timedelta(days=7)


@dataclass(frozen=True)
class OldRequest:
    message: StoredMessage
    request: Request


def request_in(message: StoredMessage, segments: Sequence[TaggedSegment]) -> OldRequest | None:
    text = message.text
    if is_private(segments):
        return OldRequest(message, Request()) if secrecy_points(segments, text) == -1 else None
    asking = asking_to_forget(segments, text)
    if not asking:
        return None
    return OldRequest(message, read_request(text, asking, message.at, message.zone))


def about_strangers(
    edit: StoredMessage, text: str, segments: Sequence[TaggedSegment], known: Sequence[str]
) -> OldRequest:
    """A request about everyone whom the text names, and the facts do not know."""
    keys = {key for s in segments for named in people_in(s, text) for key in named.keys}
    names = sorted(key for key in keys if not is_role(key))
    strangers = [name for name in names if not holds(" ".join(known), name_clue(name))]
    topics = tuple(Topic("", name_clue(name)) for name in strangers)
    return OldRequest(edit, Request(topics=topics))


def announces_a_secret(text: str, segments: Sequence[TaggedSegment]) -> bool:
    return is_private(segments) and secrecy_points(segments, text) == 1


def covered(
    message: StoredMessage,
    segments: Sequence[TaggedSegment],
    requests: Sequence[OldRequest],
    near: Nearness,
) -> tuple[Stretch, ...] | None:
    """What must not become findable: None for nothing, and no spans for all of it."""
    pieces = pieces_of(message.text, heard(segments, message.text))
    hits = {place for place, piece in enumerate(pieces) if piece.act == "forget"}
    for old in requests:
        if old.message.turn >= message.turn:
            hits |= _hits(message, pieces, old, near)
    return concerned(pieces, hits, near) if hits else None


def still_open(
    requests: Sequence[OldRequest], message: StoredMessage, segments: Sequence[TaggedSegment]
) -> list[OldRequest]:
    """Going back in time, "vergiss das" has met its message at the first that tells something."""
    pieces = pieces_of(message.text, heard(segments, message.text))
    if all(piece.is_empty for piece in pieces):
        return list(requests)
    first = next(piece for piece in pieces if piece.act == "forget" or not piece.is_empty)
    return [
        old
        for old in requests
        if not old.request.is_bare
        or old.request.is_about_the_user
        or old.message.turn < message.turn
        or (old.message.turn == message.turn and first.act == "forget")
    ]


def _hits(
    message: StoredMessage, pieces: Sequence[Piece], old: OldRequest, near: Nearness
) -> set[int]:
    request, period = old.request, old.request.period
    is_in_time = period is not None and period[0] <= message.at < period[1]
    if old.message.forgot:
        return holding(pieces, [topic.clue for topic in request.topics])
    if not request.topics:
        return set(range(len(pieces))) if request.is_bare or is_in_time else set()
    is_lately = old.message.at - message.at <= _LATELY
    hits = holding(pieces, [topic.clue for topic in request.topics])
    if period and not (is_in_time or is_lately):
        return set()
    for topic in request.topics:
        for place, piece in enumerate(pieces):
            fit = share(piece.text, topic.clue) / 2 + near(topic.text, piece.text)
            if fit >= (_FITS_IN_ITS_TIME if is_in_time else _FITS_LATELY if is_lately else _FITS):
                hits.add(place)
    return hits


def left_of(segments: Sequence[TaggedSegment], cleaned: str) -> Iterator[TaggedSegment]:
    """The segments, cut down to the stretches that were not blanked."""
    for segment in segments:
        for found in _UNBLANKED.finditer(cleaned, segment.start, segment.end):
            start, end = found.span()
            spans = tuple(span for span in segment.spans if start <= span.start and span.end <= end)
            yield segment.model_copy(update={"start": start, "end": end, "spans": spans})
