"""Builds the clauses of one sentence from its segments."""

from typing import Any

from novaberg_german.syntax.clauses import Clause, Phrase, Word
from novaberg_german.syntax.ellipses import split_ellipses
from novaberg_german.syntax.lexicon import NOWADAYS
from novaberg_german.syntax.moods import read_frame
from novaberg_german.syntax.phrases import Chunker
from novaberg_german.syntax.predicates import Predicate, nominalise, read_predicate
from novaberg_german.syntax.segments import Segment, segment
from novaberg_german.syntax.tokens import Token, at
from novaberg_german.syntax.verbs import NEED_COMPLEMENT

_NEGATIONS = frozenset({"nicht", "nie", "niemals", "weder"})


def read_sentence(text: str, tokens: list[Token], number: int, first_index: int) -> list[Clause]:
    segments = [part for whole in segment(tokens) for part in split_ellipses(whole)]
    clauses: list[Clause] = []
    for part in segments:
        previous = _coordinated_with(part, segments, clauses)
        after_subordinate = bool(clauses) and clauses[-1].subordinate and previous is None
        clause = _build(text, part, number, previous, after_subordinate=after_subordinate)
        if clause.subordinate and (parent := _parent(part, segments)) is not None:
            clause = clause.model_copy(update={"parent": first_index + parent})
        if clauses and _shares_complement(clauses[-1], part):
            clauses[-1] = _completed(clauses[-1], clause)
        clauses.append(clause)
    tagged = [token.norm for token in tokens if not token.is_("stop")][-1:] in (["oder"], ["gell"])
    if (tagged or any(token.raw == "?" for token in tokens)) and not any(
        c.question for c in clauses
    ):
        _mark_question(clauses)
    return clauses


def _shares_complement(first: Clause, second: Segment) -> bool:
    """ "Ich lebe und arbeite in Ulm": two verbs with nothing but "und" between them."""
    verbs = [word for word in first.words if word.kind == "verb"]
    ends_in_verb = verbs == list(first.words[-1:]) and not first.subordinate
    joined = at(second.tokens, 0).norm == "und" and at(second.tokens, 1) is second.finite
    return ends_in_verb and joined and first.tense == "present" and not first.prepositionals


def _completed(first: Clause, second: Clause) -> Clause:
    shared = {
        "subject": first.subject or second.subject,
        "prepositionals": second.after("in"),
        "adverbs": (*first.adverbs, *(a for a in second.adverbs if a in {"gern", "gerne"})),
    }
    copula = {"objects": second.objects} if second.predicate == "bleiben" else {}
    return first.model_copy(update=shared | copula)


def _coordinated_with(part: Segment, segments: list[Segment], read: list[Clause]) -> Clause | None:
    """The nearest earlier clause on the same level, whose subject and mood may carry over."""
    for earlier, clause in reversed(list(zip(segments, read, strict=False))):
        same_level = earlier.opener is part.opener or not (earlier.verb_final or part.verb_final)
        if same_level and clause.predicate:
            return clause
    return None


def _parent(part: Segment, segments: list[Segment]) -> int | None:
    """A subordinate clause that opens the sentence depends on the main clause after it."""
    outer, relative = part.parent, part.opener is not None and part.opener.relative
    if outer is not None and outer in segments and (outer.finite or relative):
        return segments.index(outer)
    later = range(segments.index(part) + 1, len(segments))
    return next((index for index in later if not segments[index].verb_final), None)


def _mark_question(clauses: list[Clause]) -> None:
    """A question in the order of a statement shows only by its question mark."""
    main = [i for i, clause in enumerate(clauses) if not clause.subordinate]
    if main:
        clauses[main[-1]] = clauses[main[-1]].model_copy(update={"question": True})


