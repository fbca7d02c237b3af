"""Turns phrases into referents, and keeps the order in which they were mentioned."""

import re
from dataclasses import replace
from itertools import takewhile

from novaberg_contracts.derivation import DerivationRequest
from novaberg_contracts.triples import Genus, Mention
from novaberg_german.meaning.cues import cue_list, wording
from novaberg_german.meaning.reference.descriptions import (
    describe,
    is_plural,
    is_romantic,
    split_title,
    verb_is_plural,
)
from novaberg_german.meaning.reference.kinship import (
    NO_NAMES,
    LinkWord,
    link_word,
    modified,
)
from novaberg_german.meaning.reference.nouns import is_figurative, listed_class
from novaberg_german.meaning.reference.pronouns import (
    GENUS,
    Reference,
    antecedent,
    is_sure,
    likely_genus,
)
from novaberg_german.meaning.reference.referents import Referent, from_mention
from novaberg_german.meaning.reference.relatives import is_detached, only_noun
from novaberg_german.syntax.clauses import Clause, Phrase
from novaberg_german.syntax.lexicon import FORMS_OF_ADDRESS, name_kind
from novaberg_german.syntax.model import load_parser
from novaberg_german.text.names import fold, name_key, name_keys

_FIRST_PERSON = frozenset({"ich", "wir", "mich", "mir", "uns", "mein", "unser"})
_SECOND_PERSON = frozenset({"du", "dich", "dir", "dein"})
_ARTICLE_GENUS: dict[str, Genus] = {"eine": "f", "die": "f", "einen": "m", "den": "m", "das": "n"}
_THINGS = frozenset({"ort", "organisation", "objekt"})
_RECENT, _RECENT_CHARS = 12, 300
_REPORTING = cue_list("stance.reporting") | cue_list("stance.citing")
OWNING = cue_list("memory.owning_verbs")
"""Verbs whose subject is the anchor of their object: "Mira hat einen Sohn"."""


