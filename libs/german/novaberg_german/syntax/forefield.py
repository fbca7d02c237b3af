"""Where a clause begins: a main clause has at most one phrase before its finite verb."""

from novaberg_german.syntax.lexicon import (
    FIRST_NAMES,
    NOMINATIVES,
    POSSESSIVES,
    SUBJECT_PRONOUNS,
    name_kind,
)
from novaberg_german.syntax.tokens import Token, at
from novaberg_german.syntax.verbs import BRIDGES

_CONTRASTS = frozenset({"dagegen", "hingegen", "jedoch", "allerdings"})
_INVERTED = frozenset({*NOMINATIVES, "sie"})
_NOMINATIVE_POSSESSIVES = frozenset({stem + e for stem in POSSESSIVES for e in ("", "e")})


def phrase_start(words: list[Token], end: int) -> int:
    """Where the phrase that ends before `end` begins, with its preposition."""
    start = end
    while at(words, start - 1).is_("noun", "name", "time", "number"):
        start -= 1
    while at(words, start - 1).is_("adjective", "number") and start < end:
        start -= 1
    start -= at(words, start - 1).is_("determiner")
    start -= at(words, start - 1).is_("preposition")
    return start


def _with_owner(words: list[Token], start: int) -> int:
    """Extend "von meinem Bruder" or "meines Bruders" to the noun that it belongs to."""
    attached = at(words, start).norm in {"von", "meines", "meiner"}
    return phrase_start(words, start) if attached and at(words, start - 1).is_("noun") else start


def first_forefield(words: list[Token], verb: Token) -> int:
    """How many words at the start of a sentence are a fragment of their own, such as a greeting."""
    last = at(words, len(words) - 1)
    if last.is_("pronoun") and last.norm in SUBJECT_PRONOUNS:
        joined = at(words, len(words) - 2).is_("preposition", "conjunction") and len(words) > 2
        if not (joined and verb.can_be("p")):
            return len(words) - 1
    commas = [index for index, word in enumerate(words) if word.is_("comma")]
    if last.is_("comma") and verb.can_be("3p") and any(word.nominal for word in words):
        first = next(index for index, word in enumerate(words) if word.nominal)
        return max((comma + 1 for comma in commas if comma < first), default=0)
    if commas and not (verb.can_be("p") and at(words, commas[-1] - 1).is_("name")):
        return commas[-1] + 1
    start = _with_owner(words, phrase_start(words, len(words)))
    before = at(words, start - 1)
    apposed = before.is_("name") and name_kind(before.text) in FIRST_NAMES
    if at(words, start).norm in _NOMINATIVE_POSSESSIVES and not (
        before.is_("conjunction") or apposed
    ):
        return start
    return 0


def next_forefield(words: list[Token], own_verb: int, verb: Token, after: Token) -> int:
    """Where the next clause begins in `words`, whose own verb is taken already."""
    end, last = len(words), words[-1]
    if last.boundary or end - 1 == own_verb:
        return end
    inverted = after.norm in _INVERTED and verb.can_be(NOMINATIVES.get(after.norm, "3p"))
    if last.is_("pronoun") and last.norm in SUBJECT_PRONOUNS and end - 2 != own_verb:
        return end - 1
    mark = max((i for i in range(own_verb + 1, end) if words[i].boundary), default=None)
    start = max(_with_owner(words, phrase_start(words, end)), own_verb + 1)
    contrasted = last.norm in _CONTRASTS and at(words, end - 2).is_("noun", "name", "pronoun")
    if contrasted and mark is None and end - 3 > own_verb:
        return end - 2
    if last.is_("adverb", "adjective", "verb", "interjection"):
        fronted = inverted or (verb.can_be("3p") and after.is_("determiner", "name"))
        contrast = inverted and last.norm in _CONTRASTS
        if mark is not None and (contrast or not any(word.nominal for word in words[mark:])):
            return mark + 1
        return end - (fronted and last.is_("adverb"))
    if mark is not None and _is_one_phrase(words, mark + 1, start, inverted=inverted):
        plural = verb.can_be("p") and words[mark].norm == "und" and words[mark].norm != last.norm
        both = phrase_start(words, mark)
        return both if plural and last.is_("name") and words[both - 1].boundary else mark + 1
    if last.is_("pronoun"):
        return end - (words[own_verb].lemma in BRIDGES and last.norm in SUBJECT_PRONOUNS)
    if not inverted and not verb.can_be("3p"):
        return end
    return _subject_start(words, own_verb, start, inverted=inverted)


def _is_one_phrase(words: list[Token], first: int, start: int, *, inverted: bool) -> bool:
    lead, phrase = words[first:start], words[start:]
    if len(phrase) > 1 and phrase[0].nominal and phrase[-1].is_("name"):
        # "… und Pasta Tom mag": a bare noun before a name closes the list.
        return phrase[0].is_("name") or phrase[0].norm in {"oma", "opa", "onkel", "tante"}
    fronted = inverted or at(words, first).is_("determiner", "name", "preposition")
    return fronted or all(word.is_("adverb", "interjection") for word in lead)


def _subject_start(words: list[Token], own_verb: int, start: int, *, inverted: bool) -> int:
    """With no mark at all, the last phrase moves on unless the first clause needs it."""
    end, opener = len(words), at(words, start)
    if words[own_verb].lemma in BRIDGES:
        return start + (opener.norm == "vor")
    needed = all(word.is_("adverb", "pronoun") for word in words[own_verb + 1 : start])
    needed &= not any(word.nominal for word in words[:own_verb]) or not inverted
    if words[-1].is_("time", "number"):
        return start if inverted and not needed else end
    if not needed and (inverted or not opener.is_("preposition")):
        indefinite = opener.lemma in {"ein", "kein"} or (opener.is_("noun") and start == end - 1)
        if inverted or not indefinite:
            return start
    two_nominals = at(words, end - 2).is_("noun", "name", "time", "number") and end - 2 > own_verb
    apposition = opener.lemma in POSSESSIVES
    return end - 1 if two_nominals and words[-1].is_("name") and not apposition else end