def _build(
    text: str, part: Segment, number: int, previous: Clause | None, *, after_subordinate: bool
) -> Clause:
    finite = part.finite or (part.model.finite if part.model else None)
    nominalise(part.tokens, finite)
    chunks = Chunker(part.tokens, finite, verb_second=not part.verb_final).chunks()
    predicate = read_predicate(finite, chunks.loose)
    if part.model and previous:
        predicate = _borrowed(predicate, part, previous)
    bare = [p for p in chunks.phrases if p.preposition is None and p.kind != "time"]
    subject, mood, question = read_frame(part, bare, predicate, previous)
    objects = tuple(phrase for phrase in bare if phrase is not subject)
    prepositionals = tuple(p for p in chunks.phrases if p.preposition and p.kind != "time")
    adverbs = tuple(w.norm for w in chunks.loose if not w.is_("verb") and not w.boundary)
    if subject and not objects and not prepositionals:
        if part.model and previous and adverbs[-1:] in {("auch",), ("nicht",)}:
            # "… und ich auch" leaves out all but its subject.
            objects, prepositionals = previous.objects, previous.prepositionals
        elif _lacks_complement(part, predicate, chunks.loose):
            subject, objects = _name_as_complement(subject, naming=predicate.lemma == "heißen")
    # In "sie ist meine Chefin keine dreißig", only an afterthought is denied.
    deniable = objects[:1] if predicate.lemma == "sein" else objects
    refused = any(p.negated and all(c.negated for c in p.conjuncts) for p in deniable)
    return Clause(
        **_span(text, part),
        sentence=number,
        predicate=predicate.lemma,
        modal=predicate.modal,
        tense=predicate.tense,
        mood=mood,
        passive=predicate.passive,
        negated=refused or not _NEGATIONS.isdisjoint(adverbs),
        question=question and (part.asks or not after_subordinate),
        interrogative=_interrogative(part),
        connector=_connector(part),
        subordinate=part.verb_final,
        subject=subject,
        objects=objects,
        prepositionals=prepositionals,
        times=tuple(phrase for phrase in chunks.phrases if phrase.kind == "time"),
        adverbs=adverbs,
    )


def _borrowed(own: Predicate, part: Segment, previous: Clause) -> Predicate:
    """The predicate of a clause that leaves its verb out, unless it has a participle of its own."""
    if any(word.is_("verb") for word in part.tokens):
        return own
    tense = "present" if any(word.norm in NOWADAYS for word in part.tokens) else previous.tense
    return Predicate(previous.predicate, previous.modal, tense, previous.passive)


def _span(text: str, part: Segment) -> dict[str, Any]:
    # A second conjunct repeats the opener of the first, which lies outside its own span.
    own = part.tokens[1:] if at(part.tokens, 1).is_("conjunction") and part.opener else part.tokens
    inner = [token for token in own if not token.is_("comma", "stop", "conjunction")] or own
    start, end = inner[0].start, inner[-1].end
    words = tuple(
        Word(
            text=t.text,
            lemma=t.lemma,
            kind=t.kind or "stop",
            start=t.start,
            end=t.end,
            person=t.person > 0,
        )
        for t in own
    )
    quoted = own[0].quote > 0
    return {"text": text[start:end], "start": start, "end": end, "words": words, "quoted": quoted}


def _lacks_complement(part: Segment, predicate: Predicate, loose: list[Token]) -> bool:
    """Where no verb parts subject and object, they may have been read as one phrase."""
    needs_one = predicate.lemma in NEED_COMPLEMENT
    has_one = any(word.is_("adjective", "particle") for word in loose)
    bare_copula = predicate.lemma == "sein" and any(word.is_("adverb") for word in loose)
    return (
        needs_one and not (has_one or bare_copula) and (part.verb_final or part.model is not None)
    )


def _name_as_complement(subject: Phrase, *, naming: bool) -> tuple[Phrase, tuple[Phrase, ...]]:
    """In "… und mein Vater Marek" the name is what he is called, not an apposition."""
    rest, _, last = (subject.name or "").rpartition(" ")
    if not last or (subject.kind == "name" and not rest):
        return subject, ()
    if subject.kind == "noun" and naming:
        rest, last = "", subject.name or ""
    start = subject.end - len(last)
    complement = Phrase(
        kind="name", text=last, head=last, lemma=last, name=last, start=start, end=subject.end
    )
    shortened = {
        "name": rest or None,
        "head": rest if subject.kind == "name" else subject.head,
        "end": start,
    }
    return subject.model_copy(update=shortened), (complement,)


def _interrogative(part: Segment) -> str | None:
    if part.opener is None or not part.asks:
        return None
    return "welch" if part.opener.lemma == "welch" else part.opener.norm


def _connector(part: Segment) -> str | None:
    if part.opener is not None and not part.asks:
        if part.opener.is_("verb"):
            return "zu"
        return "relativ" if part.opener.relative else part.opener.norm
    lead = [word for word in part.tokens[:2] if word.is_("conjunction") or word.raw == ":"]
    return lead[0].norm if lead and part.tokens[0].boundary else None
