"""Finds clause boundaries, with or without commas: a German clause has one finite verb."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from novaberg_german.syntax.forefield import first_forefield, next_forefield, phrase_start
from novaberg_german.syntax.lexicon import (
    NOMINATIVES,
    POSSESSIVES,
    SUBJECT_PRONOUNS,
)
from novaberg_german.syntax.tokens import Token, at
from novaberg_german.syntax.verbs import AUXILIARIES

_LONGEST_SENTENCE = 80
"""Longer runs of words are cut, which keeps the time linear."""
_PHASES = frozenset({"anfangen", "beginnen", "aufhören"})
_PLURAL_SUBJECTS = frozenset({"wir", "sie", "die", "alle", "beide"})


@dataclass(eq=False)
class Segment:
    tokens: list[Token] = field(default_factory=list)
    finite: Token | None = None
    opener: Token | None = None
    """The subordinator, relative pronoun or question word."""
    parent: "Segment | None" = None
    model: "Segment | None" = None
    """The clause whose verb this one leaves out: "… und meine Schwester in Ulm"."""

    def position(self, token: Token) -> int:
        """A word that has moved on to a later clause stands after all others."""
        return next((i for i, word in enumerate(self.tokens) if word is token), len(self.tokens))

    @property
    def verb_final(self) -> bool:
        if self.opener is None or self.finite is None or self.finite is self.opener:
            return self.opener is not None and not self.asks
        if not self.asks:
            return True
        before = self.tokens[self.position(self.opener) + 1 : self.position(self.finite)]
        after = self.tokens[self.position(self.finite) + 1 :]
        return bool(before) and all(token.boundary for token in after[:1])

    @property
    def asks(self) -> bool:
        return self.opener is not None and _asks(self.opener)


def _asks(token: Token) -> bool:
    return token.is_("interrogative") or token.lemma == "welch"


def sentences(tokens: list[Token]) -> Iterator[list[Token]]:
    """Runs of words up to and with their closing marks. A quotation is a sentence of its own."""
    sentence: list[Token] = []
    for token in tokens:
        closed = bool(sentence) and sentence[-1].is_("stop") and not token.is_("stop")
        requoted = bool(sentence) and sentence[-1].quote != token.quote
        if closed or requoted or len(sentence) >= _LONGEST_SENTENCE:
            yield sentence
            sentence = []
        sentence.append(token)
    yield sentence


def segment(sentence: list[Token]) -> list[Segment]:
    """The sentence's clauses, in the order in which they begin."""
    segments = [current := Segment()]
    for index, token in enumerate(sentence):
        if _asks_in_place(sentence, index, current):
            current.opener = token
        elif token.is_("subordinator") or token.relative or _asks(token):
            current = _open(segments, current, token)
        elif _is_finite(sentence, index, current):
            current = _take_verb(segments, current, sentence, index)
            current.finite = token
        elif token.can_be("z") or (token.can_be("n") and at(sentence, index - 1).norm == "zu"):
            current = _open_infinitive(segments, current, token)
        elif _resumes(sentence, index, current) and current.parent:
            current = current.parent
        current.tokens.append(token)
    return [part for part in segments if any(not token.boundary for token in part.tokens)]


def _asks_in_place(words: list[Token], index: int, current: Segment) -> bool:
    """ "Mira wohnt wo?"."""
    if not _asks(words[index]) or current.finite is None or words[index - 1].boundary:
        return False
    return current.opener is None and not any(word.finite for word in words[index:])


def _split(segments: list[Segment], current: Segment, cut: int) -> Segment:
    """Start a clause with the words from `cut` on, and the marks and conjunctions before them."""
    while cut and current.tokens[cut - 1].is_("comma", "conjunction"):
        cut -= 1
    segments.append(Segment(current.tokens[cut:]))
    del current.tokens[cut:]
    return segments[-1]


def _open(segments: list[Segment], current: Segment, opener: Token) -> Segment:
    last = at(current.tokens, len(current.tokens) - 1)
    governed = last.is_("preposition") and not opener.is_("subordinator")
    if governed and _asks(opener):
        before = at(current.tokens, len(current.tokens) - 2)
        governed = not before.finite or opener.norm in {"wem", "wen"} or opener.lemma == "welch"
    opened = _split(segments, current, len(current.tokens) - governed)
    opened.opener = opener
    opened.parent = current if any(not token.boundary for token in current.tokens) else None
    return opened


