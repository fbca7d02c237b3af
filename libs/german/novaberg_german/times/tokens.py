"""Text into tagged tokens: words by the lexicon, digits by their shape."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from novaberg_german.text.names import fold
from novaberg_german.times.counts import counts_in
from novaberg_german.times.english import Word, as_german
from novaberg_german.times.lexicon import (
    IDIOMS,
    SPELLINGS,
    Tags,
    look_up,
    number_tags,
    split_compound,
)
from novaberg_german.times.phrase import Clock

_SHAPES = re.compile(
    r"""
      (?P<iso>\d{4}-\d\d-\d\d(?!\d)T?)
    | (?P<date>\d\d?\.\d\d?\.(?:\ ?(?:19|20)\d\d|\d{4}|\d\d)(?![\d:]|\.\d|\ ?uhr)
        | \d\d?\.\ \d\d?\.(?!\d)(?:\ ?\d{4}(?!\d))?
        | \d\d?/\d\d?/\d{4}(?!\d)
        | [0-3]\d/(?:0\d|1[0-2])(?![\d/]))
    | (?P<clock>\d\d?:\d\d(?::\d\d)?(?!\d) | \d\d?h\d\d(?!\d) | \d\d?,\d\d(?=\ ?uhr))
    | (?P<dotted>\d\d?\.\d\d?(?!\d|\.\d(?![\d:.]|\ ?uhr))\.?)
    | (?P<decimal>\d{1,3},\d\d?(?!\d))
    | (?P<other>\d+(?:[.,:]\d+)+ | \d{5,})
    | (?P<ordinal>\d\d?(?:\.|(?:te[nrm]?|th|(?<=1)st|(?<=2)nd|(?<=3)rd)\b))
    | (?P<number>\d+)
    | (?P<word>[^\W\d_](?:[^\W\d_]|\u0308)*)
    | (?P<mark>[^\s'’])
    """,
    re.VERBOSE | re.IGNORECASE,
)
_DIGITS = re.compile(r"\d+")
_ABBREVIATED = frozenset({"ca", "min", "std", "vorm", "nachm", "zwischen"})
_POSSESSIVES = ("mein", "dein", "sein", "ihr", "unser")


@dataclass(frozen=True, slots=True)
class Token:
    word: str
    start: int
    end: int
    tags: Tags = field(default_factory=dict)


_EDGE = Token("", 0, 0)


def tokenize(text: str) -> list[Token]:
    tokens: list[Token] = []
    matches = {match.span(): match for match in _SHAPES.finditer(text)}
    said = [Word(_folded(match[0]), *span) for span, match in matches.items()]
    kept = set(said)
    for word in as_german(said):
        if word.text == "." and tokens and _takes_dot(tokens[-1], word.start):
            continue
        match = matches[word.start, word.end] if word in kept else _SHAPES.match(word.text)
        tokens.extend(_read(word, match and match.lastgroup))
    _silence_idioms(tokens)
    for start, end in counts_in(text):
        tokens = [Token("", t.start, t.end) if start <= t.start < end else t for t in tokens]
    return [_in_context(tokens, i, text) for i in range(len(tokens))]


def _folded(word: str) -> str:
    return fold(word).replace("–", "-")


def _read(said: Word, shape: str | None) -> Iterator[Token]:
    word, start, end = said
    if shape not in ("word", "mark"):
        yield Token(word, start, end, _digit_tags(shape, word))
    else:
        word = SPELLINGS.get(word, word)
        for part in split_compound(word) or (word,):
            yield Token(part, start, end, look_up(part))


def _digit_tags(shape: str | None, word: str) -> Tags:
    if shape == "other":
        return {}
    numbers = [int(digits) for digits in _DIGITS.findall(word)]
    padded = word.startswith("0")
    match shape:
        case "iso":
            return {"DATE": numbers[::-1]}
        case "date":
            return {"DATE": numbers}
        case "clock":
            return {"CLOCK": Clock.of(numbers[0], numbers[1], padded=padded)}
        case "dotted":
            return _dotted_tags(word, *numbers)
        case "decimal":
            return {"FRACTION": float(word.replace(",", "."))}
        case "ordinal":
            # The dot may as well end the sentence.
            return {"ORDINAL": numbers[0]} | number_tags(numbers[0], padded=padded)
        case _:
            return number_tags(numbers[0], padded=padded)


def _dotted_tags(word: str, first: int, second: int) -> Tags:
    """ "3.4." is a date, "8.30" a time, and "9.10" either."""
    tags: Tags = {}
    if len(word.split(".")[1]) == 2 and first <= 24 and second < 60:
        tags["DOTTED_CLOCK"] = Clock.of(first, second, padded=word.startswith("0"))
    else:
        tags["FRACTION"] = float(word.rstrip("."))
    if 1 <= second <= 12 or "DOTTED_CLOCK" not in tags:
        tags["DATE" if word.endswith(".") else "DOTTED_DATE"] = [first, second]
    return tags


def _takes_dot(token: Token, position: int) -> bool:
    short = token.word in _ABBREVIATED or token.tags.keys() & {"SHORT_WEEKDAY", "SHORT_MONTH"}
    return bool(short) and token.end == position


def _silence_idioms(tokens: list[Token]) -> None:
    words = [token.word for token in tokens]
    present = set(words)
    for idiom in (idiom for idiom in IDIOMS if present.issuperset(idiom)):
        for i in range(len(words)):
            if tuple(words[i : i + len(idiom)]) == idiom:
                for j in range(i, i + len(idiom)):
                    tokens[j] = Token("", tokens[j].start, tokens[j].end)


def _in_context(tokens: list[Token], i: int, text: str) -> Token:
    """Drops the meanings of a word that its neighbours rule out."""
    token, capital = tokens[i], text[tokens[i].start].isupper()
    before = tokens[i - 1] if i else _EDGE
    after = tokens[i + 1] if i + 1 < len(tokens) else _EDGE
    if token.word == "so":
        sunday = len(tokens) == 1 or _is_sunday(before, after, capital=capital)
        return replace(token, tags={"SHORT_WEEKDAY": 6} if sunday else {"ABOUT": True})
    if token.word == "morgen" and capital and "DETERMINER" in before.tags:
        return replace(token, tags={"DAYPART": token.tags["DAYPART"]})
    possessed = i > 1 and tokens[i - 2].word.startswith(_POSSESSIVES)
    if capital and "TITLE" in before.tags and not possessed:
        return replace(token, tags={})
    return token


def _is_sunday(before: Token, after: Token, *, capital: bool) -> bool:
    """ "so" is Sunday only where the particle makes no sense."""
    return bool(
        before.word in ("am", "-")
        or before.tags.keys() & {"DEIXIS", "EVERY"}
        or after.tags.keys() & {"DATE", "DOTTED_DATE"}
        or (capital and (before.word.isalpha() or after.word[:1].isdigit()))
    )
