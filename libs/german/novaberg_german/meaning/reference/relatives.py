"""Which noun a relative clause belongs to when the verb stands between them."""

from collections.abc import Callable, Iterator

from novaberg_german.meaning.cues import wording
from novaberg_german.meaning.reference.descriptions import verb_is_plural
from novaberg_german.meaning.reference.pronouns import likely_genus
from novaberg_german.meaning.reference.referents import Referent
from novaberg_german.syntax.clauses import Clause, Phrase
from novaberg_german.syntax.lexicon import DETERMINERS

Forms = frozenset[str]
"""The genders that a phrase may have, and "pl" if it may be a plural."""

_ANY: Forms = frozenset({"m", "f", "n", "pl"})
_BY_ENDING: dict[str, Forms] = {
    "e": frozenset({"f", "pl"}),
    "er": frozenset({"m", "f", "pl"}),
    "en": frozenset({"m", "pl"}),
    "": frozenset({"m", "n"}),
}


def is_detached(pronoun: Phrase, clause: Clause, host: Clause) -> bool:
    """Whether this is a relative pronoun that does not follow a noun."""
    opens = clause.connector == "relativ" and pronoun.start == clause.start
    before = [word for word in host.words if word.end <= clause.start and word.kind != "comma"]
    return opens and bool(before) and before[-1].kind not in {"noun", "name", "pronoun"}


def only_noun(
    pronoun: Phrase, clause: Clause, host: Clause, who: Callable[[Phrase], Referent | None]
) -> Referent | None:
    """The referent of the one noun that agrees with the pronoun. Any second one is a doubt."""
    wanted = _wanted(pronoun, clause)
    if _has_stand_in(host):
        return None
    fitting = []
    for whole in host.phrases:
        people = [person for member in whole.members if (person := who(member))]
        if "pl" in wanted and whole.conjuncts and len(people) == len(whole.members):
            fitting.append([one for person in people for one in person.individuals()])
            continue
        for noun in _nouns(whole):
            referent = who(noun)
            if wanted & _forms(noun, referent):
                fitting.append([referent] if referent else [])
    if len(fitting) != 1 or not fitting[0]:
        return None
    return fitting[0][0] if len(fitting[0]) == 1 else Referent(plural=True, members=fitting[0])


def _wanted(pronoun: Phrase, clause: Clause) -> set[str]:
    is_subject = pronoun is clause.subject
    if pronoun.head == "die":
        return {"pl" if verb_is_plural(clause) else "f"} if is_subject else {"f", "pl"}
    return {"f"} if pronoun.head == "der" and not is_subject else {"m"}


def _has_stand_in(host: Clause) -> bool:
    """ "Jemanden", "eine" or "zwei" may carry the clause as a noun would."""
    numbers = any(phrase.kind == "number" for phrase in host.phrases)
    return (
        numbers
        or wording(host).has("memory.stand_ins")
        or any(
            phrase.kind == "pronoun"
            and phrase.head in DETERMINERS
            and phrase.head not in {"ihr", "das"}
            for phrase in host.phrases
        )
    )


def _nouns(whole: Phrase) -> Iterator[Phrase]:
    for member in whole.members:
        if member.kind in {"noun", "name"}:
            yield member
        if member.owner:
            yield from _nouns(member.owner)


def _forms(noun: Phrase, referent: Referent | None) -> Forms:
    if referent and referent.plural:
        return frozenset({"pl"})
    if referent and (genus := likely_genus(referent) or referent.genus):
        return frozenset({genus})
    if noun.determiner is None:
        return frozenset({"n"}) if referent and referent.likely_type == "ort" else _ANY
    article = noun.text.split()[0].lower()
    forms = next(forms for ending, forms in _BY_ENDING.items() if article.endswith(ending))
    # After a preposition, "der" and "meiner" are not masculine.
    return forms - {"m"} if noun.preposition and article.endswith("er") else forms