def _open_infinitive(segments: list[Segment], current: Segment, verb: Token) -> Segment:
    # In "angefangen zu töpfern" the infinitive names an activity, as a noun would.
    if current.finite is None or at(current.tokens, len(current.tokens) - 2).lemma in _PHASES:
        return current
    first = current.position(current.finite) + 1
    end = len(current.tokens) - (not verb.can_be("z"))
    commas = [i for i in range(first, end) if current.tokens[i].is_("comma")]
    start = phrase_start(current.tokens, end) if at(current.tokens, end - 1).nominal else end
    opened = _split(segments, current, commas[-1] if commas else max(start, first))
    opened.opener, opened.parent, opened.finite = verb, current, verb
    return opened


def _take_verb(
    segments: list[Segment], current: Segment, words: list[Token], index: int
) -> Segment:
    verb, after = words[index], at(words, index + 1)
    if current.finite is None:
        cut = 0 if current.opener else first_forefield(current.tokens, verb)
        return _split(segments, current, cut) if cut else current
    own_verb = current.position(current.finite)
    tail = current.tokens[own_verb + 1 :]
    outer = current.parent if current.verb_final and all(t.is_("comma") for t in tail) else None
    if outer and outer.finite is None and any(token.nominal for token in outer.tokens):
        return outer
    if current.verb_final and tail and tail[0].is_("conjunction") and after.boundary:
        twin = _split(segments, current, own_verb + 1)
        twin.opener, twin.parent = current.opener, current.parent
        twin.tokens.insert(0, current.opener or verb)
        return twin
    if current.verb_final and not any(token.boundary for token in tail[1:]):
        return _split(segments, current, own_verb + 1)
    return _split(segments, current, next_forefield(current.tokens, own_verb, verb, after))


def _resumes(words: list[Token], index: int, current: Segment) -> bool:
    """After an inserted relative clause, the clause around it goes on."""
    relative = current.opener is not None and current.opener.relative
    if not (relative and current.finite is words[index - 1] and words[index].boundary):
        return False
    for token in words[index + 1 :]:
        if (
            token.is_("comma", "stop")
            or token.relative
            or (token.finite and not token.can_be("nd"))
        ):
            return not token.finite
    return True


def _is_finite(words: list[Token], index: int, current: Segment) -> bool:
    before, token, after = at(words, index - 1), words[index], at(words, index + 1)
    if not token.finite or (before.norm == "zu" and token.can_be("n")):
        return False
    if not token.can_be("nd"):
        return True
    if current.finite is None:
        if after.finite and not after.can_be("nd"):
            return False
        return token.can_be("3") or current.opener is not None or not after.boundary
    if after.norm in {"werden", "worden", "sein", "haben", "lassen"} and token.can_be("d"):
        return False
    if after.norm in NOMINATIVES and token.can_be(NOMINATIVES[after.norm]):
        return True
    if token.can_be("3"):
        return not _awaits_participle(current) or _follows_own_subject(words, index, current)
    return _plural_is_finite(words, index, current)


def _awaits_participle(current: Segment) -> bool:
    auxiliary = current.finite is not None and current.finite.lemma in AUXILIARIES
    return auxiliary and not current.verb_final


def _follows_own_subject(words: list[Token], index: int, current: Segment) -> bool:
    """ "studiert" after an auxiliary: a participle, unless a new subject has come."""
    before, after = words[index - 1], at(words, index + 1)
    if before.is_("conjunction", "comma"):
        return current.finite is not None and current.finite.can_be("3") and not after.boundary
    if after.boundary or at(words, index - 2) is current.finite:
        return False
    if before.nominal:
        start = phrase_start(words, index)
        subject = words[start].lemma in POSSESSIVES or words[start].is_("name")
        return subject and at(words, start - 1) is not current.finite
    return before.norm in SUBJECT_PRONOUNS


def _plural_is_finite(words: list[Token], index: int, current: Segment) -> bool:
    """ "wohnen" after another verb: an infinitive, unless a plural subject has come."""
    before, after = words[index - 1], at(words, index + 1)
    if current.verb_final:
        return not before.is_("verb")
    if after.boundary:
        return False
    if before.norm in _PLURAL_SUBJECTS or after.norm in _PLURAL_SUBJECTS - {"die"}:
        return at(words, index - 2) is not current.finite
    if before.is_("conjunction", "comma"):
        plural = current.finite is not None and current.finite.can_be("p")
        return (plural and not after.is_("verb")) or words[index].lemma == "heißen"
    form = words[index].verb
    return before.nominal and bool(form and form.common) and not after.is_("verb", "interjection")
