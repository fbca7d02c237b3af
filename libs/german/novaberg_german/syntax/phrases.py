"""Groups the words of one clause into phrases."""

from dataclasses import dataclass, field

from novaberg_german.syntax.casing import ADJECTIVE_ENDINGS
from novaberg_german.syntax.clauses import Phrase, PhraseKind
from novaberg_german.syntax.lexicon import (
    CLUB_FORMS,
    FIRST_NAMES,
    FORMS_OF_ADDRESS,
    NAME_OPENERS,
    NEVER_OWNERS,
    PARTICLES,
    POSSESSIVES,
    TIME_ADVERBS,
    name_kind,
)
from novaberg_german.syntax.model import load_parser
from novaberg_german.syntax.tokens import Token, at
from novaberg_german.syntax.verbs import BARE_OBJECTS

_GENITIVES = frozenset({"des", "eines", *(stem + e for stem in POSSESSIVES for e in ("es", "er"))})
_JOINERS = frozenset({"und", "oder", "sowie", "&", "+", ",", "/", "aber", "sondern"})
_LOCAL = ("in", "auf")
_APPOSERS = frozenset({",", ":", "(", "-", "–", "namens"})
_EXPLAINERS = frozenset({"also", "nämlich"})
_SCHOOLS = ("schule", "universität", "uni", "akademie", "gymnasium")
_EVERYDAY = 5_000
"""A word commoner than this rank continues a first name only if it is a surname."""
_DEEPEST_OWNER = 4


@dataclass
class Chunks:
    phrases: list[Phrase] = field(default_factory=list)
    loose: list[Token] = field(default_factory=list)
    """The words outside any phrase: verbs, adverbs, particles."""


