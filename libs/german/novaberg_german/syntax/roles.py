"""Finds the subject of a clause by case, agreement and position, or the one that is left out."""

from novaberg_german.syntax.clauses import Clause, Phrase
from novaberg_german.syntax.lexicon import FORMS_OF_ADDRESS, NOMINATIVES, POSSESSIVES
from novaberg_german.syntax.tokens import Token

_NEVER_SUBJECTS = frozenset(
    {
        "mich",
        "dich",
        "ihn",
        "uns",
        "euch",
        "sich",
        "mir",
        "dir",
        "ihm",
        "ihnen",
        "ihr",
        "wen",
        "wem",
    }
)
_OBLIQUE_ENDINGS = ("en", "em")


def stated_subject(bare: list[Phrase], verb: Token | None) -> Phrase | None:
    """The phrase without a preposition that is likeliest the subject."""
    for phrase in bare:
        if any(member.head in NOMINATIVES for member in phrase.members):
            return phrase
    if verb is not None and not verb.can_be("3p"):
        return None
    possible = [phrase for phrase in bare if _can_be_subject(phrase)]
    if verb is not None and verb.lemma == "heißen" and possible and possible[0].determiner == "der":
        return possible[0]
    return max(possible, key=_likeness, default=None)


def _can_be_subject(phrase: Phrase) -> bool:
    if phrase.kind in {"pronoun", "interrogative"}:
        pronouns = {"sie", "es", "der", "die", "das", "wer", "was", "alle", "jemand", "niemand"}
        return phrase.head in pronouns | {
            "beide",
            "welche",
            "welcher",
            "keiner",
            "einer",
            "alles",
            "eine",
            "jeder",
        }
    oblique = phrase.determiner and phrase.text.split()[0].endswith(_OBLIQUE_ENDINGS)
    return phrase.kind != "number" and not oblique and phrase.head not in _NEVER_SUBJECTS


def _likeness(phrase: Phrase) -> int:
    """People are likelier subjects than things; of equals, the first one wins."""
    if phrase.kind == "pronoun":
        return (
            3 if phrase.head in {"sie", "der", "die", "alle", "beide", "welche", "welcher"} else 2
        )
    if phrase.kind == "interrogative":
        return 3 if phrase.head == "wer" else 0
    if (
        phrase.name
        or phrase.determiner in POSSESSIVES
        or phrase.owner
        or phrase.text.lower() in FORMS_OF_ADDRESS
    ):
        return 2
    return 1 if phrase.determiner in {None, "der", "dies"} else 0


def implied_subject(verb: Token, previous: Clause | None, *, coordinated: bool) -> Phrase:
    """The previous clause's subject if the verb agrees with it, else the verb's own person."""
    inherited = previous.subject if previous else None
    if (
        inherited is not None
        and verb.can_be(_person(inherited))
        and (coordinated or not verb.can_be("1"))
    ):
        return inherited.model_copy(update={"implied": True})
    persons = (("1", "ich"), ("2", "du"), ("3", "der"), ("p", "wir"))
    head = next((pronoun for person, pronoun in persons if verb.can_be(person)), "du")
    if head == "wir" and verb.lemma == "heißen":
        head = "die"
    span = {"start": verb.start, "end": verb.start}
    return Phrase(kind="pronoun", text=head, head=head, lemma=head, implied=True, **span)


def _person(subject: Phrase) -> str:
    return "p" if subject.conjuncts else NOMINATIVES.get(subject.head, "3p")
