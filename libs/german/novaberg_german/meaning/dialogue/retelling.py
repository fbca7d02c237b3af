"""Tells back the main thing that a message says: "hab Ada das Zelt geliehen" as "du hast …".

It takes only a plain main clause that stands by itself, since silence beats a garbled echo.
"""

from collections.abc import Sequence
from itertools import dropwhile, groupby

from novaberg_contracts.segments import TELLING, TaggedSegment
from novaberg_german.meaning.tables import table
from novaberg_german.syntax import load_parser
from novaberg_german.syntax.clauses import Clause, Word
from novaberg_german.syntax.model import UNKNOWN
from novaberg_german.syntax.verbs import AUXILIARIES, singular_of, verb_form

_TABLE = table("retelling")
_IDLE, _LEANING, _LEADING, _MODALS, _DETAILS, _CLIPPED, _CONTRACTED = (
    frozenset(_TABLE[name].split())
    for name in ("idle", "leaning", "leading", "modals", "details", "clipped", "contracted")
)
_SURE, _MUCH = 0.7, 0.3
_FEWEST_WORDS, _MOST_WORDS = 4, 16
_COMMON = 60_000
_CONTENT = ("noun", "name", "number", "time")


def retold(text: str, clauses: Sequence[Clause], segments: Sequence[TaggedSegment]) -> str | None:
    told = [s for s in segments if s.act in TELLING and s.is_asserted and s.confidence >= _SURE]
    completed = {c.parent for c in clauses if c.subordinate and c.connector != "weil"}
    ranked = []
    for place, clause in enumerate(clauses):
        segment = next((s for s in told if s.start <= clause.start < s.end), None)
        if segment is None or place in completed or not _matters(clause, segment, text):
            continue
        if words := _addressed(clause, text):
            weight = sum(word.kind in _CONTENT for word in clause.words) + 2 * len(segment.marks)
            ranked.append((weight - place / 2, " ".join(words)))
    return max(ranked)[1] if ranked else None


def _matters(clause: Clause, segment: TaggedSegment, text: str) -> bool:
    """It is much of the message, or the kind of detail that one asks for later."""
    is_detail = clause.predicate in _DETAILS or any(w.kind == "number" for w in clause.words)
    return is_detail or bool(segment.marks) or len(clause.text) >= _MUCH * len(text)


def _addressed(clause: Clause, text: str) -> list[str] | None:
    words = [w for w in clause.words if w.kind != "stop" and w.text.lower() not in _IDLE]
    words = list(dropwhile(lambda word: word.kind == "conjunction", words))
    words = words[: len(words) - bool(words and words[-1].kind == "comma")]
    verb = next((word for word in words if word.kind == "verb"), None)
    if not (verb and clause.subject and _is_plain(clause) and _is_clear(words)):
        return None
    subject, opens = clause.subject, words[0] is verb
    if opens != subject.implied or (opens and subject.head != "ich"):
        return None
    finite = _conjugated(verb.text.lower(), subject.head)
    # "Im" was read as two words, which share their place.
    places = (list(same) for _, same in groupby(words, lambda word: word.start))
    said = [finite if same[0] is verb else _spelt(same, text) for same in places]
    return None if None in said else [*["du"] * opens, *filter(None, said)]


def _spelt(words: Sequence[Word], text: str) -> str | None:
    """None if the reader had to guess what was meant."""
    word, typed = words[0], text[words[0].start : words[-1].end]
    if pronoun := _TABLE["pronouns"].get(typed.lower()):
        return str(pronoun)
    if typed.lower() in _CLIPPED:
        return " ".join(each.text.lower() for each in words)
    if typed.lower() in _CONTRACTED:
        return typed.lower()
    if typed.lower() != word.text.lower():
        return None
    opens = text[: word.start].rstrip()[-1:] in ("", ".", "!", "?", ":")
    if not (opens or text.islower() or text.isupper()):
        return typed
    return word.text if word.kind in _CONTENT or word.person else typed.lower()


def _is_plain(clause: Clause) -> bool:
    is_stated = clause.mood == "indicative" and not (clause.question or clause.quoted)
    is_whole = not clause.subordinate and clause.predicate not in {None, *_LEADING}
    subject = clause.subject
    if subject is None or subject.conjuncts or subject.determiner in ("sein", "ihr"):
        return False
    is_named = subject.kind in ("noun", "name") or subject.head in ("ich", "wir")
    is_named = is_named or (subject.head == "er" and clause.start == 0)
    return is_stated and is_whole and is_named and clause.modal in {None, *_MODALS}


def _is_clear(words: Sequence[Word]) -> bool:
    """Dialect, typos and asides would come back garbled."""
    rank = load_parser().rank
    verbs = [word for word in words if word.kind == "verb"]
    return (
        _FEWEST_WORDS <= len(words) <= _MOST_WORDS
        and sum(1 + (word.kind == "number") for word in words if word.kind in _CONTENT) >= 2
        and (len(verbs) == 1 or (len(verbs) == 2 and _is_closed_by(verbs[1], words)))
        and words[-1].kind not in ("determiner", "conjunction", "subordinator", "preposition")
        and not any(word.kind in ("comma", "interjection", "interrogative") for word in words)
        and _LEANING.isdisjoint(word.text.lower() for word in words)
        and all(
            word.person or rank(word.text) < (UNKNOWN if word.kind in _CONTENT else _COMMON)
            for word in words
            if word.kind != "number"
        )
    )


def _is_closed_by(verb: Word, words: Sequence[Word]) -> bool:
    """Only a phrase such as "bis Ostern" may follow the second verb."""
    return verb is words[-1] or words[words.index(verb) + 1].kind == "preposition"


def _conjugated(verb: str, subject: str) -> str | None:
    form = verb_form(verb)
    if form is None or not form.finite:
        return None
    if subject == "ich":
        said = singular_of(verb, "2")
        return said if said != verb and load_parser().knows(said) else None
    if subject == "wir":
        is_regular = form.series == "present" and (form.common or form.lemma in AUXILIARIES)
        regular = verb.removesuffix("n").removesuffix("e") + "t"
        said = _TABLE["plural"].get(verb, regular if is_regular else "")
        return said if said and load_parser().knows(said) else None
    return verb