class Chunker:
    def __init__(self, words: list[Token], finite: Token | None, *, verb_second: bool) -> None:
        self._words = words
        self._finite = finite if verb_second else None
        self._bare_object = finite is not None and finite.lemma in BARE_OBJECTS

    def chunks(self) -> Chunks:
        found, index = Chunks(), 0
        while index < len(self._words):
            if read := self._listed(index, found):
                phrase, index = read
                found.phrases.append(phrase)
            else:
                word = self._words[index]
                if word.is_("preposition") and word.norm in PARTICLES:
                    word.kind = "particle"
                found.loose.append(word)
                index += 1
        return found

    def _at(self, index: int) -> Token:
        return at(self._words, index)

    def _listed(self, index: int, found: Chunks) -> tuple[Phrase, int] | None:
        """A phrase with its conjuncts."""
        if not (read := self._apposed(index)):
            return None
        replaced = self._at(index - 1).norm in {"statt", "anstatt"} and read[0].preposition
        first, index = read
        if replaced and first.kind != "time":
            first = first.model_copy(update={"negated": True})
        conjuncts: list[Phrase] = []
        index += self._passes_verb(index, first, found)
        while first.kind not in {"time", "number"} and (more := self._conjunct(index, first)):
            if any(word.norm == "sondern" for word in self._words[index : index + 2]):
                first = first.model_copy(update={"negated": _take_negation(found.loose, first)})
            conjunct, index = more
            conjuncts.append(conjunct)
        return first.model_copy(update={"conjuncts": tuple(conjuncts)}), index

    def _passes_verb(self, index: int, first: Phrase, found: Chunks) -> bool:
        """In "nicht in Ulm geboren, sondern in Kiel", the verb stands inside the list."""
        joiner = index + 1 + self._at(index + 1).is_("comma")
        inside = self._at(index).is_("verb", "particle") or self._at(index).norm == "mehr"
        inside &= self._at(joiner).norm == "sondern"
        if not inside or self._conjunct(index + 1, first) is None:
            return False
        found.loose.append(self._at(index))
        return True

    def _conjunct(self, index: int, first: Phrase) -> tuple[Phrase, int] | None:
        start = index
        while self._at(index).norm in _JOINERS or self._at(index).norm in {")", "noch"}:
            index += 1
        joined, fillers = any(w.norm in _JOINERS for w in self._words[start:index]), index
        while self._at(index).is_("adverb") or _is_plain_adjective(self._at(index)):
            index += 1
        negated = any(word.norm == "nicht" for word in self._words[fillers:index])
        weder = self._at(start).norm == "noch" and any(w.norm == "weder" for w in self._words)
        contrast = negated and index == start + 1 and first.kind != "pronoun"
        if not (joined or weder or contrast) or not (read := self._apposed(index)):
            return None
        phrase, index = read
        instead = any(word.norm == "sondern" for word in self._words[start:fillers])
        alike = {
            None,
            first.preposition,
            *(_LOCAL if instead and first.preposition in _LOCAL else ()),
        }
        if phrase.preposition not in alike or phrase.kind in {"time", "number"}:
            return None
        parallel = (phrase.preposition, phrase.kind) == (first.preposition, first.kind)
        after_place = first.preposition and first.kind == "name" and self._at(start).norm == ","
        if not parallel and (not joined or (after_place and phrase.kind == "noun")):
            return None
        tail = [word.norm for word in self._words[index : index + 3] if not word.is_("stop")]
        if (
            joined
            and tail
            and tail[-1] == "nicht"
            and set(tail) <= {"aber", "nicht", "eher", "gar"}
        ):
            negated, index = True, index + len(tail)
        return phrase.model_copy(update={"negated": negated or phrase.negated}), index

    def _apposed(self, index: int) -> tuple[Phrase, int] | None:
        """A phrase with a name set off by commas: "mein Bruder, Tom,", "Tom, mein Bruder,"."""
        if not (read := self._owned(index)):
            return None
        first, index = read
        if self._at(index).norm == "namens" and self._at(index + 1).is_("noun"):
            self._at(index + 1).kind = "name"
        paused = self._at(index).norm in _APPOSERS
        unmarked = self._at(index).norm in {"der", "die", "mein", "meine"} and self._in_forefield(
            index + 1
        )
        marks = paused + (paused and self._at(index + 1).norm in _EXPLAINERS)
        if not (marks or unmarked) or not (more := self._owned(index + marks)):
            return read
        second, end = more
        counted = first.determiner is not None or bool(first.modifiers) or first.owner is not None
        nameless = first.kind == "noun" and first.name is None and counted
        if nameless and second.kind == "name" and second.preposition is None:
            modifiers = first.modifiers + second.modifiers
            update = {"name": second.name, "end": second.end, "modifiers": modifiers}
            return first.model_copy(update=update), end
        described = second.kind == "noun" and second.name is None and second.preposition is None
        if (
            first.kind == "name"
            and described
            and (second.determiner in POSSESSIVES or second.owner)
        ):
            update = {"name": first.name, "start": first.start, "preposition": first.preposition}
            return second.model_copy(update=update), end
        return read

    def _owned(self, index: int, depth: int = 0) -> tuple[Phrase, int] | None:
        """A phrase with the owner that follows it: "die Frau meines Bruders"."""
        if not (read := self._simple(index)):
            return None
        phrase, index = read
        marker = self._at(index).norm
        attaches = marker == "von" or (marker in _GENITIVES and self._at(index).is_("determiner"))
        attaches |= (
            marker == "der" and phrase.determiner == "der" and self._at(index + 1).is_("noun")
        )
        if phrase.kind != "noun" or phrase.owner or not attaches or depth > _DEEPEST_OWNER:
            return read
        if not (more := self._owned(index, depth + 1)):
            return read
        owner, end = more
        # In "die Tomaten von der Liste streichen", "von" belongs to the verb.
        impersonal = owner.determiner not in {None, *POSSESSIVES} and not (
            owner.owner or owner.name
        )
        if marker == "von" and (impersonal or owner.text.lower() in NEVER_OWNERS):
            return read
        text = " ".join(word.text for word in self._words[index:end])
        update = {"owner": owner, "end": owner.end, "text": f"{phrase.text} {text}"}
        return phrase.model_copy(update=update), end

    def _simple(self, index: int) -> tuple[Phrase, int] | None:
        first = self._at(index)
        preposition = first.norm if first.is_("preposition") else None
        body = index = index + (preposition is not None)
        word = self._at(index)
        if word.is_("pronoun", "interrogative") and not (preposition and word.norm == "ich"):
            kind: PhraseKind = "pronoun" if word.is_("pronoun") else "interrogative"
            return self._phrase(kind, first, body, index + 1, head=word.norm), index + 1
        if preposition and word.norm in TIME_ADVERBS:
            return self._phrase("time", first, body, index + 1, head=word.norm), index + 1
        determiner = word.lemma if word.is_("determiner") else None
        index += determiner is not None
        owner = self._genitive(index, governed=preposition is not None)
        index += owner is not None
        head = self._head_position(index, licensed=bool(determiner or preposition or owner))
        if head is None:
            return None
        phrase, end = self._nominal(first, body, head, determined=determiner is not None)
        modifiers = tuple(w.text for w in self._words[index:head] if not w.is_("adverb"))
        parts = {"determiner": determiner, "modifiers": modifiers, "owner": owner}
        return phrase.model_copy(update=parts | {"negated": determiner == "kein"}), end

    def _genitive(self, index: int, *, governed: bool) -> Phrase | None:
        word, after = self._at(index), self._at(index + 1)
        marked = word.nominal and word.norm.endswith(("s", "'", "’", "x", "z"))
        owned = after.is_("noun") or (after.is_("name") and word.norm[:-1] in FORMS_OF_ADDRESS)
        owned |= word.known and word.lemma != word.text and after.is_("name")
        if not marked or not (owned or _is_declined(after)):
            return None
        if word.norm[:-1] in FORMS_OF_ADDRESS:
            return self._named(word, word.text[:-1], "noun")
        if word.is_("noun"):
            return None
        sure = word.lemma != word.text or self._in_forefield(index)
        personal = word.known or name_kind(word.lemma) in {*FIRST_NAMES, None}
        if personal and (sure or (word.norm[-1] in "s'’" and (governed or not self._bare_object))):
            return self._named(word, word.lemma, "name")
        return None

    @staticmethod
    def _named(word: Token, base: str, kind: PhraseKind) -> Phrase:
        name = base if kind == "name" else None
        return Phrase(
            kind=kind, text=base, start=word.start, end=word.end, head=base, lemma=base, name=name
        )

    def _head_position(self, index: int, *, licensed: bool) -> int | None:
        """Skip what modifies the head. With no noun, the last adjective or number is the head."""
        start = index
        while True:
            word, after = self._at(index), self._at(index + 1)
            grades = word.is_("adverb", "adjective") and _is_declined(after) and licensed
            grades |= (
                word.is_("adjective") and after.nominal and self._at(index - 1).is_("determiner")
            )
            if not (_is_declined(word) or word.is_("number") or (grades and word.norm != "nicht")):
                break
            index += 1
        last = self._at(index - 1)
        if self._at(index).is_("noun", "name", "time"):
            clock = self._at(start - 1).norm == "um" or last.raw.endswith(".") or ":" in last.raw
            apart = self._at(index).is_("name") or (clock and self._at(index).is_("noun"))
            dated = last.is_("number") and index > start and apart
            return index - 1 if dated else index
        return index - 1 if index > start and (licensed or last.is_("number")) else None

    def _nominal(
        self, first: Token, body: int, head: int, *, determined: bool
    ) -> tuple[Phrase, int]:
        word, end = self._at(head), head + 1
        if word.is_("time", "number"):
            while self._at(end).is_("time", "number"):
                end += 1
            kind: PhraseKind = "time" if word.is_("time") or first.is_("preposition") else "number"
            return self._phrase(kind, first, body, end, head=self._at(end - 1).text), end
        whole = self._in_forefield(head)
        while self._continues(end, first, whole=whole and (determined or word.is_("name"))):
            end += 1
        names = self._words[head + word.is_("noun", "adjective") : end]
        name = " ".join(token.text for token in names) or None
        if word.is_("name"):
            return self._phrase("name", first, body, end, head=name or "", name=name), end
        return self._phrase("noun", first, body, end, head=word.text, name=name), end

    def _continues(self, index: int, first: Token, *, whole: bool) -> bool:
        before, word = self._at(index - 1), self._at(index)
        if before.person and not word.person and before.is_("name") and _is_everyday(word):
            return False
        if word.is_("name"):
            genitive = word.lemma != word.text and self._at(index + 1).is_("noun")
            return not genitive and not _are_two_names(before, word)
        if before.norm in CLUB_FORMS and word.is_("noun") and self._at(index + 1).nominal:
            return True
        if before.norm.endswith(_SCHOOLS) and word.is_("noun") and name_kind(word.text) == "place":
            return True
        personal = name_kind(before.text) in FIRST_NAMES and first.norm in {"mit", "von"}
        governed = first.is_("preposition") and not personal
        governed &= before.is_("name") or before.norm in CLUB_FORMS
        start = self._words.index(first)
        wanted = self._bare_object and not self._at(start - 1).is_("noun")
        return word.is_("noun") and (whole or (governed and not wanted))

    def _in_forefield(self, index: int) -> bool:
        """Whatever nouns stand directly before the verb of a main clause are one phrase."""
        while self._at(index).nominal or _is_declined(self._at(index)):
            index += 1
        return self._at(index) is self._finite

    def _phrase(
        self,
        kind: PhraseKind,
        first: Token,
        body: int,
        end: int,
        head: str,
        name: str | None = None,
    ) -> Phrase:
        return Phrase(
            kind=kind,
            text=" ".join(word.text for word in self._words[body:end]),
            start=first.start,
            end=self._words[end - 1].end,
            head=head,
            lemma=head,
            name=name,
            preposition=first.norm if first.is_("preposition") else None,
        )


