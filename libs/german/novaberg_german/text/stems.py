"""Folded words without their endings."""

import re

_NOUN_ENDING = re.compile(r"(?<=\w{4})(?:en|er|es|em|e|n|s)$")
_ANY_ENDING = re.compile(r"(?<=\w{3})(?:ern|est|en|er|es|em|et|st|e|n|s|t)$")


def stem(word: str) -> str:
    """Of a noun or an adjective. It seldom makes two different words equal."""
    return _NOUN_ENDING.sub("", word)


def loose_stem(word: str) -> str:
    """Of a verb too, so that "Wurst" loses its end as "wohnst" does."""
    return _ANY_ENDING.sub("", word)
