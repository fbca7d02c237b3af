"""A German message read into clauses. Offsets point into the raw text, so evidence is verbatim."""

from typing import Literal

from pydantic import BaseModel

WordClass = Literal[
    "noun",
    "name",
    "time",
    "number",
    "adjective",
    "adverb",
    "verb",
    "determiner",
    "pronoun",
    "preposition",
    "particle",
    "conjunction",
    "subordinator",
    "interrogative",
    "interjection",
    "comma",
    "stop",
]
PhraseKind = Literal["noun", "name", "pronoun", "interrogative", "time", "number"]
Tense = Literal["present", "past", "perfect", "future"]
Mood = Literal["indicative", "subjunctive", "imperative"]


class Word(BaseModel, frozen=True):
    text: str
    """Restored: "is" reads "ist", and "kiel" reads "Kiel"."""
    lemma: str
    kind: WordClass
    start: int
    end: int
    person: bool = False
    """The tagger takes it for part of the mention of a person or a pet."""


class Phrase(BaseModel, frozen=True):
    """A noun phrase, with its preposition if it has one."""

    kind: PhraseKind
    text: str
    """Restored, without the preposition and the conjuncts."""
    start: int
    end: int
    head: str
    """The noun as inflected, the whole name, or the pronoun in lower case."""
    lemma: str
    """The same as `head`: nouns are not lemmatised."""
    preposition: str | None = None
    """Uncontracted: "im" gives "in", with the determiner "der"."""
    determiner: str | None = None
    """Uninflected: der, ein, kein, mein, dein, sein, ihr, unser, dies, welch, jed …"""
    modifiers: tuple[str, ...] = ()
    """Adjectives and numbers before the head, as inflected."""
    name: str | None = None
    """The proper name, alone or in apposition: "meine Schwester Mira"."""
    owner: "Phrase | None" = None
    """From a genitive or "von": "Miras Hund", "der Hund von Mira"."""
    conjuncts: tuple["Phrase", ...] = ()
    """The further members of a list: "Schach, Tennis und Yoga"."""
    negated: bool = False
    """By "kein", or by contrast: "Bonn, nicht Ulm"."""
    implied: bool = False
    """A subject that was left out: "wohne in Kiel", "… und arbeitet dort"."""

    @property
    def members(self) -> tuple["Phrase", ...]:
        return (self, *self.conjuncts)


class Clause(BaseModel, frozen=True):
    text: str
    """Verbatim."""
    start: int
    end: int
    sentence: int
    words: tuple[Word, ...]
    predicate: str | None = None
    """The main verb's infinitive with its particle ("eintragen"); None in a fragment."""
    modal: str | None = None
    tense: Tense = "present"
    mood: Mood = "indicative"
    passive: bool = False
    """With "werden" or "sein": "wird operiert", "ist verheiratet"."""
    negated: bool = False
    """By "nicht", "nie" or an object with "kein"."""
    question: bool = False
    quoted: bool = False
    interrogative: str | None = None
    """The question word, in a direct or an indirect question."""
    connector: str | None = None
    """What introduces it: a conjunction, a subordinator, ":", "relativ" or "zu"."""
    subordinate: bool = False
    parent: int | None = None
    """The index of the clause that a subordinate clause depends on."""
    subject: Phrase | None = None
    objects: tuple[Phrase, ...] = ()
    """The other phrases without a preposition, predicate nouns included."""
    prepositionals: tuple[Phrase, ...] = ()
    times: tuple[Phrase, ...] = ()
    adverbs: tuple[str, ...] = ()
    """Adverbs, interjections and predicate adjectives, in lower case."""

    @property
    def phrases(self) -> tuple[Phrase, ...]:
        """The subject, the objects and the prepositional phrases."""
        return (*([self.subject] if self.subject else []), *self.objects, *self.prepositionals)

    def after(self, *prepositions: str) -> tuple[Phrase, ...]:
        """The phrases that one of these prepositions introduces."""
        return tuple(p for p in self.prepositionals if p.preposition in prepositions)
