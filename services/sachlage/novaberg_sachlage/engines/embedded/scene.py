"""One clause in its context, and what can be claimed from it."""

from dataclasses import dataclass
from functools import cached_property

from novaberg_contracts.clauses import Clause, Phrase
from novaberg_contracts.relations import EntityType, Modus
from novaberg_sachlage.engines.embedded.cues import Wording, wording
from novaberg_sachlage.engines.embedded.discourse import Discourse
from novaberg_sachlage.engines.embedded.pronouns import antecedent
from novaberg_sachlage.engines.embedded.referents import Referent


@dataclass(frozen=True)
class Claim:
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
    modus: Modus = "aussage"
    statt: str | None = None

    @property
    def target(self) -> str | None:
        return self.objekt.name if self.objekt else self.wert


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
    def subjects(self) -> list[Referent]:
        return [self.stand_in] if self.stand_in else self.who(self.clause.subject)

    def who(self, phrase: Phrase | None) -> list[Referent]:
        return self.discourse.of(phrase, self.clause)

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
            found = antecedent(self.discourse.history, phrase.determiner, phrase.start, plural=None)
            return [found] if found else []
        return []

    def slot(self, *prepositions: str) -> list[Phrase]:
        """The phrases after these prepositions, with their conjuncts; "objekt" is none at all."""
        bare = self.clause.objects if "objekt" in prepositions else ()
        return [m for phrase in (*bare, *self.clause.after(*prepositions)) for m in phrase.members]

    @property
    def complements(self) -> list[Phrase]:
        return [phrase for phrase in self.slot("objekt") if phrase.kind in {"noun", "name"}]


def bare_text(phrase: Phrase) -> str:
    """The phrase without its determiner."""
    return phrase.text.partition(" ")[2] if phrase.determiner else phrase.text
