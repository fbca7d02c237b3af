"""The word lists, folded as the words of a message are."""

import tomllib
from importlib.resources import files

from novaberg_contracts.segments import SegmentAct
from novaberg_german.text import spelling
from novaberg_german.text.names import fold

_DATA = tomllib.loads(files(__package__).joinpath("lexicon.toml").read_text("utf-8"))

WORDS = {name: frozenset(fold(words).split()) for name, words in _DATA["words"].items()}
_TYPED = {typed: meant for typed, meant in spelling.CHAT.items() if " " not in meant}
CHAT = {fold(typed): fold(meant) for typed, meant in (_TYPED | spelling.IN_ORDERS).items()}
IRREGULAR = {fold(verb): fold(forms).split() for verb, forms in _DATA["irregular"].items()}
SPELLING: dict[str, str] = {
    fold(verb): verb
    for verbs in _DATA["verbs"].values()
    for entry in verbs.split()
    for verb in entry.split("|")
}
SENSES: dict[tuple[str, str], str] = {
    (particle, base): sense
    for sense, verbs in _DATA["verbs"].items()
    for particle, _, base in (verb.rpartition("|") for verb in fold(verbs).split())
}
"""By particle, which may be empty, and infinitive."""
ACT_OF_SENSE: dict[str, SegmentAct] = _DATA["acts"]
PHRASES = {
    name: sorted((tuple(fold(p).split()) for p in phrases.split(",")), key=len, reverse=True)
    for name, phrases in _DATA["phrases"].items()
}
"""Longest first."""
