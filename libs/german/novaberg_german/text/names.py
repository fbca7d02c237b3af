"""How names are compared: whole, and whatever their case, umlaut spelling, article or genitive."""

import unicodedata

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "’": "'", "´": "'", "`": "'"})
_ARTICLES = frozenset({"der", "die", "das", "den", "dem", "des"})
_SIBILANTS = ("s", "x", "z")


def fold(text: str) -> str:
    """Lower case with umlauts and ß spelt out, so that "Jörg" equals "JOERG"."""
    return unicodedata.normalize("NFC", text).casefold().translate(_UMLAUTS)


def name_key(name: str) -> str:
    """The one key under which a name is stored: folded, without a leading article."""
    words = fold(name).split()
    if len(words) > 1 and words[0] in _ARTICLES:
        words = words[1:]
    return " ".join(words)


def name_keys(name: str) -> tuple[str, ...]:
    """The stored keys that a reference may mean, the literal one first.

    "Miras" may be Mira's, so it gives "miras" and "mira". Look a reference up under these keys,
    and store a name under `name_key` alone: otherwise Andrea would find Andreas.
    """
    key = name_key(name)
    if key.endswith("'s"):
        return (key, key[:-2])
    if key.endswith("'") and key[:-1].endswith(_SIBILANTS):
        return (key, key[:-1])
    if len(key) > 2 and key.endswith("s") and not key[:-1].endswith(_SIBILANTS):
        return (key, key[:-1])
    return (key,)
