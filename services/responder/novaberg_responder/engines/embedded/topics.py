"""What a message is about, as the words that complete "das mit …"."""

import re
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


def other_person(briefing: Briefing) -> str | None:
    """The name after "mit", or the one that opens the message, if it is someone she knows."""
    names, words = _names(briefing), words_of((briefing.text or "").lower())
    meant = {
        word for before, word in pairwise(["mit", *words]) if before == "mit" and word in names
    }
    return names[meant.pop()] if len(meant) == 1 else None


def subject_of(briefing: Briefing) -> str | None:
    """Whose news it is: the message opens with their name, and tells of nobody else."""
    names, words = _names(briefing), words_of((briefing.text or "").lower())
    opening = re.match(table("topics")["erzaehlt_von"], " ".join(words))
    others = {*names, *table("topics")["selbst"]} - set(words[:1])
    return names.get(words[0]) if opening and others.isdisjoint(words) else None


def _names(briefing: Briefing) -> dict[str, str]:
    people = (m.entity for m in briefing.mappen if m.entity and not m.entity.selbst)
    return {person.name.lower(): person.name for person in people if person.name}
