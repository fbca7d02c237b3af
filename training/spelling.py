"""The same words as other people would type them."""

import random
import re
from collections.abc import Callable

_PUNCTUATION = re.compile(r"(?<!\d)\.|[!?;]|[,:](?!\d)| [–-](?= )")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})
_LONG_WORD = re.compile(r"[^\W\d]{5,}")


def random_style(chance: random.Random) -> Callable[[str], str]:
    """One writer's habits, to be applied to each piece of a message."""
    is_lower, is_dictated = chance.random() < 0.3, chance.random() < 0.3
    lacks_umlauts, typos = chance.random() < 0.04, chance.choice((0, 0, 0, 0.08))

    def mistype(word: re.Match[str]) -> str:
        letters, at = word[0], chance.randrange(1, len(word[0]) - 1)
        slip = chance.choice(("", letters[at] * 2, letters[at + 1] + letters[at]))
        return letters[:at] + slip + letters[at + 1 :] if chance.random() < typos else letters

    def restyle(text: str) -> str:
        text = _PUNCTUATION.sub("", text) if is_dictated else text
        text = text.translate(_UMLAUTS) if lacks_umlauts else text
        return _LONG_WORD.sub(mistype, text.lower() if is_lower else text)

    return restyle