class Discourse:
    def __init__(
        self, request: DerivationRequest, clauses: list[Clause], *, romantic: bool
    ) -> None:
        self._clauses = clauses
        self.user = from_mention(Mention(selbst="user"))
        self.character = from_mention(Mention(selbst="character"))
        paired = _last_pair("".join(exchange.text or "" for exchange in request.exchanges[-1:]))
        self.history = [
            Reference(
                _earlier(mention),
                -position,
                thing=mention.typ in _THINGS,
                paired=fold(mention.name or "") in paired,
            )
            for position, mention in reversed(list(enumerate(request.objekte, 1)))
            if not mention.selbst and (mention.name or mention.link)
        ]
        self._stored = {name_key(known.name): known.entity for known in request.namen}
        self._romantic = romantic
        marked = (word for clause in clauses for word in clause.words if word.person)
        self._marked = {form for word in marked for form in (word.text, word.lemma)}
        self.addressee = request.character.lower()
        self.speaker = self.user
        """Who "ich" is: in a forwarded text, its sender."""
        self._resolved: dict[tuple[int, int, str], Referent | None] = {}
        self._described: dict[tuple[Referent | None, str], Referent] = {}

    def introduce(self, clause: Clause) -> None:
        """Resolve a clause's phrases, the subject first, since the others may depend on it."""
        for phrase in clause.phrases:
            self.of(phrase, clause)

    def of(self, phrase: Phrase | None, clause: Clause) -> list[Referent]:
        """The referents of a phrase and its conjuncts. Things and strangers have none."""
        if phrase is None:
            return []
        found = [self.one(member, clause) for member in phrase.members]
        return [referent for referent in found if referent and referent.identifiable]

    def one(self, phrase: Phrase, clause: Clause) -> Referent | None:
        key = (phrase.start, phrase.end, phrase.head)
        if key not in self._resolved:
            # "sein" in a subject's own owner would otherwise ask for that subject again.
            self._resolved[key] = None
            referent = self._resolved[key] = self._resolve(phrase, clause)
            self._note(referent, phrase, clause)
            if referent and referent.plural and referent.word:
                self._name_members(referent, phrase, clause)
        return self._resolved[key]

    def latest_person(self, before: int) -> Referent | None:
        people = [r for r in self.history[-_RECENT:] if not r.thing and r.start < before]
        return people[-1].referent if people and people[-1].referent.identifiable else None

    def latest_group(self) -> Referent | None:
        groups = (r.referent for r in reversed(self.history[-_RECENT:]))
        return next((group for group in groups if group.plural and group.word), None)

    def is_stored(self, name: str) -> bool:
        return any(key in self._stored for key in name_keys(name))

    def is_marked(self, name: str) -> bool:
        """The tagger also marks some foods, firms and towns, which the lexicons know better."""
        is_thing = listed_class(name) in {"food", "activity"} or name_kind(name) in {
            "company",
            "place",
        }
        return not is_thing and not self._marked.isdisjoint(name.split())

    def named(self, name: str, clause: Clause, *, andere: bool = False) -> Referent:
        if not andere and (same := self._described.get((None, name_key(name)))):
            return same
        entity = next((self._stored[key] for key in name_keys(name) if key in self._stored), None)
        referent = Referent(name, andere=andere, marked=self.is_marked(name), clauses=[clause])
        if entity and entity.selbst == "character":
            return self.character
        if entity:
            referent.typ = None if entity.typ == "sonstiges" else entity.typ
            referent.stored_link = entity.link
        self._described[None, name_key(name)] = referent
        return referent

    def christen(self, referent: Referent, name: str, clause: Clause) -> None:
        referent.name = name
        referent.clauses.append(clause)
        # The name itself was noted as a mention before it was known to be this referent's.
        self.history[-_RECENT:] = [
            replace(r, referent=referent, thing=False)
            if r.start >= clause.start and r.referent.name == name
            else r
            for r in self.history[-_RECENT:]
        ]
        self._described[None, name_key(name)] = referent

    def _note(self, referent: Referent | None, phrase: Phrase, clause: Clause) -> None:
        if referent is self.user or referent is self.character or _is_nickname(phrase, clause):
            return
        if referent is None:
            is_new = phrase.determiner and not self._characterises(phrase, clause)
            if phrase.kind == "noun" and is_new and not phrase.preposition:
                unnamed = Referent(genus=_ARTICLE_GENUS.get(phrase.text.split()[0]))
                self.history.append(Reference(unnamed, phrase.start, thing=True))
            return
        placed = phrase.preposition in {"in", "nach", "aus", "bei", "an"} and not referent.beziehung
        if not placed or referent.typ == "person" or referent.marked:
            subject = clause.subject is not None and phrase in clause.subject.members
            thing = referent.identifiable and not referent.is_someone
            noted = Reference(referent, phrase.start, subject)
            thing |= not is_sure(noted) and load_parser().knows(referent.name or "")
            paired = any(p.conjuncts and phrase in p.members for p in clause.phrases)
            self.history.append(replace(noted, thing=thing, paired=paired))

    def _characterises(self, phrase: Phrase, clause: Clause) -> bool:
        """ "Tom ist ein Schatz, der …" brings in nobody besides Tom."""
        if clause.predicate != "sein" or phrase.determiner != "ein" or phrase not in clause.objects:
            return False
        return any(r.is_someone and not r.is_user for r in self.of(clause.subject, clause))

    def _just_described(self, name: str, phrase: Phrase, clause: Clause) -> Referent | None:
        """ "Ich war bei meinem Bruder, der Tom wohnt ja in Ulm" gives the brother his name."""
        last = self.history[-1].referent if self.history else None
        if not (last and last.word and last.clauses) or last.name or self.is_stored(name):
            return None
        before = last.clauses[0]
        resumes = phrase.determiner == "der" and phrase.start == clause.start
        resumes &= before.sentence == clause.sentence and clause.connector is None
        # What a relative reports, or what is new, is as likely about somebody else.
        is_news = wording(clause).has("memory.change") or before.predicate in _REPORTING
        fits = last.genus is not None and last.genus == likely_genus(Referent(name))
        if not (resumes and fits) or is_news or last.beziehung in {"hat_mutter", "hat_vater"}:
            return None
        self.christen(last, name, clause)
        return last

    def _resolve(self, phrase: Phrase, clause: Clause) -> Referent | None:
        if phrase.kind == "pronoun":
            return self._pronoun(phrase.head, phrase, clause)
        if phrase.kind not in {"noun", "name"}:
            return None
        head, name = split_title(phrase)
        if head and (
            word := describe(head, phrase, romantic=self._romantic or is_romantic(phrase, clause))
        ):
            return self._linked(word, name, phrase, clause)
        if name and fold(name) in NO_NAMES and not self.is_stored(name):
            return Referent()
        if name:
            andere = modified(phrase.modifiers, "another")
            described = None if andere else self._just_described(name, phrase, clause)
            return described or self.named(name, clause, andere=andere)
        is_marked = self.is_marked(phrase.head)
        is_word = listed_class(phrase.head) or fold(phrase.head) in NO_NAMES
        if is_marked and phrase.text == phrase.head and not is_word:
            return self.named(phrase.head, clause)
        if is_marked or (
            phrase.determiner and listed_class(phrase.head) in {"stranger", "occupation"}
        ):
            return Referent(genus="f" if phrase.head.endswith("in") else None)
        return None

    def _pronoun(self, word: str, phrase: Phrase, clause: Clause) -> Referent | None:
        if word in _FIRST_PERSON:
            return self.speaker
        if word in _SECOND_PERSON:
            return self.character if self.speaker is self.user else None
        if word not in GENUS:
            return Referent() if word.startswith(("jemand", "irgendjemand")) else None
        host = None if clause.parent is None else self._clauses[clause.parent]
        if host and is_detached(phrase, clause, host):
            return only_noun(phrase, clause, host, lambda noun: self.one(noun, host))
        plural = verb_is_plural(clause) if phrase is clause.subject else None
        dropped = phrase.implied and phrase.start == phrase.end
        things = clause.predicate in cue_list("memory.said_of_things")
        found = antecedent(
            self.history, word, phrase.start, plural=plural, any_genus=dropped, things=things
        )
        if plural and word != "es" and (found is None or word == "beide"):
            return self._couple(phrase.start)
        return found

    def _couple(self, before: int) -> Referent | None:
        """A plural pronoun after two people who were named one by one."""
        recent = [r.referent for r in self.history[-_RECENT:] if not r.thing and r.start < before]
        two = [r for r in dict.fromkeys(reversed(recent)) if r.identifiable][:2]
        return Referent(plural=True, members=two[::-1]) if len(two) == 2 else None

    def _linked(self, word: LinkWord, name: str | None, phrase: Phrase, clause: Clause) -> Referent:
        anchor, plural = self._anchor(word, phrase, clause), is_plural(word, phrase)
        if anchor is None and (again := self._mentioned_as(word, phrase)):
            return again
        if anchor is None and name:
            referent = self.named(name, clause)
            referent.marked |= word.typ in {"person", "tier"}
            return referent
        indefinite = phrase.determiner == "ein"
        same = (
            None
            if indefinite or phrase.modifiers
            else self._described.get((anchor, fold(word.wort)))
        )
        if same and same.plural == plural and name in {None, same.name}:
            return same
        word = self._as_known(word, name)
        owned = clause.predicate in OWNING and phrase.owner is None
        additional = modified(phrase.modifiers, "another") or (
            indefinite and "noch" in clause.adverbs
        )
        indefinite |= phrase.determiner is None and phrase.owner is None
        unspecific = not owned or is_figurative(word.wort) or word.beziehung == "hat_freund"
        referent = Referent(
            name=None if plural else name,
            anchor=anchor,
            word=word,
            typ=word.typ,
            genus=None if plural else word.genus,
            plural=plural,
            andere=additional and (not name or phrase.determiner == "ein"),
            vague=indefinite and unspecific and not _addresses(word, phrase),
            clauses=[clause],
        )
        if anchor is not None:
            self._described[anchor, fold(word.wort)] = referent
        if referent.name:
            self._described[None, name_key(referent.name)] = referent
        return referent

    def _as_known(self, word: LinkWord, name: str | None) -> LinkWord:
        """Whether "Freundin" is a friend or a partner, the stored link knows best."""
        entity = self._stored.get(name_key(name or ""))
        stored = entity.link.beziehung if entity and entity.link else None
        if (
            stored
            and {stored, word.beziehung} == {"hat_freund", "hat_partner"}
            and not self._romantic
        ):
            return replace(word, beziehung=stored) if word.wort.startswith("Freund") else word
        return word

    def _anchor(self, word: LinkWord, phrase: Phrase, clause: Clause) -> Referent | None:
        if phrase.owner is not None:
            return self.one(phrase.owner, clause)
        if phrase.determiner in _FIRST_PERSON or _addresses(word, phrase):
            return self.speaker
        subject = clause.subject
        own = None if subject is None or phrase in subject.members else self.one(subject, clause)
        if phrase.determiner in {"sein", "ihr"}:
            fits = own and likely_genus(own) in {GENUS[phrase.determiner], None}
            if own and fits and own is not self.user and own.is_someone:
                return own
            return antecedent(self.history, phrase.determiner, phrase.start, plural=None)
        if word.typ == "tier" and wording(clause).has("memory.household"):
            return self.user
        if word.typ == "tier" and own and wording(clause).has("memory.keepers"):
            return own
        if phrase.determiner in {"der", "dein", "dies"}:
            return None
        if own and clause.predicate in OWNING and phrase.preposition is None:
            return own
        acquaintance = word.beziehung in {"hat_freund", "hat_kollege", "kennt"}
        return self.user if acquaintance and clause.predicate != "sein" else None

    def _mentioned_as(self, word: LinkWord, phrase: Phrase) -> Referent | None:
        """ "der Hund" is the one just spoken of."""
        if phrase.determiner != "der":
            return None
        for reference in reversed(self.history[-_RECENT:]):
            link = reference.referent.mention().link
            if link and word.wort in {link.wort, link.rolle}:
                return reference.referent
        return None

    def _name_members(self, group: Referent, phrase: Phrase, clause: Clause) -> None:
        """In "zwei Kinder, Ben und Mila" the bare conjuncts are the names."""
        lists = (p.members for p in clause.phrases)
        listed = next((members for members in lists if phrase in members), (phrase,))
        bare = list(takewhile(_is_bare, listed[listed.index(phrase) + 1 :]))
        announced = phrase.modifiers or any(member.kind == "name" for member in bare[:1])
        if phrase.kind == "pronoun" or not (phrase.name or (len(bare) > 1 and announced)):
            return
        names = [phrase.name, *(member.name or member.head for member in bare)]
        group.members = [group.member(name) for name in names if name]
        self._resolved |= {(member.start, member.end, member.head): None for member in bare}
        self._described |= {(None, name_key(m.name or "")): m for m in group.members}


