"""What a message is about, as the words that complete "das mit …"."""

from itertools import pairwise

from novaberg_contracts.briefing import Briefing
from novaberg_responder.domain.claims import words_of
from novaberg_responder.domain.german.nouns import (
    declined,
    definite,
    determiner,
    known_gender,
    likely_gender,
)
from novaberg_responder.domain.phrasebook import capitalised, table


def topic(text: str) -> str | None:
    """The first noun after a determiner that, with the lexicon, settles its dative."""
    rows = table("topics")
    words = words_of(text)
    for (before, word), after in zip(pairwise(words), [*words[2:], ""], strict=False):
        genders = rows["begleiter"].get(before.lower())
        is_noun = word.istitle() or (word.islower() and known_gender(word) and text.islower())
        if not (genders and is_noun) or word.lower() in rows["blass"].split() or after.istitle():
            continue
        noun = capitalised(word)
        gender = _gender(noun, genders)
        if gender and gender in genders:
            is_own = before.lower().startswith("mein")
            lead = determiner("dein", gender, "dat") if is_own else definite(gender, "dat")
            return f"{lead} {declined(noun, gender, 'dat')}"
    return None


def _gender(noun: str, allowed: list[str]) -> str | None:
    if "pl" not in allowed:
        return known_gender(noun) or allowed[0]
    # A final -e may be a plural, so only the lexicon can tell.
    return known_gender(noun) if noun.endswith("e") else likely_gender(noun)


def subject_matter(briefing: Briefing) -> str | None:
    text = briefing.text or ""
    people = (o.entity.name for o in briefing.objekte if o.entity and o.klasse == "person")
    named = (name for name in people if name and name.lower() in words_of(text.lower()))
    is_self = {o.entity.name for o in briefing.objekte if o.entity and o.entity.selbst}
    return topic(text) or next((name for name in named if name not in is_self), None)
