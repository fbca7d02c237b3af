"""When the tagger's marks are believed.

It takes many a plain "Ich bin Bäckerin" for play or a quotation, so a mark counts only beside some
sign of it, however faint. The rules need a whole construction, and miss far more.
"""

import re
from collections.abc import Iterator, Sequence

from novaberg_contracts.segments import Mark, TaggedSegment
from novaberg_german.meaning.cues import cue_pattern

_SIGNS: dict[Mark, re.Pattern[str]] = {
    mark: cue_pattern(f"signs.{mark}") for mark in ("wish", "play", "quote")
}
_EARNEST = cue_pattern("signs.earnest")
_FRAME = cue_pattern("signs.frames", "stance.figures")
_REACH = 200
_LEAD_IN = re.compile(r"^(?:(?:(?!\b(?:ich|wir)\b).)*?(?=[,:]? (?:ich|wir)\b))?", re.IGNORECASE)
_SHOWN = re.compile(
    r"\b(?:guck|kuck|schau|lies|hör)[^.!?\n]{0,20}?\bwas (?!ich\b|wir\b)[^.!?,\n]{1,40}?"
    r"(?:schr(?:ei|ie)b|schick|text|mail)\w*(?: hat)?,? (?P<quote>(?:ich|wir)\b[^.!?\n]*)",
    re.IGNORECASE,
)
_QUOTE_ENDS = re.compile(r"\n|(?<=\S)[\"“”«»]")


def believed(segments: Sequence[TaggedSegment], text: str) -> list[TaggedSegment]:
    """The segments without the marks of stance that nothing in the text bears out."""
    segments = [_with_shown_quote(segment, text) for segment in segments]
    # The tagger may leave the words that introduce a quotation in its segment.
    own_words = " ".join(
        _LEAD_IN.findall(s.words(text))[0] if "quote" in s.marks else s.words(text)
        for s in segments
    )
    is_passed_on = _SIGNS["quote"].search(own_words) is not None
    framed = (s for s in segments if _FRAME.search(text, max(s.start - _REACH, 0), s.end))
    fiction = next((s.start for s in framed if "play" in s.marks), len(text))
    earnest = found.start() if (found := _EARNEST.search(text, fiction)) else len(text)

    def holds(mark: Mark, segment: TaggedSegment) -> bool:
        if mark == "quote" or mark not in _SIGNS:
            return mark != "quote" or is_passed_on
        if mark == "play" and _EARNEST.search(segment.words(text)):
            return False
        reach = _REACH if mark == "play" else 0
        return bool(_SIGNS[mark].search(text, max(segment.start - reach, 0), segment.end + reach))

    def marks(segment: TaggedSegment) -> tuple[Mark, ...]:
        if segment.act == "tell" and fiction <= segment.start < segment.end <= earnest:
            return ("play",)
        return tuple(mark for mark in segment.marks if holds(mark, segment))

    return [s.model_copy(update={"marks": marks(s)}) for s in _with_whole_quotes(segments, text)]


def _with_shown_quote(segment: TaggedSegment, text: str) -> TaggedSegment:
    """In "guck mal, was Ida schreibt, ich …" no colon says where her words begin."""
    quotes = (found.span("quote") for found in _SHOWN.finditer(text))
    is_in_one = any(start < segment.end and segment.start < end for start, end in quotes)
    is_new = is_in_one and "quote" not in segment.marks
    return segment.model_copy(update={"marks": (*segment.marks, "quote")}) if is_new else segment


def _with_whole_quotes(segments: Sequence[TaggedSegment], text: str) -> Iterator[TaggedSegment]:
    """What is passed on after a colon goes on to the end of its line, or to a closing mark."""
    first = next((s.start for s in segments if "quote" in s.marks), 0)
    start = text.rfind(":", 0, first)
    end = found.end() if (found := _QUOTE_ENDS.search(text, first)) else len(text)
    for segment in segments:
        is_inside = 0 <= start < segment.start < end and segment.is_asserted
        marks = (*segment.marks, "quote") if is_inside else segment.marks
        yield segment.model_copy(update={"marks": marks})
