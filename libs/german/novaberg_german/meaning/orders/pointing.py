"""Fills an order that points back ("schreib das auf") from earlier messages."""

from collections.abc import Sequence
from dataclasses import replace

from novaberg_german.meaning.orders.commands import without_openers
from novaberg_german.meaning.orders.entries import entered
from novaberg_german.meaning.orders.notes import with_content
from novaberg_german.meaning.orders.reader import read_requests
from novaberg_german.meaning.orders.request import Request
from novaberg_german.meaning.orders.words import tokenize, trimmed

_REACH = 2


def with_earlier_content(request: Request, earlier: Sequence[str]) -> Request:
    """`earlier` holds the user's messages, the latest first. Orders and a bare yes are skipped."""
    for message in earlier[:_REACH]:
        words = tokenize(message)
        if not trimmed(without_openers(words)) or read_requests(message):
            continue
        if request.agent == "notizen":
            return with_content(request, words)
        said = entered(trimmed(without_openers(words)), reminder=request.event_type == "erinnerung")
        time = request.zeitausdruck or said[0].zeitausdruck
        return replace(
            said[0], zeitausdruck=time, vorlauf=request.vorlauf, ausdruck=request.ausdruck
        )
    return request
