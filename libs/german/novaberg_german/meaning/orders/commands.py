"""Finds the verb of an order and its particle. Whether it is an order, the tagger says."""

from dataclasses import dataclass

from novaberg_german.meaning.orders.verbs import (
    DIRECTIONS,
    FINAL_WITH_DU,
    IMPERATIVES,
    INFINITIVES,
    WITH_DU,
    Verb,
    particles_of,
)
from novaberg_german.meaning.orders.words import Words, find, has, keys_of, trimmed

_NO_VERB = ("articles", "possessives", "pointers", "subjects", "prepositions", "finite")


@dataclass(frozen=True)
class Command:
    verb: Verb
    start: int
    """Where it stands in the message."""
    body: Words
    """All else up to a colon or "dass", in order."""
    dictated: Words
    """What follows those."""
    is_plain: bool
    """It opens as an order does, which counts where the tagger is not sure."""

    @property
    def sense(self) -> str:
        return self.verb.sense


def without_openers(words: Words) -> Words:
    for place, word in enumerate(words):
        following = words[place + 1 : place + 2]
        calls_her = word.key == "du" and any(w.is_mark or w.key in IMPERATIVES for w in following)
        is_verb = word.key == "halt" and find(words[place:], "fest", "frei") is not None
        if is_verb or not (word.is_mark or word.among("openers") or calls_her):
            return words[place:]
    return ()


def read_command(words: Words) -> Command | None:
    """An imperative, a verb before "du" or "Sie", or else the last infinitive."""
    head = words[: find(words, ":", "dass")]
    free = [n for n, word in enumerate(head) if not word.span or word.among("distinct")]
    free = [n for n in free if not head[n].among("note_heads")]
    for n in sorted(free, key=lambda n: not head[n].among("distinct")):
        key, following = head[n].key, keys_of(head[n + 1 : n + 2])
        if key in WITH_DU and following == {"du"}:
            return _verb_first(WITH_DU[key], words, n, 2)
        if key in INFINITIVES and following == {"sie"}:
            return _verb_first(INFINITIVES[key].base, words, n, 2)
        opens = not n or head[n - 1].is_mark or head[n - 1].among("openers") or head[n - 1].span
        is_order = opens or head[n].among("distinct")
        if key in IMPERATIVES and is_order and not has(head[n + 1 : n + 2], "subjects"):
            return _verb_first(IMPERATIVES[key], words, n, 1)
    for n in reversed(free):
        verb = INFINITIVES.get(head[n].key) or FINAL_WITH_DU.get(head[n].key)
        if verb and (head[n].key in INFINITIVES or "du" in keys_of(head)):
            taken = {n, n - 1} if n and head[n - 1].key == "zu" else {n}
            if n and not verb.particle and head[n - 1].key in particles_of(verb.base):
                verb, taken = Verb(head[n - 1].key, verb.base), {n, n - 1}
            # In "Listen schreiben hilft mir", the infinitive is the subject.
            is_subject = (
                head[n + 1 : n + 2]
                and head[n + 1].key.endswith("t")
                and keys_of(head[n + 2 : n + 3]) & {"mir", "mich"}
            )
            is_plain = not has(head, "subjects", "questions")
            return None if is_subject else _command(verb, words, taken, is_plain=is_plain)
    return _slang(words)


def _verb_first(base: str, words: Words, place: int, length: int) -> Command:
    taken, head = set(range(place, place + length)), words[: find(words, ":", "dass")]
    places = [
        n
        for n in range(place + length, len(head))
        if head[n].key in particles_of(base) and not head[n].is_in("time", "item")
    ]
    found = next((n for n in places if _is_free(head, n, place + length)), None)
    is_plain = (
        place == 0 or length == 2 or words[place - 1].is_mark or words[place].among("distinct")
    )
    verb = Verb("" if found is None else head[found].key, base)
    return _command(verb, words, taken | ({found} if found else set()), is_plain=is_plain)


def _is_free(words: Words, place: int, first: int) -> bool:
    """Most particles are prepositions or articles too, unless no noun follows them."""
    following = trimmed(words[place + 1 : place + 2])
    if not following or not words[place].among("prepositions", "articles"):
        return True
    if following[0].is_in("time") or following[0].among("prepositions", "naming", "boundaries"):
        return True
    opens_phrase = has(following, "articles", "possessives", "note_heads", "entries")
    return not trimmed(words[first:place]) and not opens_phrase


def _slang(words: Words) -> Command | None:
    """An unknown first word is an imperative if what follows could not follow a noun."""
    if len(words) < 2 or not (words[1].key in ("mal", "mir") or words[1].among("articles")):
        return None
    first = words[0]
    if (
        first.span
        or first.among(*_NO_VERB, "questions", "note_heads")
        or first.key.endswith(("en", "te", "st"))
    ):
        return None
    ending = "n" if first.key.endswith(("el", "er")) else "en"
    place = next((n for n, word in enumerate(words) if word.key in DIRECTIONS), 0)
    verb = Verb(words[place].key if place else "", first.text.lower().removesuffix("e") + ending)
    return _command(verb, words, {0, place}, is_plain=False)


def _command(verb: Verb, words: Words, taken: set[int], *, is_plain: bool) -> Command:
    rest = [word for place, word in enumerate(words) if place not in taken]
    cut = find(rest, ":", "dass")
    dictated = () if cut is None else rest[cut:]
    return Command(verb, words[min(taken)].start, rest[:cut], dictated, is_plain)
