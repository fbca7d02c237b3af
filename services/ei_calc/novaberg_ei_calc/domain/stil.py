"""The rule style: how someone writes, judged by the surface of their last texts."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from importlib.resources import files

from pydantic import BaseModel

from novaberg_contracts.emotions import NEUTRAL
from novaberg_ei_calc.domain.tuning import Tuning


class _Lexicon(BaseModel):
    styles: tuple[str, ...]
    points: dict[str, dict[str, int]]
    words: dict[str, frozenset[str]]
    profile_markers: dict[str, tuple[str, ...]]


_LEXICON = _Lexicon(**tomllib.loads(files(__package__).joinpath("stil.toml").read_text("utf-8")))
# From the first letter or digit of a whitespace-separated chunk to its last.
_WORD = re.compile(r"[^\W_](?:\S*[^\W_])?")
_SENTENCE_END = re.compile(r"[.!?]+")
_EMOJI = re.compile("[\U0001f300-\U0001f9ff\u2600-\u27bf]")


@dataclass(frozen=True)
class Stil:
    stil: str
    scores: dict[str, int]


def score(text: str) -> dict[str, int] | None:
    """The points of one text for each style, or None if it is blank."""
    if not text.strip():
        return None
    scores = dict.fromkeys(_LEXICON.styles, 0)
    for name, times in _features(unicodedata.normalize("NFC", text)).items():
        for style, points in _LEXICON.points[name].items():
            scores[style] += times * points
    return scores


def profile_style(profil: str) -> str | None:
    """The style that a prose profile of the speaker points to."""
    lowered = unicodedata.normalize("NFC", profil).lower()
    for style in _LEXICON.styles:
        if any(marker in lowered for marker in _LEXICON.profile_markers[style]):
            return style
    return None


def stil(scored: Iterable[Mapping[str, int] | None], usual: str | None, tuning: Tuning) -> Stil:
    """Sum one speaker's last scores. `usual`, the profile's style, decides a close call."""
    recent = [points for points in scored if points][-tuning.stil_texts :]
    scores = {style: sum(points[style] for points in recent) for style in _LEXICON.styles}
    first, second, *_ = sorted(scores, key=lambda style: -scores[style])
    if not recent or scores[first] < tuning.stil_minimum:
        return Stil(NEUTRAL, scores)
    close = scores[first] - scores[second] < tuning.stil_lead
    return Stil(usual if close and usual and scores[usual] > 0 else first, scores)


def _features(text: str) -> dict[str, int]:
    """How often each feature counts: once, but for slang and politeness."""
    chunks = len(text.split())
    words = _WORD.findall(text)
    lowered = {word.lower() for word in words}
    sentences = [part for part in _SENTENCE_END.split(text) if part.strip()]
    length = sum(len(part.split()) for part in sentences) / len(sentences) if sentences else 0
    emoji = bool(_EMOJI.search(text))
    slang = len(lowered & _LEXICON.words["slang"])
    abbreviation = bool(lowered & _LEXICON.words["abbreviation"])
    return {
        "short_sentences": length < 8,
        "long_sentences": length > 15,
        "many_commas": chunks > 3 and text.count(",") / chunks > 0.1,
        "punctuated": "." in text and "," in text,
        "unpunctuated": "." not in text and "," not in text,
        "exclamations": text.count("!") > 1,
        "emoji": emoji,
        "slang": slang,
        "politeness": _politeness(text, sentences),
        "long_words": chunks > 3 and sum(len(word) > 10 for word in words) / chunks > 0.1,
        "interjection": bool(lowered & _LEXICON.words["interjection"]),
        "ellipsis": "..." in text,
        "shouting": any(len(word) >= 3 and word.isupper() for word in words),
        "abbreviation": abbreviation,
        "subjunctive": bool(lowered & _LEXICON.words["subjunctive"]),
        "plain": not (emoji or slang or abbreviation),
    }


def _politeness(text: str, sentences: list[str]) -> int:
    # At the start of a sentence, "Sie" may as well mean "she" or "they".
    inner = {word for sentence in sentences for word in _WORD.findall(sentence)[1:]}
    phrases = sum(phrase in text.lower() for phrase in _LEXICON.words["polite_phrases"])
    return len(inner & _LEXICON.words["polite_address"]) + phrases
