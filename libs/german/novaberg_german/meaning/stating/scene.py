"""One clause in its context, and what can be claimed from it."""

from dataclasses import dataclass
from functools import cached_property

from novaberg_contracts.relations import EntityType, Modus
from novaberg_german.meaning.cues import Wording, wording
from novaberg_german.meaning.reference.descriptions import verb_is_plural
from novaberg_german.meaning.reference.discourse import Discourse
from novaberg_german.meaning.reference.kinship import KIN, narrows
from novaberg_german.meaning.reference.pronouns import GENUS, antecedent
from novaberg_german.meaning.reference.referents import Referent
from novaberg_german.syntax.clauses import Clause, Phrase

_LONGEST_PLAIN_MESSAGE = 140


@dataclass(frozen=True)
class Assertion:
    """A triple in the making."""

    subject: Referent
    beziehung: str
    objekt: Referent | None = None
    wert: str | None = None
    rolle: str | None = None
    typ: EntityType | None = None
    """The subject's type, where the claim tells it."""
    denied: bool = False
    """Its own phrase is negated, whatever the clause is."""
    result: bool = False
    """In the past tense it still says what holds now."""
    negative: bool = False
    """The clause's negation is part of the wording: "ich vertrage keine Milch"."""
    modus: Modus = "aussage"
    statt: str | None = None

    @property
    def target(self) -> str | None:
        return self.objekt.name if self.objekt else self.wert

    @property
    def is_miscast(self) -> bool:
        """It makes a sister of someone just called an aunt, which the fact memory would refuse."""
        link = self.objekt.mention().link if self.objekt else None
        if link is None or self.modus != "aussage" or link.anker != self.subject.mention():
            return False
        clash = link.beziehung != self.beziehung and {link.beziehung, self.beziehung} <= KIN
        return clash and not narrows(link.wort, self.beziehung, self.rolle)

    @property
    def is_outdone(self) -> bool:
        """The message has gone on to say more exactly how its object is related."""
        word = self.objekt.word if self.objekt and self.objekt.anchor is self.subject else None
        return bool(word and self.rolle and narrows(self.rolle, word.beziehung, word.rolle))


@dataclass(frozen=True)
class Scene:
    clause: Clause
    discourse: Discourse
    text: str
    """The whole message."""
    earlier: tuple[Clause, ...] = ()
    """The two clauses before it."""
    stand_in: Referent | None = None
    """Takes the place of a subject that is asked for, or that only an order makes a name."""

    @cached_property
    def wording(self) -> Wording:
        return wording(self.clause)

    @property
    def is_in_passing(self) -> bool:
        """It stands in a long message, where more is story than statement."""
        return len(self.text) > _LONGEST_PLAIN_MESSAGE

    @property
    def is_timeless(self) -> bool:
        """In the present tense, and at most with a "seit"."""
        dated = bool(self.clause.times) or self.wording.has("memory.passing")
        return self.clause.tense == "present" and (self.wording.holds(("seit",)) or not dated)

    @property
    def subjects(self) -> list[Referent]:
        """In "Jan, der Sohn von Silke, studiert", what looks like a list is one person."""
        subject = self.clause.subject
        if self.stand_in or subject is None:
            return [self.stand_in] if self.stand_in else []
        if subject.head == "wir" and "beide" in self.clause.adverbs:
            other = self.discourse.latest_person(self.clause.start)
            return [self.discourse.user, *([other] if other and other.typ != "tier" else [])]
        gaps = [self.text[subject.end : other.start].strip() for other in subject.conjuncts]
        apposed = gaps == [","] and not verb_is_plural(self.clause)
        return self.who(subject)[: 1 if apposed else None]

    def who(self, phrase: Phrase | None) -> list[Referent]:
        return self.discourse.of(phrase, self.clause)

    def bearers(self, slot: tuple[str, ...]) -> list[Referent]:
        """The person in this slot, as in "Oliven schmecken mir". With no slot, the subjects."""
        if self.stand_in or not slot:
            return self.subjects
        if slot == ("ich",):
            return [self.discourse.user]
        found = (r for phrase in self.slot(*slot) for r in self.who(phrase))
        return [referent for referent in found if referent.is_someone][:1]

    @property
    def everyone(self) -> list[Referent]:
        return list(dict.fromkeys(r for phrase in self.clause.phrases for r in self.who(phrase)))

    def owners(self, phrase: Phrase) -> list[Referent]:
        """Whose thing it is: "mein Hobby", "Miras Beruf", "ihr Name"."""
        if phrase.owner is not None:
            return self.who(phrase.owner)
        if phrase.determiner in {"mein", "unser"}:
            return [self.discourse.user]
        if phrase.determiner in {"sein", "ihr"}:
            fitting = [r for r in self.subjects if r.genus == GENUS[phrase.determiner]]
            if fitting and phrase is not self.clause.subject:
                return fitting
            found = antecedent(self.discourse.history, phrase.determiner, phrase.start, plural=None)
            return [found] if found else []
        return []

    def slot(self, *prepositions: str) -> list[Phrase]:
        """The phrases after these prepositions, or as "subjekt" or "objekt", with conjuncts."""
        clause = self.clause
        subject = (clause.subject,) if clause.subject and "subjekt" in prepositions else ()
        bare = clause.objects if "objekt" in prepositions else ()
        return [m for p in (*bare, *subject, *clause.after(*prepositions)) for m in p.members]

    def following(self, phrase: Phrase, *prepositions: str) -> list[Phrase]:
        """The phrase with one of these prepositions that stands directly after this one."""
        return [p for p in self.clause.after(*prepositions) if 0 <= p.start - phrase.end <= 1]

    @property
    def complements(self) -> list[Phrase]:
        return [phrase for phrase in self.slot("objekt") if phrase.kind in {"noun", "name"}]


def bare_text(phrase: Phrase) -> str:
    """The phrase without its determiner."""
    return phrase.text.partition(" ")[2] if phrase.determiner else phrase.text
