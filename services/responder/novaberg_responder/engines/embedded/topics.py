"""What a message is about, as the words that complete "das mit …"."""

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
    padded = ["", *words, ""]
    for first, before, word, after in zip(*(padded[n:] for n in range(4)), strict=False):
        # "In der Küche" tells where, not what.
        is_setting = first.lower() in rows["orte"] and not before.lower().startswith("mein")
        genders = None if is_setting else rows["begleiter"].get(before.lower())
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
    # A final -e may be a plural or an adjective, so only the lexicon can tell.
    if noun.endswith("e") and allowed != ["f"]:
        return known_gender(noun)
    return likely_gender(noun) if "pl" in allowed else known_gender(noun) or allowed[0]


def subject_matter(briefing: Briefing) -> str | None:
    text = briefing.text or ""
    people = (o.entity.name for o in briefing.objekte if o.entity and o.klasse == "person")
    named = (name for name in people if name and name.lower() in words_of(text.lower()))
    is_self = {o.entity.name for o in briefing.objekte if o.entity and o.entity.selbst}
    return topic(text) or next((name for name in named if name not in is_self), None)
