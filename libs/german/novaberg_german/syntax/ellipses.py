"""Conjuncts that leave their verb out: "ich wohne in Kiel und meine Schwester in Ulm"."""

from collections.abc import Iterator

from novaberg_german.syntax.lexicon import (
    FIRST_NAMES,
    NOMINATIVES,
    NOWADAYS,
    name_kind,
)
from novaberg_german.syntax.segments import Segment
from novaberg_german.syntax.tokens import Token, at
from novaberg_german.syntax.verbs import BARE_OBJECTS

_CONTRASTS = frozenset({"dafür", "dagegen", "hingegen", "umso"})
_RETURNED_QUESTIONS = [
    ["und", you, *mark] for you in ("du", "dir", "selbst") for mark in ([], ["?"])
]


def split_ellipses(whole: Segment) -> Iterator[Segment]:
    """Cut off a conjunct that shares the clause's verb but has its own subject or participle."""
    yield whole
    if whole.finite is None or whole.verb_final:
        return
    words, first = whole.tokens, whole.position(whole.finite) + 1
    marks = [i for i in range(first + 1, len(words)) if words[i].is_("conjunction", "comma")]
    marks = [mark for mark in marks if words[mark].raw not in ":()"] or _unmarked_subjects(
        words, first
    )
    parts = []
    for mark in reversed(marks):
        returned = [word.norm for word in words[mark:][:3]] in _RETURNED_QUESTIONS
        if returned or _escapes_negation(words[first:mark], words[mark:]):
            parts.append(Segment(words[mark:]))
            del words[mark:]
        elif mark < len(words) and _is_elliptic(
            words[first:mark], words[mark + words[mark].boundary :], whole.finite
        ):
            parts.append(Segment(words[mark:], model=whole))
            del words[mark:]
    yield from reversed(parts)


def _escapes_negation(left: list[Token], right: list[Token]) -> bool:
    """ "Bier mag ich nicht, Wein dagegen schon": the negation does not hold for what follows."""
    denied = any(word.norm in {"nicht", "nie"} for word in left)
    return denied and any(word.norm in _CONTRASTS for word in right)


def _unmarked_subjects(words: list[Token], first: int) -> list[int]:
    """ "Papa arbeitet bei VW meine Mutter bei der Post": a second subject after a full clause."""
    has_subject = any(word.nominal or word.norm in NOMINATIVES for word in words[: first - 1])
    placed = any(word.is_("preposition") for word in words[first : first + 3])
    complete = has_subject and (placed or words[first - 1].lemma in BARE_OBJECTS)
    return [
        i
        for i in range(first + 1 + placed, len(words))
        if (complete and words[i - 1].nominal and _opens_subject(words[i]))
        or (words[i - 1].is_("adverb", "adjective") and _opens_contrast(words, i))
    ]


def _opens_contrast(words: list[Token], index: int) -> bool:
    return words[index].is_("noun") and at(words, index + 1).norm in _CONTRASTS


def _opens_subject(word: Token) -> bool:
    return word.norm in {"mein", "meine"} or (
        word.is_("name") and name_kind(word.text) in FIRST_NAMES
    )


def _is_second_object(left: list[Token], right: list[Token]) -> bool:
    """ "Englisch kann ich, Französisch nicht": the first object stood before the verb."""
    fronted = at(left, 0).norm in NOMINATIVES and not any(word.nominal for word in left)
    contrasted = any(word.norm in {"nicht", *_CONTRASTS} for word in right[1:])
    return fronted and at(right, 0).is_("noun") and contrasted


def _is_elliptic(left: list[Token], right: list[Token], verb: Token) -> bool:
    if any(word.can_be("d") for word in left) and any(word.can_be("d") for word in right):
        return not right[0].is_("conjunction")
    # "Ich bin 34, verheiratet mit Tom": the participle is a predicate of its own.
    stated = any(word.is_("noun", "name", "number", "time") for word in left)
    if (
        verb.lemma == "sein"
        and stated
        and at(right, 0).can_be("d")
        and at(right, 1).is_("preposition")
    ):
        return True
    if _is_second_object(left, right):
        return True
    opener = at(right, 0)
    if opener.norm in NOWADAYS and at(right, 1).is_("preposition"):
        return any(word.norm == right[1].norm for word in left)
    subject = opener.norm in {"ich", "er", "sie", "mein", "meine", "unser", "unsere", "seine"}
    subject |= opener.norm in {"sein", "ihr", "ihre"} or opener.is_("name")
    subject |= verb.lemma == "heißen" and opener.norm in {"der", "die"}
    rest = [word for word in right[1:] if not word.is_("stop", "adverb") and word.raw not in "()"]
    content = [word for word in right if not word.is_("stop")]
    only_subject = len([w for w in rest if not w.is_("time") and w.norm != "seit"]) <= 1
    if subject and content[-1].norm in {"auch", "nicht"} and only_subject:
        return not opener.is_("name") or name_kind(opener.text) in FIRST_NAMES
    if not subject or not rest or any(word.is_("comma") for word in rest[:2]):
        return False
    if opener.is_("determiner"):
        rest = rest[next((i + 1 for i, word in enumerate(rest) if word.nominal), len(rest)) :]
    shared = {word.norm for word in left if word.is_("preposition")} - {"seit"}
    if shared:
        return any(word.norm in shared for word in rest[:2])
    if opener.is_("name") and at(rest, 0).is_("name"):
        return False
    named = verb.lemma != "heißen" and all(word.is_("name") for word in rest)
    return at(rest, 0).is_("noun", "name", "determiner", "adjective") and not named
