"""How she refers to someone: "du", a name, or a description such as "Miras Hund"."""

from novaberg_contracts.fakten import Entity
from novaberg_contracts.triples import Link, Mention
from novaberg_responder.domain.german.nouns import (
    Case,
    declined,
    definite,
    determiner,
    known_gender,
    likely_gender,
)
from novaberg_responder.domain.phrasebook import RELATION_WORDS, table

Someone = Entity | Mention
USER = Mention(selbst="user")


def refer(who: Someone, case: Case = "nom") -> str:
    if who.selbst or not (who.name or who.link):
        return str(table("grammar")["pronomen"][who.selbst or "jemand"][case])
    if who.link and not who.name:
        return owned(who.link.anker, link_word(who.link), case)
    return who.name or ""


def introduce(who: Someone, case: Case = "nom") -> str:
    """With the link where there is one: "deine Schwester Mira"."""
    if who.name and who.link and not who.selbst and who.link.anker.selbst:
        word = link_word(who.link)
        if known_gender(word) != "pl":
            return f"{owned(who.link.anker, word, case)} {who.name}"
    return refer(who, case)


def told_apart(who: Entity, beziehung: str) -> str | None:
    """The name with what tells it from a namesake's, unless the fact itself says just that."""
    repeats = beziehung == "wohnt_in" and (who.merkmal or "").startswith("in ")
    return f"{who.name} ({who.merkmal})" if who.merkmal and not repeats else who.name


def person_of(who: Someone) -> str:
    """The column of the verb table that agrees with `refer(who)`."""
    if who.selbst:
        return "du" if who.selbst == "user" else "ich"
    is_plural = who.link and not who.name and likely_gender(link_word(who.link)) == "pl"
    return "sie" if is_plural else "er"


def is_dead(who: Someone) -> bool:
    return isinstance(who, Entity) and who.gestorben is not None


def link_word(link: Link) -> str:
    return link.wort or link.rolle or str(RELATION_WORDS[link.beziehung]["wort"])


def owned(owner: Someone, noun: str, case: Case = "nom", gender: str | None = None) -> str:
    """ "deine Schwester", "Miras Hund", "der Hund von deinem Bruder"."""
    gender = gender or likely_gender(noun.split()[-1]) or "m"
    noun = declined(noun, gender, case)
    if owner.selbst:
        return f"{determiner('dein' if owner.selbst == 'user' else 'mein', gender, case)} {noun}"
    if owner.name and not owner.name.endswith(("s", "ß", "x", "z")):
        return f"{owner.name}s {noun}"
    return f"{definite(gender, case)} {noun} von {refer(owner, 'dat')}"


def same(one: Someone, other: Someone) -> bool:
    ids = [who.id if isinstance(who, Entity) else who.entity_id for who in (one, other)]
    return ids[0] == ids[1] if all(ids) else refer(one) == refer(other)
