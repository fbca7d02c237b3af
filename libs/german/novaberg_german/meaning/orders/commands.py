"""Finds the verb of a request, its particle, and the words that they govern."""

from dataclasses import dataclass, replace

from novaberg_german.meaning.orders.forms import (
    DIRECTIONS,
    FINAL_WITH_DU,
    IMPERATIVES,
    INFINITIVES,
    WITH_DU,
    Verb,
    particles_of,
)
from novaberg_german.meaning.orders.frames import fronted, is_imperative, polite_frame
from novaberg_german.meaning.orders.words import Word, Words, find, has, phrase_at, trimmed

_LONGEST_ASIDE = 20
_FUNCTION_WORDS = (
    *("articles", "possessives", "pointers", "subjects", "prepositions", "finite", "questions"),
    *("negations", "goods", "subordinators", "everything"),
)


@dataclass(frozen=True)
class Command:
    verb: Verb
    body: Words
    """All else up to a colon or "dass", in order."""
    dictated: Words
    """What follows those."""
    end: int
    """Where it ends in the text, without a comment that follows."""
    addressed: bool
    """It cannot be a report with "ich" left out, as "streich morgen die Küche" may be."""

    @property
    def sense(self) -> str:
        return self.verb.sense


def without_openers(words: Words) -> Words:
    for place, word in enumerate(words):
        following = words[place + 1 : place + 2]
        calls_her = word.key == "du" and any(w.is_mark or w.key in IMPERATIVES for w in following)
        is_verb = word.key == "halt" and find(words[place:], "fest", "frei") is not None
        is_no = word.text.lower() == "ne" and any(w.is_mark or w.key == "doch" for w in following)
        if is_verb or not (word.is_mark or word.among("openers") or calls_her or is_no):
            return words[place:]
    return ()


def read_command(words: Words) -> Command | None:
    """An imperative, a polite question, a wish or a bare infinitive, read from its first word."""
    if not words:
        return None
    first, second = words[0].key, words[1].key if len(words) > 1 else ""
    if frame := polite_frame(words):
        return _after_frame(_as_du(words[frame:], words) if second == "sie" else words[frame:])
    if frame := phrase_at(words, "wish"):
        rest = words[frame:]
        dass = find(rest[:3], "dass")
        command = _verb_last(rest if dass is None else rest[dass + 2 :], addressed=True)
        # "Ich will den Flur streichen" is a plan of the user's own.
        is_own = first == "ich" and dass is None
        return command and replace(command, addressed=not is_own)
    if first in WITH_DU and second == "du":
        return _verb_first(WITH_DU[first], words[2:], words[1], addressed=True)
    if is_imperative(words) and not has(words[1:2], "subjects"):
        return _verb_first(IMPERATIVES[first], words[1:], words[0], addressed=False)
    if first in INFINITIVES and second in ("sie", ":"):
        verb, rest = INFINITIVES[first], _as_du(words[2:], words) if second == "sie" else words[1:]
        if verb.particle:
            return _command(verb, rest, words[0], addressed=True)
        return _verb_first(verb.base, rest, words[0], addressed=True)
    if found := fronted(words):
        return _verb_first(*found, addressed=True)
    return _verb_last(words, addressed=False) or _slang(words)


def _as_du(rest: Words, clause: Words) -> Words:
    """The "sich" of "merken Sie sich" is the "dir" of "merk dir"."""
    place = find(rest[:3], "sich")
    if place is None:
        return rest
    verbs = clause[: find(clause, ",", ":", "dass")]
    key = "dir" if find(verbs, "erinnern", "melden") is None else "dich"
    return [*rest[:place], replace(rest[place], key=key), *rest[place + 1 :]]


def _after_frame(rest: Words) -> Command | None:
    if len(rest) > 2 and rest[0].key == "und" and rest[1].key in WITH_DU:
        return _verb_first(WITH_DU[rest[1].key], rest[2:], rest[1], addressed=True)
    rest = [word for word in rest if not word.among("modals")]
    if rest and rest[-1].key + "n" in INFINITIVES and not _has_infinitive(rest[:-1]):
        # Southern speech drops the last letter: "kannsch des eintrage".
        rest[-1] = replace(rest[-1], key=rest[-1].key + "n")
    return _verb_last(rest, addressed=True)


def _verb_first(base: str, rest: Words, last: Word, *, addressed: bool) -> Command:
    head = rest[: find(rest, ":", "dass")]
    place = _particle_place(base, head)
    if place is None:
        return _command(Verb("", base), rest, last, addressed=addressed)
    verb = Verb(rest[place].key, base)
    return _command(verb, _without(rest, place), rest[place], addressed=addressed)


