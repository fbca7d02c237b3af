"""What only sounds like a question or a courtesy, and must not be answered as one."""

import re

from novaberg_contracts.briefing import Briefing, Finding
from novaberg_contracts.derivation import Act
from novaberg_contracts.emotions import group_of
from novaberg_contracts.segments import ASKING, TELLING
from novaberg_responder.domain.claims import words_of
from novaberg_responder.domain.draft import DraftRequest
from novaberg_responder.domain.phrasebook import table
from novaberg_responder.domain.stance import perceived

MARKED = 0.5
_LIKELY = 0.5
_COURTESIES = ("gruss", "dank", "abschied", "entschuldigung")
_SHORT, _REMARK = 8, 5
"""In words: a message that may be all courtesy, and a remark such as "wer braucht denn so was"."""


def as_meant(request: DraftRequest) -> DraftRequest:
    briefing = request.briefing
    befunde = tuple(f for f in briefing.befunde if not _is_musing(f, briefing))
    akte = tuple(act for act in briefing.akte if _is_meant(act, briefing))
    heard = briefing.model_copy(update={"befunde": befunde, "akte": akte})
    return request.model_copy(update={"briefing": heard})


def _is_musing(finding: Finding, briefing: Briefing) -> bool:
    asks = any(s.act in ASKING and s.confidence >= _LIKELY for s in briefing.segments)
    if asks or finding.frage.art != "offen":
        return False
    is_news = perceived(briefing).anlass is not None and "?" not in (briefing.text or "")
    return is_news or (finding.status == "unbekannt" and _is_sigh(briefing))


def _is_meant(act: Act, briefing: Briefing) -> bool:
    text, segments = briefing.text or "", briefing.segments
    tells = any(segment.act in TELLING for segment in segments)
    if act == "weltwissen":
        asked = [word for s in segments if s.act == "world" for word in words_of(s.words(text))]
        is_remark = tells and "?" not in text and len(asked) <= _REMARK
        return not (is_remark or _is_sigh(briefing))
    if act in _COURTESIES and re.search(table("courtesies")["weitergesagt"], text):
        return False
    if act == "dank" and tells and re.search(table("courtesies")["bitterer_dank"], text):
        return False
    if act in _COURTESIES and tells and len(words_of(text)) > _SHORT:
        # In the middle of a story, "hallo" and "sorry" are someone else's words.
        return not {segments[0].act, segments[-1].act} <= TELLING
    return True


def _is_sigh(briefing: Briefing) -> bool:
    """Someone upset who asks "Wie soll das gehen?" does not want to hear that she does not know."""
    felt = perceived(briefing)
    is_upset = group_of(felt.emotion) == "negativ" and felt.arousal >= MARKED
    return is_upset and "information_erfragen" not in felt.intentionen
