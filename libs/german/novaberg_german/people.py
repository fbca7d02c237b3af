"""Whom the person spans of a message name, as keys that are the same for "Papa" and "Vati"."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import pairwise

from novaberg_contracts.segments import Named, Span, TaggedSegment
from novaberg_german.meaning.reference.kinship import link_word
from novaberg_german.text.sentences import sentences
from novaberg_german.text.words import content_words, word_class, words

_OWN_ROLE, _OTHERS_ROLE = "@", "~"
"""They start the key of a role: "Ollis Tochter" is not "meine Tochter"."""

_AROUND, _POSSESSIVES, _OF = map(word_class, ("around_people", "possessives", "of"))
_PRONOUNS, _FIRST_PERSON = word_class("pronouns"), word_class("first_person")
_THIRD_PERSON = _POSSESSIVES - {"ihr", "sein"} | {"er", "sie"}
_BESIDE, _ARTICLES = word_class("beside"), word_class("articles")
_OWN = re.compile(r"mei|(?:mein|unsr|unser)(?:e[mnrs]?)?")
_NEAR, _FAR = 2, 7
_PARTICIPLE = re.compile(
    r"(?!geboren)(\w*ge\w{2,}(t|en)|g[^aeiou]\w+(t|en)|(ver|be)\w{3,}t|\w+iert)"
)


def people_in(segment: TaggedSegment, text: str) -> list[Named]:
    spans = [span for span in segment.spans if span.kind == "person"]
    mentions = (
        (text[span.start : span.end], _is_someone_elses(span, spans, text)) for span in spans
    )
    named = (Named(words=said, keys=keys_of(said, is_owned=owned)) for said, owned in mentions)
    return [each for each in named if each.keys]


def points_back(said: str) -> bool:
    return not _PRONOUNS.isdisjoint(words(said))


def has_pronoun(said: str) -> bool:
    """Stricter than `points_back`: before a word with a meaning of its own, "die" is an article."""
    return any(
        word in _PRONOUNS and not (word.startswith("d") and content_words(following))
        for word, following in pairwise([*words(said), ""])
    )


def speaks_of_self(said: str) -> bool:
    return not _FIRST_PERSON.isdisjoint(words(said))


def asks_how_one_is(said: str) -> bool:
    """ "Wogegen bin ich allergisch", but not "wo hab ich das gekauft"."""
    return not any(_PARTICIPLE.fullmatch(word) for word in content_words(said))


def is_told_of_another(text: str, is_meant: Callable[[str], bool], names: Collection[str]) -> bool:
    """Whether "ihre", "er" or one of the names, and not "ich", leads up to each word meant."""
    others, reach = (_THIRD_PERSON | set(names), _FAR) if names else (_THIRD_PERSON, _NEAR)
    leads = [
        _lead(said, place, others, reach)
        for said in (words(text[start:end]) for start, end in sentences(text))
        for place, word in enumerate(said)
        if is_meant(word)
    ]
    return bool(leads) and all(lead in others for lead in leads)


def _lead(said: Sequence[str], place: int, others: Collection[str], reach: int) -> str | None:
    """The nearest word for someone before this place. Nothing is Oma's by being "bei Oma"."""
    if "ich" in said[place : place + _FAR] and _THIRD_PERSON.isdisjoint(said[:place][-_NEAR:]):
        return None
    for n in reversed(range(max(0, place - reach), place)):
        is_aside = said[n] not in _THIRD_PERSON and not _BESIDE.isdisjoint(said[:n][-1:])
        if said[n] in _FIRST_PERSON or (said[n] in others and not is_aside):
            return said[n]
    return None


def keys_of(mention: str, *, is_owned: bool = False) -> tuple[str, ...]:
    said = content_words(mention)
    # "Frau" is a title in "Frau Oswald", and the one who is meant in "meine Frau Ida".
    is_own = is_owned or any(map(_OWN.fullmatch, words(mention)[:1]))
    telling = [w for n, w in enumerate(said) if w not in _AROUND or _is_head(w, n, is_own)]
    # "Die Frau, die putzt" is nobody's wife.
    is_anyone = not (is_owned or _ARTICLES.isdisjoint(words(mention)[:1]))
    return tuple(dict.fromkeys(_keys(telling or ([] if is_anyone else said[-1:]), is_owned)))


def _is_head(word: str, place: int, is_own: bool) -> bool:
    return is_own and place == 0 and link_word(word) is not None


def _keys(said: Sequence[str], is_owned: bool) -> Iterator[str]:
    for word in said:
        if link := link_word(word):
            yield role_key(link.beziehung, link.rolle, is_owned=is_owned)
        elif len(word) > 1 and not word.isdigit():
            # A genitive cannot be told from a name that ends in s, so both lose it.
            yield word.removesuffix("s")


def role_key(beziehung: str, rolle: str | None, *, is_owned: bool = False) -> str:
    beziehung = "hat_partner" if beziehung == "verheiratet_mit" else beziehung
    return (_OTHERS_ROLE if is_owned else _OWN_ROLE) + "".join(words(rolle or beziehung))


def is_role(key: str) -> bool:
    return key.startswith((_OWN_ROLE, _OTHERS_ROLE))


def _is_someone_elses(span: Span, spans: Sequence[Span], text: str) -> bool:
    if not _POSSESSIVES.isdisjoint(words(text[span.start : span.end])[:1]):
        return True
    for other in spans:
        before = other.end <= span.start and not text[other.end : span.start].strip(" ")
        if before and text[other.start : other.end].endswith(("s", "'")):
            return True
        between = words(text[span.end : other.start]) or words(text[other.start : other.end])[:1]
        if other.start >= span.end and len(between) == 1 and between[0] in _OF:
            return True
    return False
