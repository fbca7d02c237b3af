"""Role words: that an Oma is a Großmutter, one of the Großeltern, and has an Enkel."""

import re
import tomllib
from collections.abc import Iterable
from importlib.resources import files

from novaberg_contracts.relations import RELATIONS
from novaberg_german.text.names import fold

Role = tuple[str, ...]

_DATA = tomllib.loads((files(__package__) / "roles.toml").read_text("utf-8"))
_FEMININE = re.compile(r"(?<!cous)in(nen)?$|(frau|tochter|verlobte|vorgesetzte)$")
_ENDING = re.compile(r"((?<!cous)in(nen)?|(?<!cousin)e)$")
_UMLAUT = re.compile(r"(?<=[aou])e")
KIN = frozenset({"eltern", "kind", "geschwister", "verwandte"})
_RELATIVE: Role = ("verwandte",)


def _genderless(word: str) -> str:
    """The same for Arzt and Ärztin. Of "beste Freundin", only the noun counts."""
    return _UMLAUT.sub("", _ENDING.sub("", fold(word).strip().rpartition(" ")[2]))


def _path(text: str) -> Role:
    return tuple(text.split("/"))


_WORDS = {
    _genderless(word): _path(path) for path, words in _DATA["words"].items() for word in words
}
_LISTED = frozenset(fold(word) for words in _DATA["words"].values() for word in words)
_INVERSE = {_path(role): _path(inverse) for role, inverse in _DATA["inverse"].items()}
ENDS_WITH = {cause: list(map(_path, ended)) for cause, ended in _DATA["ends_with"].items()}
GROUPS = frozenset(map(_path, _DATA["groups"]))
_GENDERED = {_path(role): pair for role, pair in _DATA["genders"]["roles"].items()}
_FEMALE, _MALE = (frozenset(_DATA["genders"][name]) for name in ("female", "male"))
_RELATIONS = {name: tuple(map(_path, pair)) for name, pair in _DATA["relations"].items()}


def within(narrow: Role, broad: Role) -> bool:
    return narrow[: len(broad)] == broad


def refines(exact: Role, vague: Role) -> bool:
    """A mother is one of the parents, and any kin is a relative."""
    return exact != vague and (within(exact, vague) or (vague == _RELATIVE and exact[0] in KIN))


def is_role_word(word: str) -> bool:
    return fold(word).removesuffix("in") in _LISTED


def is_feminine(word: str) -> bool:
    return bool(_FEMININE.search(fold(word)))


def forward(beziehung: str, word: str | None) -> Role:
    """The role of a link's object, as narrow as the word for it allows."""
    role = _RELATIONS[beziehung][0] if beziehung in _RELATIONS else (beziehung,)
    if not word:
        return role
    named = _WORDS.get(_genderless(word))
    if named and (named[0] == role[0] or (role == _RELATIVE and named in GROUPS)):
        return named
    return (*role, _genderless(word)) if RELATIONS[beziehung].rolle else role


def backward(beziehung: str, word: str | None) -> Role | None:
    """The role of a link's subject. By itself it implies no gender."""
    if beziehung not in _RELATIONS:
        return None
    return _INVERSE.get(forward(beziehung, word)[:2], _RELATIONS[beziehung][1])


def gendered(role: Role, called: Iterable[tuple[Role, str]]) -> Role:
    """A parent whom the user has called "Bruder" is a father. A name tells nothing."""
    for given, word in called if role in _GENDERED else ():
        if is_feminine(word) or given[-1] in _FEMALE:
            return (*role, _GENDERED[role][0])
        if given[-1] in _MALE or fold(word) in _MALE:
            return (*role, _GENDERED[role][1])
    return role


def compatible(one: Role, other: Role) -> bool:
    return one == other or refines(one, other) or refines(other, one)
