"""Whom a message speaks of. A referent can still gain a name after it was first mentioned."""

from dataclasses import dataclass, field, replace

from novaberg_contracts.relations import EntityType
from novaberg_contracts.triples import Genus, Link, Mention
from novaberg_german.meaning.reference.kinship import LinkWord, halves
from novaberg_german.syntax.clauses import Clause
from novaberg_german.syntax.lexicon import is_common_first_name, name_kind

_TYPE_BY_NAME: dict[str | None, EntityType] = {"place": "ort", "company": "organisation"}


@dataclass(eq=False)
class Referent:
    name: str | None = None
    anchor: "Referent | None" = None
    word: LinkWord | None = None
    """With `anchor`, the link that describes it."""
    typ: EntityType | None = None
    genus: Genus | None = None
    plural: bool = False
    andere: bool = False
    vague: bool = False
    """"ein Freund", "einen Kater": it identifies nobody until it has a name."""
    marked: bool = False
    """The tagger takes its words for the mention of a person or a pet."""
    known: Mention | None = None
    """The mention from an earlier turn that it stands for."""
    stored_link: Link | None = None
    """How the entity of this name is already linked."""
    members: list["Referent"] = field(default_factory=list)
    """The individuals of a plural, once they are named."""
    clauses: list[Clause] = field(default_factory=list)
    """The clauses that describe or name it."""

    @property
    def is_user(self) -> bool:
        return self.known is not None and self.known.selbst == "user"

    @property
    def is_character(self) -> bool:
        return self.known is not None and self.known.selbst == "character"

    @property
    def likely_type(self) -> EntityType | None:
        """Its type, or else the one that its name suggests."""
        return self.typ or (None if self.marked else _TYPE_BY_NAME.get(name_kind(self.name or "")))

    @property
    def is_someone(self) -> bool:
        """A person or an animal, and not just a word that looks like a name."""
        if self.typ is None:
            first = (self.name or "").partition(" ")[0]
            return self.marked or bool(self.members) or is_common_first_name(first)
        return self.typ in {"person", "tier"} and not self.is_character

    @property
    def is_bare_name(self) -> bool:
        """Nothing is known of it but its name."""
        return self.name is not None and self.typ is None and self.known is None

    @property
    def identifiable(self) -> bool:
        if self.known or self.name or self.members:
            return True
        return self.anchor is not None and self.anchor.identifiable and not self.vague

    def hangs_on(self, other: "Referent") -> bool:
        return self is other or (self.anchor is not None and self.anchor.hangs_on(other))

    @property
    def beziehung(self) -> str | None:
        """The relation by which it hangs on its anchor, as said now or as stored."""
        link = (self.known and self.known.link) or self.stored_link
        return self.word.beziehung if self.word else (link and link.beziehung) or None

    def individuals(self) -> list["Referent"]:
        """Whom a statement about this referent is about. An unnamed crowd is nobody."""
        if self.members:
            return self.members
        if not self.plural:
            return [self] if self.identifiable else []
        if self.word is None or self.word.wort == "Geschwister":
            return []
        return [
            replace(self, word=half, genus=half.genus, plural=False) for half in halves(self.word)
        ]

    def member(self, name: str | None) -> "Referent":
        word = self.word
        if name and word and halves(word):
            # A name does not tell which of the two it is, and gender is never guessed.
            word = replace(word, beziehung="hat_verwandte", rolle=word.wort)
        return Referent(name, self.anchor, word, self.typ, clauses=self.clauses)

    def mention(self) -> Mention:
        if self.known is not None:
            return self.known
        link = None
        if self.anchor and self.word and self.anchor.identifiable:
            anker = self.anchor.mention()
            rolle, wort = self.word.rolle, self.word.wort
            link = Link(anker=anker, beziehung=self.word.beziehung, rolle=rolle, wort=wort)
        return Mention(
            name=self.name,
            link=link,
            andere=self.andere,
            typ=self.typ,
            genus=self.genus,
            mehrere=self.plural,
        )

    def label(self) -> str:
        return label(self.mention())


def label(mention: Mention) -> str:
    if mention.selbst:
        return "ich" if mention.selbst == "user" else "du"
    if mention.name or mention.link is None:
        return mention.name or ""
    return f"{mention.link.wort} von {label(mention.link.anker)}".replace("von ich", "von mir")


def from_mention(mention: Mention) -> Referent:
    typ = "person" if mention.selbst else mention.typ
    return Referent(name=mention.name, typ=typ, genus=mention.genus, known=mention)