def _particle_place(base: str, words: Words) -> int | None:
    """Most particles are prepositions or articles too, unless no noun follows them."""
    places = [place for place, word in enumerate(words) if word.key in particles_of(base)]
    places = [place for place in places if not phrase_at(words, "from_now", place)]
    for place in places:
        following = trimmed(words[place + 1 : place + 2])
        is_free = not following or following[0].among("prepositions", "subordinators", "naming")
        is_plain = not words[place].among("prepositions", "articles")
        before_time = following and following[0].timed and not words[place].timed
        if is_free or is_plain or before_time or following[0].key == "und":
            return place
    for place in places:
        opens_phrase = has(words[place + 1 : place + 2], "articles", "possessives", "note_heads")
        is_article = words[place].key == "ein"
        is_first = not trimmed(words[:place]) and (is_article or not opens_phrase)
        if is_first or (is_article and has(words[:1], "fillers")):
            return place
    return None


def _verb_last(words: Words, *, addressed: bool) -> Command | None:
    for place, word in enumerate(words[: find(words, ":", "dass")]):
        verb = INFINITIVES.get(word.key) or (FINAL_WITH_DU.get(word.key) if addressed else None)
        if not addressed and word.among("subjects", "indefinites", "finite", "questions"):
            return None
        if verb is None or (verb.sense == "put" and _has_infinitive(words[place + 1 :])):
            continue
        if not addressed and _is_subject(words, place):
            return None
        rest = _without(words, place)
        if place and words[place - 1].key == "zu":
            rest, place = _without(rest, place - 1), place - 1
        if place and not verb.particle and words[place - 1].key in particles_of(verb.base):
            verb, rest = Verb(words[place - 1].key, verb.base), _without(rest, place - 1)
        return _command(verb, rest, word, addressed=addressed)
    return None


def _is_subject(words: Words, place: int) -> bool:
    """ "Listen schreiben hilft": a finite verb follows the infinitive."""
    following = [word.key for word in words[place + 1 : place + 3]]
    has_object = len(following) == 2 and following[1] in ("mir", "mich", "uns")
    return has(words[place + 1 : place + 2], "finite") or (has_object and following[0][-1] == "t")


def _has_infinitive(words: Words) -> bool:
    """In "Blumen holen eintragen", only the last verb is the order's."""
    return any(word.key in INFINITIVES for word in words[: find(words, ":", "dass", ",", "und")])


def _slang(words: Words) -> Command | None:
    """An unknown first word is an imperative if what follows could not follow a noun."""
    first, rest = words[0], words[1:]
    follows_verb = rest and (rest[0].key in ("mal", "mir") or rest[0].among("articles"))
    if not follows_verb or first.timed or first.among(*_FUNCTION_WORDS) or not first.key.isalpha():
        return None
    if first.key.endswith(("en", "te", "st")):
        return None
    base = first.text.lower().removesuffix("e") + (
        "n" if first.key.endswith(("el", "er")) else "en"
    )
    place = next((n for n, word in enumerate(rest) if word.key in DIRECTIONS), None)
    if place is None:
        return _command(Verb("", base), rest, first, addressed=False)
    return _command(
        Verb(rest[place].key, base), _without(rest, place), rest[place], addressed=False
    )


def _without(words: Words, place: int) -> list[Word]:
    return [*words[:place], *words[place + 1 :]]


def _command(verb: Verb, rest: Words, last: Word, *, addressed: bool) -> Command:
    cut = find(rest, ":", "dass")
    body, dictated = (rest, rest[:0]) if cut is None else (rest[:cut], rest[cut:])
    if (
        verb.sense not in ("jot", "keep", "remind", "alert")
        or find(body, ",") is None
        or cut is None
    ):
        comment = _comment_place(body, verb)
        body, dictated = (body, dictated) if comment is None else (body[:comment], ())
    end = max(word.end for word in (last, *body, *dictated))
    addressed = addressed or any(word.key in ("bitte", "mal", "mir", "dir") for word in body)
    return Command(verb, body, dictated, end, addressed)


def _comment_place(body: Words, verb: Verb) -> int | None:
    """Where a reason or an aside begins: "…, haben wir noch"."""
    if verb.sense in ("jot", "keep", "tell") and not has(body[:1], "pointers"):
        return None
    for place, word in enumerate(body):
        clause = body[place + 1 : place + _LONGEST_ASIDE]
        clause = clause[: find(clause, ",")]
        is_aside = word.key in (",", "-", "–") and has(
            clause, "subjects", "finite", "subordinators"
        )
        is_reason = word.among("subordinators") and has(clause[:1], "subjects")
        # After "erinnere mich", a clause is what to remind of.
        is_topic = verb.sense in ("remind", "alert") and not has(clause[:1], "subordinators")
        if place and (is_reason or (is_aside and not is_topic and trimmed(body[:place]))):
            return place
    return None
