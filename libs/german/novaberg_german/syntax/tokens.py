"""Splits raw text into words and marks, and notes which of them are quoted."""

import re
import unicodedata
from dataclasses import dataclass

from novaberg_german.syntax.clauses import WordClass
from novaberg_german.syntax.lexicon import ABBREVIATIONS
from novaberg_german.syntax.verbs import VerbForm
from novaberg_german.text.words import LETTER

_TOKEN = re.compile(
    rf"""(?P<link>https?://\S+)
      | (?P<smiley>[:;]-?[()DP](?!\w))
      | (?P<number>\d+(?:[.:,/-]\d+)*(?![^\W_]))
      | (?P<word>[^\W_]{LETTER}*(?:[-'’´`&/]{LETTER}+)*(?:(?<=[sxz])['’](?!\w))?)
      | (?P<mark>\n|\S)""",
    re.VERBOSE,
)
_PAUSES = frozenset(",:()-–—/=")
_SILENT = frozenset("*_'’‘‚´`#@~%€$\ufe0f\u200d\ufeff")
_QUOTES = frozenset('"„“”«»')
_LONGEST_ORDINAL = 2


@dataclass
class Token:
    raw: str
    start: int
    end: int
    norm: str
    """Standard spelling in lower case."""
    kind: WordClass | None = None
    text: str = ""
    """Standard spelling in its proper case."""
    lemma: str = ""
    verb: VerbForm | None = None
    quote: int = 0
    """Which quotation it stands in, counted from 1."""
    relative: bool = False
    known: bool = False
    """One of the names that the caller knows."""
    person: int = 0
    """Which of the tagger's person spans it stands in, counted from 1."""
    shouted: bool = False
    """The whole message is in capitals, so they say nothing about this word."""

    def is_(self, *kinds: WordClass) -> bool:
        return self.kind in kinds

    def can_be(self, roles: str) -> bool:
        return self.kind == "verb" and self.verb is not None and self.verb.can_be(roles)

    @property
    def finite(self) -> bool:
        return self.can_be("123pi")

    @property
    def nominal(self) -> bool:
        return self.kind in {"noun", "name"}

    @property
    def boundary(self) -> bool:
        return self.kind in {"comma", "stop", "conjunction", "subordinator"}


EDGE = Token("", 0, 0, "", "stop")
"""What lies before the first token and after the last."""


def at(tokens: list[Token], index: int) -> Token:
    return tokens[index] if 0 <= index < len(tokens) else EDGE


def tokenize(text: str) -> list[Token]:
    tokens: list[Token] = []
    quotes, inside, cited_line = 0, False, False
    for match in _TOKEN.finditer(text):
        raw, last = match.group(), at(tokens, len(tokens) - 1)
        if raw in _QUOTES or (raw == ">" and last.raw in {"", "\n"}):
            inside, cited_line = not inside, raw == ">"
            quotes += inside
        elif raw == "." and last.end == match.start() and _takes_full_stop(last):
            last.raw, last.end = last.raw + ".", match.end()
        elif raw not in _SILENT:
            norm = unicodedata.normalize("NFC", raw).lower()
            kind = _kind(match.lastgroup, raw)
            tokens.append(Token(raw, *match.span(), norm, kind, quote=quotes if inside else 0))
            if raw == "\n" and cited_line:
                inside = cited_line = False
    return tokens


def _takes_full_stop(token: Token) -> bool:
    if token.kind == "number":
        return not token.raw.endswith(".") and len(token.raw.split(".")[-1]) <= _LONGEST_ORDINAL
    return token.raw.lower() in ABBREVIATIONS


def _kind(group: str | None, raw: str) -> WordClass | None:
    if group == "number":
        return "number"
    if group == "link":
        return "noun"
    if group == "word" or raw in "&+":
        return None
    return "comma" if raw in _PAUSES else "stop"
