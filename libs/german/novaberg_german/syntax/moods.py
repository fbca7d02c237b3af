"""Tells statements, questions and commands apart by their word order and their subject."""

from novaberg_german.syntax.clauses import Clause, Mood, Phrase
from novaberg_german.syntax.lexicon import EXCLAMATIONS, NOMINATIVES
from novaberg_german.syntax.predicates import Predicate
from novaberg_german.syntax.roles import implied_subject, stated_subject
from novaberg_german.syntax.segments import Segment
from novaberg_german.syntax.tokens import Token, at
from novaberg_german.syntax.verbs import SELF_REPORTS

_ONGOING = frozenset({"gerade", "seit", "momentan", "zurzeit", "inzwischen", "gern", "oft"})
"""Words that go with a report of oneself, and not with a command."""


def read_frame(
    part: Segment, bare: list[Phrase], predicate: Predicate, previous: Clause | None
) -> tuple[Phrase | None, Mood, bool]:
    """The subject, the mood, and whether the word order asks."""
    verb = part.finite
    mood: Mood = "subjunctive" if predicate.subjunctive else "indicative"
    if verb is None or verb is part.opener:
        return _frame_without_verb(part, bare, previous, mood)
    subject = stated_subject(bare, verb)
    front = part.tokens[: part.position(verb)]
    coordinated = previous is not None and any(w.is_("conjunction", "comma") for w in front)
    if part.opener is not None:
        if coordinated and previous and part.verb_final and not _is_person(subject):
            subject = implied_subject(verb, previous, coordinated=True)
        return subject, mood, part.asks and not part.verb_final
    verb_first = all(w.is_("conjunction", "comma", "interjection") for w in front)
    if subject is None and _commands(verb, part, predicate, previous):
        return None, "imperative", False
    if subject is None or (verb_first and _is_object(subject, part, verb, previous)):
        return implied_subject(verb, previous, coordinated=coordinated), mood, False
    return subject, mood, verb_first and not _drops_topic(subject, verb, bare, predicate, part)


def _frame_without_verb(
    part: Segment, bare: list[Phrase], previous: Clause | None, mood: Mood
) -> tuple[Phrase | None, Mood, bool]:
    if part.model is None or previous is None:
        return None, mood, part.asks
    own = bare and bare[0].start <= at(part.tokens, 1).start and _is_person(bare[0])
    own = own or (bare and previous.predicate == "heißen")
    shared = previous.subject and previous.subject.model_copy(update={"implied": True})
    return bare[0] if own else shared, previous.mood, previous.question


def _is_person(phrase: Phrase | None) -> bool:
    if phrase is None:
        return False
    return phrase.kind in {"pronoun", "name"} or phrase.determiner not in {
        None,
        "ein",
        "kein",
        "der",
    }


def _commands(verb: Token, part: Segment, predicate: Predicate, previous: Clause | None) -> bool:
    if not verb.can_be("i"):
        return False
    of_oneself = previous and previous.subject and previous.subject.head == "ich"
    if of_oneself and at(part.tokens, 0).is_("conjunction") and verb.can_be("1"):
        return False
    polite = any(word.norm == "bitte" for word in part.tokens)
    ongoing = any(word.norm in _ONGOING for word in part.tokens)
    return polite or not verb.can_be("1") or not (ongoing or predicate.lemma in SELF_REPORTS)


def _is_object(subject: Phrase, part: Segment, verb: Token, previous: Clause | None) -> bool:
    """After a verb that opens its clause: "… und liebt Tom", "mag Oliven", "ist Lehrerin"."""
    if subject.head in NOMINATIVES or subject.head == "sie":
        return False
    continues = previous and previous.subject and not previous.question
    if continues and part.tokens[-1].raw != "?":
        return True
    follows = at(part.tokens, part.position(verb) + 1).start == subject.start
    rest = [w for w in part.tokens if w.start >= subject.end and not w.is_("stop", "adverb")]
    lone_name = subject.kind == "name" and not rest and part.tokens[-1].raw != "?"
    return (
        not (follows and (_is_person(subject) or subject.owner or subject.determiner == "der"))
        or lone_name
    )


def _drops_topic(
    subject: Phrase, verb: Token, bare: list[Phrase], predicate: Predicate, part: Segment
) -> bool:
    """ "Mag ich nicht" and "hab ich heute Hunger" leave out "das" or exclaim; they do not ask."""
    if part.tokens[-1].raw == "?":
        return False
    if part.tokens[0].norm in EXCLAMATIONS and subject.head == "ich":
        return True
    alone = all(
        p.kind == "pronoun" and p.head not in {"jemanden", "dir"} for p in bare
    ) and not any(w.nominal for w in part.tokens)
    return subject.head in {"ich", "wir"} and alone and predicate.lemma != "sein"