def _last_pair(text: str) -> set[str]:
    """The words that "und" joins, and that do not come up again."""
    pairs = re.findall(r"\b(\w+) und (\w+)\b(?!.*\b(?:\1|\2)\b)", fold(text[-_RECENT_CHARS:]))
    return {word for pair in pairs for word in pair}


def _is_nickname(phrase: Phrase, clause: Clause) -> bool:
    """In "wir sagen Idi zu ihr", the name is not whom the pronoun points back to."""
    said_to = clause.predicate == "sagen" and bool(clause.after("zu"))
    return said_to and phrase.kind == "name" and phrase in clause.objects


def _is_bare(phrase: Phrase) -> bool:
    plain = phrase.determiner in {None, "der"} and not phrase.modifiers
    return plain and phrase.kind in {"noun", "name"} and link_word(phrase.head) is None


def _addresses(word: LinkWord, phrase: Phrase) -> bool:
    """ "Mama" and "Onkel Tom" are the user's own."""
    titled = word.beziehung == "hat_verwandte" and phrase.determiner is None and phrase.name
    return phrase.determiner in {None, "der"} and bool(
        fold(word.wort) in FORMS_OF_ADDRESS or titled
    )


def _earlier(mention: Mention) -> Referent:
    """An object of an earlier turn. A plural is not bound to anyone, so it can still be named."""
    word = link_word(mention.link.wort) if mention.link else None
    if mention.link and word and mention.mehrere:
        return Referent(
            anchor=from_mention(mention.link.anker), word=word, typ=word.typ, plural=True
        )
    referent = from_mention(mention)
    referent.marked = mention.typ not in _THINGS
    referent.genus = mention.genus or (word.genus if word else None)
    return referent
