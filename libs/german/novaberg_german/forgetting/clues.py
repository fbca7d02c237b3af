"""Whether a text carries something: by its words, in any inflection and within compounds."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from novaberg_contracts.forgetting import Clue
from novaberg_german.forgetting.lexicon import listed
from novaberg_german.meaning.reference.kinship import link_word
from novaberg_german.people import is_role, role_key
from novaberg_german.text.names import fold
from novaberg_german.text.stems import stem
from novaberg_german.text.words import content_words, word_class, words

_UNSPECIFIC = listed("unspecific")
_SOMEONE_ELSES = word_class("possessives") | {"ein", "eine", "einem", "einen", "einer"}
_ADDRESSING, _AROUND_A_NAME = listed("addressing"), listed("around_a_name")
_OF = word_class("of")
_SHORTEST_IN_A_COMPOUND, _SHORT_GENITIVE = 5, 4
_CODE = re.compile(r"\d{5,}|(?=\w{6})[^\W\d]+\d\w*|(?=\w{6})\d+[^\W\d]+\d\w*")


def clue_of(text: str) -> Clue:
    """A word for a relative stands for all of its kind: "Papa" for "Vater" too."""
    said = content_words(text)
    said = [word for word in said if word not in _UNSPECIFIC] or said
    return Clue(words=tuple(dict.fromkeys(_role(word) or word for word in said)))


def name_clue(name: str) -> Clue:
    return Clue(words=tuple(words(name)), is_name=True)


def role_clue(word: str) -> Clue:
    """The user's own relative, and nobody else's."""
    return Clue(words=(_role(fold(word)) or fold(word),), is_name=True)


def nicknames_in(rule: str) -> list[Clue]:
    """What a rule has her call the user. Any later reply may hold that word alone."""
    said = words(rule)
    rest = [w for w in content_words(rule) if w not in _ADDRESSING and w not in _AROUND_A_NAME]
    is_about_it = not _ADDRESSING.isdisjoint(said) and not {"mich", "mir"}.isdisjoint(said)
    return [name_clue(" ".join(rest))] if is_about_it and rest else []


def codes_in(text: str) -> list[Clue]:
    """Passwords and long numbers, which are the same thing wherever they stand."""
    return [name_clue(word) for word in dict.fromkeys(words(text)) if _CODE.fullmatch(word)]


def holds(text: str, clue: Clue) -> bool:
    folded = fold(text)
    if not clue.words or not all(is_role(w) or _root(w, clue) in folded for w in clue.words):
        return False
    return share(text, clue) == 1


def holds_any(text: str, clues: Iterable[Clue]) -> bool:
    return any(holds(text, clue) for clue in clues)


def share(text: str, clue: Clue) -> float:
    """How many of the clue's words the text holds, from 0 to 1."""
    said = words(text)
    return sum(_stands(word, said, clue) for word in clue.words) / (len(clue.words) or 1)


def telling_words(text: str) -> list[str]:
    """The stems of the words that tell one matter from another."""
    said = (word for word in content_words(text) if word not in _UNSPECIFIC)
    return [stem(word) for word in said if len(word) > 2]


def is_drawn_from(text: str, source: str) -> bool:
    """Whether at least half of its telling words stand in the source."""
    own, given = set(telling_words(text) or words(text)), {*telling_words(source), *words(source)}
    return bool(own) and 2 * len(own & given) >= len(own)


def _stands(word: str, said: Sequence[str], clue: Clue) -> bool:
    if is_role(word):
        places = (n for n, other in enumerate(said) if _role(other) == word)
        return any(not clue.is_name or _is_own(said, place) for place in places)
    if clue.is_name:
        return word in said or f"{word}s" in said
    root = _root(word, clue)
    if len(root) < _SHORTEST_IN_A_COMPOUND or not root.isalpha():
        return any(other == f"{word}s" or stem(other) in (root, stem(word)) for other in said)
    return any(other.startswith(root) or stem(other).endswith((root, word)) for other in said)


def _root(word: str, clue: Clue) -> str:
    """The stemmer leaves short words alone. "Toms Auto" is Tom's, but "Kurs" alone is no Kur."""
    may_be_genitive = len(word) == _SHORT_GENITIVE and len(clue.words) > 1
    return word.removesuffix("s") if may_be_genitive else stem(word)


def _is_own(said: Sequence[str], place: int) -> bool:
    before = said[place - 1] if place else ""
    if before.startswith(("mein", "unser")):
        return True
    is_genitive = before.endswith("s") and bool(content_words(before)) and before not in _UNSPECIFIC
    is_owned = not _OF.isdisjoint(said[place + 1 : place + 2])
    return not (before in _SOMEONE_ELSES or is_genitive or is_owned)


@lru_cache(maxsize=20_000)
def _role(word: str) -> str | None:
    link = link_word(word)
    if link is None or link.compound:
        return None
    # "Hund" and "Katze" have one relation, and only the word tells them apart.
    kind = link.wort if link.beziehung == "hat_haustier" else link.rolle
    return role_key(link.beziehung, kind)