def _is_everyday(word: Token) -> bool:
    """The tagger often leaves a surname out of a mention, so only a plain word ends it."""
    kind = name_kind(word.text)
    return kind == "common" or (kind is None and load_parser().knows(word.norm))


def _are_two_names(before: Token, word: Token) -> bool:
    """ "Anna Lena" and "Bad Tölz" are one name each, but "Kiel Tom" and "Lisa Schluss" are not."""
    one, other = name_kind(before.text), name_kind(word.text)
    if one == "place" and before.is_("name") and before.norm not in NAME_OPENERS:
        return other in FIRST_NAMES
    return one in FIRST_NAMES and other == "common" and load_parser().rank(word.text) < _EVERYDAY


def _is_declined(word: Token) -> bool:
    return word.is_("adjective") and word.norm.endswith(ADJECTIVE_ENDINGS)


def _is_plain_adjective(word: Token) -> bool:
    return word.is_("adjective") and not _is_declined(word)


def _take_negation(loose: list[Token], first: Phrase) -> bool:
    """In "nicht X, sondern Y" the negation belongs to X, and in "nicht nur X" to nothing."""
    additive = any(word.norm == "nur" for word in loose)
    negated = first.negated or any(word.norm == "nicht" for word in loose)
    loose[:] = [word for word in loose if word.norm != "nicht"]
    return negated and not additive
