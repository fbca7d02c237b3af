"""Yearly days, so that a question about one of them is not answered with another."""

from novaberg_german.text.names import fold
from novaberg_german.text.words import word_class

_BIRTHDAY, _WEDDING, _ANY = map(word_class, ("birthday", "wedding_day", "anniversary"))
_KINDS = (_BIRTHDAY, _WEDDING, *(frozenset({word}) for word in word_class("other_days")))


def is_another_day(question: str, title: str) -> bool:
    """A plain "Jahrestag" may be any day but a birthday, and in a title it is the wedding day."""
    asked, own = _kinds(question), _kinds(title) or {_WEDDING}
    if asked:
        return asked.isdisjoint(own)
    return own == {_BIRTHDAY} and any(stem in fold(question) for stem in _ANY)


def _kinds(text: str) -> set[frozenset[str]]:
    return {kind for kind in _KINDS if any(stem in fold(text) for stem in kind)}
