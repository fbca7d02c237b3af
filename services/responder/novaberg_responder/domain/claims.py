"""Finding the save claims in a sentence.

The responder loads no parser, so this reads clauses by their words. Where a clause could be read
either way, it counts as a claim: withholding costs a sentence, a false claim costs trust.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from novaberg_responder.domain.phrasebook import table

_QUOTATION = re.compile(r'„[^“”"]*[“”"]|"[^"]*"|»[^«]*«|“[^”]*”')
_CLAUSE_END = re.compile(r"[,;!–—(]|:(?!\d)| - |\b(?:aber|sondern|und(?= (?:ich|hab|habe|es)\b))\b")
_WORD = re.compile(r"\d+[:.]\d\d\b|\w+")


@dataclass(frozen=True)
class SaveClaim:
    action: str
    """`speichern`, `erinnern`, `verschieben`, `aendern`, `loeschen`, `vergessen` or `vereinen`."""
    store: str | None
    """The agent whose store it names, if it names one."""
    is_fresh: bool
    """It says that something has just been done or will be, not that it was there before."""
    is_old: bool = False
    """It says "schon" or the like."""


def words_of(text: str) -> list[str]:
    return _WORD.findall(text)


@cache
def lexicon(name: str) -> frozenset[str]:
    return frozenset(table("claims")[name].split())


def claims_in(sentence: str, message: str = "", *, is_prose: bool = False) -> list[SaveClaim]:
    """`message` is the user's: echoing what they say has happened is no claim.

    `is_prose`: she explains, advises or tells a story, where many things are stored and moved.
    """
    plain = _QUOTATION.sub(" ", sentence).lower()
    clauses = [words for part in _CLAUSE_END.split(plain) if (words := words_of(part))]
    everything = {word for words in clauses for word in words}
    if everything & lexicon("bedingung") and everything & lexicon("wunsch"):
        return []
    if _is_about_the_world(sentence, plain, everything, is_prose=is_prose):
        return []
    if "?" in plain.rstrip()[-4:]:
        clauses = _before_the_question(clauses)
    reported = set() if "?" in message else set(words_of(message.lower()))
    stores = table("claims")["orte"].items()
    store = next((name for name, ends in stores if _any_ends(everything, ends)), None)
    return [claim for words in clauses for claim in _claims_of(set(words), store, reported)]


def _is_about_the_world(sentence: str, plain: str, words: set[str], *, is_prose: bool) -> bool:
    if re.search(table("claims")["ihr_bestand"], plain):
        return False
    is_process = bool(words & lexicon("vorgang"))
    if "ich" in words:
        row = table("claims")["handlungen"]["speichern"]
        saves = words & set(row["partizipien"].split()) or _promises(words, row["wendungen"])
        return is_prose and not (saves or words & {"dich", "dir", "termin", "eintrag"})
    has_noun = any(word[0].isupper() for word in words_of(sentence)[1:])
    if words & lexicon("eintraege"):
        return is_prose and bool(words & lexicon("ratschlag"))
    return (is_process or has_noun) if is_prose else (is_process and has_noun)


def _before_the_question(clauses: list[list[str]]) -> list[list[str]]:
    """In "Hab ich notiert, sonst noch was?" only the end asks."""
    opening = (n for n, words in enumerate(clauses) if words[0] in lexicon("fragewoerter"))
    return clauses[: next(opening, len(clauses) - 1)]


def _any_ends(words: set[str], endings: list[str]) -> bool:
    return any(word.endswith(tuple(endings)) for word in words)


def _claims_of(words: set[str], store: str | None, reported: set[str]) -> Iterator[SaveClaim]:
    is_hers = "ich" in words
    if words & lexicon("angebot") or ("du" in words and not is_hers):
        return
    if words & lexicon("verneinung"):
        if is_hers and words & lexicon("nie_vergessen") and not words & {"hab", "habe"}:
            yield SaveClaim("speichern", store, is_fresh=True)
        return
    is_old, is_new = bool(words & lexicon("schon")), bool(words & lexicon("eben"))
    is_state = bool(words & lexicon("zustand")) and not is_hers
    for action, row in table("claims")["handlungen"].items():
        done = words & set(row["partizipien"].split())
        is_echo = not is_hers and row.get("alltaeglich") and done <= reported
        if done and not is_echo and (is_hers or not words & lexicon("andere")):
            was_there = action == "speichern" and (is_old or is_state) and not is_new
            yield SaveClaim(action, store or _implied(done), not was_there, is_old)
        elif (is_hers or not words & lexicon("andere")) and _promises(words, row["wendungen"]):
            yield SaveClaim(action, store, is_fresh=True)
    if store and words & lexicon("steht") and words & lexicon("darin"):
        yield SaveClaim("speichern", store, is_new, is_old)


def _implied(participles: set[str]) -> str | None:
    implied = table("claims")["ort_des_verbs"]
    return next((implied[word] for word in participles if word in implied), None)


def _promises(words: set[str], patterns: list[str]) -> bool:
    """A pattern is a set of words that must all occur; `|` separates alternatives."""
    return any(
        all(words & set(slot.split("|")) for slot in pattern.split()) for pattern in patterns
    )
