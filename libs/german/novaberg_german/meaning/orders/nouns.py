"""Gives the nouns of a title or list element their capitals, by the shape of the phrase."""

import re

from novaberg_german.meaning.orders.lexicon import WORDS
from novaberg_german.meaning.orders.words import Word, capitalised, words_of
from novaberg_german.text.language import is_english

_CLOSED = (
    *("articles", "possessives", "pointers", "subjects", "persons", "prepositions", "finite"),
    *("fillers", "negations", "questions", "subordinators", "inward", "outward", "small_words"),
)
_ENDING = re.compile(r"e[mnrs]?$")
_ADJECTIVE = re.compile(r"\w{3}(?:lich|isch|ig)e[mnrs]?$")


def with_capitals(phrase: str) -> str:
    """Whoever typed a capital has chosen the spelling, and English gives its nouns none."""
    words = words_of(phrase)
    if phrase != phrase.lower() or (len(words) > 1 and is_english(phrase)):
        return phrase
    befores = [None, *words]
    return "".join(
        word.gap + _spelt(word, before, is_last=word is words[-1])
        for before, word in zip(befores, words, strict=False)
    )


def _spelt(word: Word, before: Word | None, *, is_last: bool) -> str:
    if word.among("acronyms"):
        return word.text.upper()
    if not word.text.replace("-", "").isalpha() or not _may_be_noun(word):
        return word.text
    # The infinitive closes its phrase: "Keller aufräumen".
    follows_noun = before is not None and before.key.isalpha() and _may_be_noun(before)
    follows_adverb = before is not None and before.among("adjectives", "inward", "outward")
    is_verb = is_last and word.key.endswith(("en", "ern", "eln")) and not word.among("goods")
    return word.text if is_verb and (follows_noun or follows_adverb) else capitalised(word.text)


def _may_be_noun(word: Word) -> bool:
    is_adjective = {word.key, _ENDING.sub("", word.key)} & WORDS["adjectives"]
    return not (word.among(*_CLOSED) or is_adjective or _ADJECTIVE.search(word.key))
