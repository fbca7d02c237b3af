"""Whether a message is English, and in which language she answers it."""

import re
import tomllib
from collections.abc import Iterable
from importlib.resources import files

from novaberg_contracts.conversation import Exchange, Language

_LISTS = tomllib.loads((files(__package__) / "language.toml").read_text("utf-8"))
_ENGLISH, _GERMAN, _EITHER = (
    frozenset(_LISTS[name].split()) for name in ("englisch", "deutsch", "mehrdeutig")
)
_FEW_WORDS = 4


def language_of(text: str | None, before: Iterable[Exchange] = ()) -> Language:
    """A few words keep the language of the conversation, unless they show their own.

    What she says by herself is English only if the whole recent conversation is.
    """
    earlier = [exchange.text for exchange in before if exchange.text]
    if text is None:
        return "en" if is_english(" ".join(earlier)) else "de"
    telling = next((said for said in reversed([*earlier, text]) if _shows_language(said)), text)
    return "en" if is_english(telling) else "de"


def _shows_language(text: str) -> bool:
    """Germans say "thank you" too, so two words prove no English."""
    words = _words(text)
    is_german = not _GERMAN.isdisjoint(words) or (
        len(words) > _FEW_WORDS and (_ENGLISH - _EITHER).isdisjoint(words)
    )
    return is_german or (len(words) > 2 and is_english(text))


def is_english(text: str) -> bool:
    words = _words(text)
    english, german = (sum(word in known for word in words) for known in (_ENGLISH, _GERMAN))
    is_proven = not (_ENGLISH - _EITHER).isdisjoint(words)
    return is_proven and english > 2 * german and (english > 1 or english * 3 >= len(words))


def _words(text: str) -> list[str]:
    return re.findall(r"[\w']+", text.lower().replace("’", "'"))
