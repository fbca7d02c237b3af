"""What a turn leaves for a language model to say. Answers, outcomes and danger are code's."""

import re
from collections.abc import Collection
from datetime import timedelta

from novaberg_contracts.briefing import Briefing, Finding
from novaberg_contracts.responder import Task
from novaberg_contracts.segments import ASKING, ORDERING, TELLING, SegmentAct, is_private
from novaberg_german.text.words import content_words
from novaberg_responder.domain.draft import DraftRequest
from novaberg_responder.domain.outcomes import report
from novaberg_responder.domain.phrasebook import Voice, table
from novaberg_responder.domain.stance import (
    is_heavy,
    is_personal,
    is_plain,
    is_serious,
    tells_of_tears,
)

SAME_TALK = timedelta(hours=1)

_ORDERS: frozenset[SegmentAct] = ORDERING | {"keep", "forget", "undo"}
_AFTERTHOUGHTS = ("merkangebot", "luecke")
_LIKELY, _SURE = 0.5, 0.8
_WORTH_A_REACTION = 12
"""Words that are told beside an order."""
_HARD_TO_FOLLOW = 35
"""From so many words on, blind judges preferred the embedded engine to a small model."""


def task_of(request: DraftRequest) -> Task | None:
    briefing = request.briefing
    is_asking_back = briefing.frage is not None and briefing.frage.art not in _AFTERTHOUGHTS
    if briefing.text is None or request.perception.gefahr or is_asking_back:
        return None
    if is_private(briefing.segments) or "sachlage" in briefing.failed or starts_anew(briefing):
        return None
    if wish := _wish(request):
        return wish
    if to_answer(request) or not {"faehigkeiten", "datum"}.isdisjoint(briefing.akte):
        return None
    told = _said(briefing, TELLING)
    if report(Voice(request)):
        return "talk" if len(told.split()) >= _WORTH_A_REACTION else None
    if briefing.frage and briefing.frage.art == "merkangebot":
        return "talk" if len(_said(briefing, {"tell"}).split()) >= _WORTH_A_REACTION else None
    if is_order(briefing) and not briefing.frage:
        return None
    if _only_nods(briefing):
        return None
    has_own_greeting = briefing.recalled.follow_up or briefing.gratulieren
    return None if has_own_greeting and "gruss" in briefing.akte and not told else "talk"


def is_beyond_a_small_model(request: DraftRequest) -> bool:
    """It jokes at grave news, mixes up who did what in a story, and makes up a life of its own."""
    briefing, text = request.briefing, request.briefing.text or ""
    if briefing.rollenspiel or briefing.befunde or "weltwissen" in briefing.akte:
        return False
    if briefing.frage or report(Voice(request)) or is_personal(briefing):
        return True
    is_delicate = is_heavy(briefing) or is_serious(briefing) or tells_of_tears(briefing)
    is_delicate |= request.has_just_sympathised
    is_factual = bool(briefing.aussagen or (is_plain(briefing) and _said(briefing, TELLING)))
    return "?" not in text and (is_delicate or is_factual or len(text.split()) > _HARD_TO_FOLLOW)


def to_answer(request: DraftRequest) -> list[Finding]:
    """With a model, "I don't know" is no answer to what was no question about the user's life."""
    briefing = request.briefing
    is_doubtful = _said(briefing, ASKING) and not _said(briefing, ASKING, _LIKELY)
    if is_doubtful or _goes_on(request):
        return [finding for finding in briefing.befunde if not _is_empty(finding)]
    general = _said(briefing, {"world"}, _SURE)
    return [
        finding
        for finding in briefing.befunde
        if not _is_empty(finding)
        or not (_has("rat", finding.frage.text) or _overlaps(finding.frage.text, general))
    ]


def is_unanswered(request: DraftRequest) -> bool:
    """Code has found nothing, though what she knows of the matter may imply the answer."""
    briefing = request.briefing
    is_free = not (briefing.frage or request.perception.gefahr or report(Voice(request)))
    has_material = briefing.recalled.memories or any(mappe.facts for mappe in briefing.mappen)
    is_open = bool(briefing.befunde) and all(map(_is_empty, briefing.befunde))
    return is_free and is_open and bool(has_material) and not briefing.failed


def is_order(briefing: Briefing) -> bool:
    return bool(_said(briefing, _ORDERS, _SURE))


def starts_anew(briefing: Briefing) -> bool:
    """What was said before must not be shown to the model again."""
    results = briefing.ergebnis
    return results.vergessen or results.zurueckgenommen in ("ganz", "teilweise")


def left_to_answer(request: DraftRequest) -> str:
    """The message without what code has dealt with, which a model would answer a second time."""
    briefing, text = request.briefing, request.briefing.text or ""
    dealt_with = {
        *(ASKING if to_answer(request) else ()),
        *(_ORDERS if report(Voice(request)) else ()),
    }
    said = ((segment.act, segment.words(text)) for segment in briefing.segments)
    left = [words for act, words in said if act not in dealt_with or _has("rat", words)]
    return " ".join(left) if 0 < len(left) < len(briefing.segments) else text


def _wish(request: DraftRequest) -> Task | None:
    briefing = request.briefing
    answered = " ".join(finding.frage.text for finding in to_answer(request))
    general = _said(briefing, {"world"}, _LIKELY)
    asked = "" if _overlaps(general, answered) else general
    if briefing.rollenspiel or "freitext" in briefing.akte or _has("text", asked):
        return "write"
    if "rat" in briefing.akte or any(_has("rat", f.frage.text) for f in briefing.befunde):
        return "advise"
    if _goes_on(request) and not answered:
        return request.recent.aufgabe
    is_rhetorical = _said(briefing, {"chat"}, _LIKELY) == briefing.text
    if not (asked or ("weltwissen" in briefing.akte and not is_rhetorical)):
        return None
    return "advise" if _has("eigenes", asked) else "explain"


def _goes_on(request: DraftRequest) -> bool:
    """Whether the message is about the recipe or the mail that she has just written."""
    briefing, text = request.briefing, request.briefing.text or ""
    if request.recent.aufgabe in (None, "talk") or not briefing.exchanges:
        return False
    last = briefing.exchanges[-1]
    names_someone = any(objekt.entity and objekt.entity.link for objekt in briefing.objekte)
    if request.at - last.at > SAME_TALK or names_someone or report(Voice(request)):
        return False
    if _said(briefing, {"rule"}):
        return True
    shares_a_word = not set(content_words(text)).isdisjoint(content_words(last.reply))
    return bool(briefing.befunde) and shares_a_word and not _has("eigenes", text)


def _only_nods(briefing: Briefing) -> bool:
    """To a "Ja." that answers nothing, a model makes something up."""
    said = [briefing.text or "", *(exchange.reply for exchange in briefing.exchanges[-1:])]
    return not content_words(said[0]) and not any(text.rstrip().endswith("?") for text in said)


def _is_empty(finding: Finding) -> bool:
    return finding.status == "unbekannt" and not (finding.facts or finding.geburtsfrage)


def _said(briefing: Briefing, acts: Collection[SegmentAct], confidence: float = 0.0) -> str:
    fitting = (s for s in briefing.segments if s.act in acts and s.confidence >= confidence)
    return " ".join(segment.words(briefing.text or "") for segment in fitting)


def _overlaps(one: str, other: str) -> bool:
    return bool(one and other) and (one in other or other in one)


def _has(pattern: str, text: str) -> bool:
    return re.search(table("tasks")["muster"][pattern], text.lower()) is not None
