"""Finds the names, numbers and dates that a model has made up."""

import re

from novaberg_german.syntax.lexicon import FIRST_NAMES, is_common_first_name, name_kind
from novaberg_german.syntax.model import load_parser
from novaberg_german.text.names import name_keys
from novaberg_german.times.wording import MONTHS, WEEKDAYS

_TOKEN = re.compile(r"\d+|[^\W\d]+|\S")
_NUMERALS = "zwei drei vier fünf sechs sieben acht neun zehn elf zwölf"
_NUMBERS = {word: str(number) for number, word in enumerate(_NUMERALS.split(), start=2)}
_DATES = frozenset(name.lower() for name in (*MONTHS, *WEEKDAYS))
_STAMP_CLOCK = re.compile(r"\d\d:\d\d\]")
_LIST_NUMBER = re.compile(r"^\d+[.)](?=\s)")


class Grounds:
    """All that a prompt says. Its methods block, and the first call loads the German model."""

    def __init__(self, prompt: str) -> None:
        tokens = _TOKEN.findall(_STAMP_CLOCK.sub("", prompt))
        self._known = {key for token in tokens for key in _keys(token)}

    def lacks_detail(self, sentence: str, *, is_english: bool = False) -> bool:
        """Whether the sentence has a name, number or date that the prompt has not."""
        tokens = _TOKEN.findall(_LIST_NUMBER.sub("", sentence))
        tags = load_parser().tag(tokens) if tokens and not is_english else []
        for place, token in enumerate(tokens):
            if token.isdigit() or token.lower() in (*_NUMBERS, *_DATES):
                is_detail = True
            elif not token[0].isupper() or len(token) < 3:
                is_detail = False
            elif is_english:
                is_detail = place > 0 and tokens[place - 1][0].isalnum()
            else:
                is_detail = _is_name(token, tags[place], opens=place == 0)
            if is_detail and self._known.isdisjoint(_keys(token)):
                return True
        return False

    def lacks_person(self, sentence: str) -> bool:
        """Advice may name amounts, places and authors, but nobody by a first name alone."""
        tokens = _TOKEN.findall(sentence)
        tags = load_parser().tag(tokens)
        for place, token in enumerate(tokens):
            neighbours = (*tags[max(place - 1, 0) : place], *tags[place + 1 : place + 2])
            is_new = token[0].isupper() and self._known.isdisjoint(_keys(token))
            if is_new and "NE" not in neighbours and is_common_first_name(token):
                return True
        return False


def _keys(token: str) -> tuple[str, ...]:
    if token.isdigit():
        return (token.lstrip("0"),)
    return (_NUMBERS[token.lower()],) if token.lower() in _NUMBERS else name_keys(token)


def _is_name(word: str, tag: str, *, opens: bool) -> bool:
    """The tagger takes many an interjection for a name, so the word's vector must agree."""
    kind = name_kind(word)
    if tag != "NE":
        return is_common_first_name(word)
    return kind in (*FIRST_NAMES, "place") if opens else kind != "common"
