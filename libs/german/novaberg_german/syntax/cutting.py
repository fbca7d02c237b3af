"""Lays what the tagger has found over the tokens: where sentences end, and who is mentioned."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from novaberg_contracts.segments import TaggedSegment
from novaberg_german.syntax.lexicon import BRIDGE_NOUNS, CLOSED
from novaberg_german.syntax.tokens import Token
from novaberg_german.syntax.verbs import BRIDGES, verb_form

_SHORTEST, _UNSURE, _SURE = 10, 0.6, 0.85


def cut(tokens: list[Token], segments: Sequence[TaggedSegment]) -> list[Token]:
    """Put a full stop where a segment begins without one."""
    is_punctuated = bool(tokens) and tokens[0].raw[0].isupper() and tokens[-1].raw in ".!?"
    commas = {after.start for token, after in pairwise(tokens) if token.is_("comma")}
    starts = {
        second.start
        for first, second in pairwise(segments)
        if _are_apart(first, second)
        # Whoever sets marks would have set one here. After a comma, the grammar finds its way.
        and not (is_punctuated and first.act == second.act and second.start not in commas)
        and not (second.start in commas and second.confidence < _SURE)
    }
    people = [span for segment in segments for span in segment.spans if span.kind == "person"]
    openings = [span.start for span in people]
    kept: list[Token] = []
    for token in tokens:
        number = bisect_right(openings, token.start)
        token.person = number if number and token.start < people[number - 1].end else 0
        if token.start in starts and kept and not _is_tied_on(token, kept):
            last = kept.pop() if kept[-1].is_("comma") else kept[-1]
            kept.append(Token(".", last.end, last.end, ".", "stop", quote=last.quote))
        kept.append(token)
    return kept


def _are_apart(first: TaggedSegment, second: TaggedSegment) -> bool:
    """A word or two that tell, or words that the tagger can make nothing of, are a scrap."""
    is_short = min(each.end - each.start for each in (first, second)) < _SHORTEST
    is_scrap = first.act == second.act and (is_short or first.confidence < _SURE)
    is_scrap |= is_short and first.confidence < _UNSURE and second.act == "chat"
    return not is_scrap and second.confidence >= _UNSURE


def _is_tied_on(token: Token, before: list[Token]) -> bool:
    """By a mark, a conjunction, or an "ich glaube" that must keep its hold on what follows."""
    forms = (verb_form(word.norm) for word in before[-3:])
    bridged = any(form and form.lemma in BRIDGES and form.finite for form in forms)
    bridged = bridged or before[-1].norm in BRIDGE_NOUNS
    marked = before[-1].is_("stop") or before[-1].raw == ":"
    return marked or bridged or CLOSED.get(token.norm) in ("conjunction", "subordinator")
