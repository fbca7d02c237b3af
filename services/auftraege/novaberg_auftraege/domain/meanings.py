"""How the texts of directives and descriptions relate, judged by their words."""

from collections.abc import Sequence

from novaberg_auftraege.domain.keys import stems, text_key
from novaberg_auftraege.domain.lexicon import FORBIDDEN, OPPOSITES, WORDS
from novaberg_contracts.auftraege import Item

_SIMILAR = 0.6


def _words(text: str) -> frozenset[str]:
    return frozenset(text_key(text).split())


def _is_negated(text: str) -> bool:
    return bool(_words(text) & WORDS["negations"])


def _overlap(one: str, other: str) -> float:
    a, b = stems(one), stems(other)
    return len(a & b) / len(a | b) if a | b else 0.0


def is_same(one: str, other: str) -> bool:
    is_alike = _overlap(one, other) == 1 and _is_negated(one) == _is_negated(other)
    return is_alike or text_key(one) == text_key(other)


def is_similar(one: str, other: str) -> bool:
    return _overlap(one, other) >= _SIMILAR


def contradicts(one: str, other: str) -> bool:
    if _is_negated(one) != _is_negated(other):
        return is_similar(one, other)
    if _is_negated(one):
        return False
    a, b = _words(one), _words(other)
    both_name_the_user = all(words & WORDS["calling"] and "mich" in words for words in (a, b))
    return both_name_the_user or any(
        (a & left and b & right) or (a & right and b & left) for left, right in OPPOSITES
    )


def is_forbidden(text: str) -> bool:
    words = _words(text)
    return any(
        all(any(word.startswith(part) for word in words) for part in rule)
        and (not _is_negated(text) or bool(WORDS["negations"] & set(rule[0])))
        for rule in FORBIDDEN
    )


def best_matches(items: Sequence[Item], target: str) -> list[Item]:
    """The items that share most of the target's words. A word may be part of a compound."""
    wanted = stems(target)
    # "Du kannst mich wieder duzen" lifts the rule to say "Sie".
    for left, right in OPPOSITES:
        opposite = right if _words(target) & left else left if _words(target) & right else ()
        wanted |= stems(" ".join(opposite))

    def shared(item: Item) -> int:
        own = stems(f"{item.text} {item.kontext or ''}")
        return sum(
            any(w == o or (min(len(w), len(o)) > 3 and (w in o or o in w)) for o in own)
            for w in wanted
        )

    best = max(map(shared, items), default=0)
    return [item for item in items if best and shared(item) == best]
