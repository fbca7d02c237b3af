"""A model sees a candidate's mentions as labels. This maps its words back to those mentions."""

from typing import Literal

from novaberg_contracts.relations import RELATIONS
from novaberg_contracts.triples import Candidate, Mention
from novaberg_fakten.domain.claims import participants
from novaberg_german.text.names import name_key

_NOUNS = {name: relation.noun for name, relation in RELATIONS.items() if relation.noun}
_POSSESSIVES = ("mein ", "meine ")


class Participants:
    def __init__(self, kandidat: Candidate) -> None:
        self._speaker: Literal["user", "character"] = (
            "character" if kandidat.sprecher == "nova" else "user"
        )
        mentions = participants(kandidat)
        self.labels = {self._label(mention): mention for mention in reversed(mentions)}
        self._by_key = {
            "ich": Mention(selbst=self._speaker),
            "du": Mention(selbst="user" if self._speaker == "character" else "character"),
            "nutzer": Mention(selbst="user"),
        }
        for mention in reversed(mentions):
            word = mention.link.wort if mention.link else ""
            short = (mention.name, word, *(possessive + word for possessive in _POSSESSIVES))
            for label in filter(None, (*short, self._label(mention))):
                self._by_key[name_key(label)] = mention

    def mention(self, label: str) -> Mention:
        """What is no participant is a new name, which vetting then looks for in the evidence."""
        return self._by_key.get(name_key(label)) or Mention(name=label.strip())

    def _label(self, mention: Mention) -> str:
        if mention.selbst:
            return "ich" if mention.selbst == self._speaker else "du"
        if (link := mention.link) is None:
            return mention.name or "jemand"
        word = link.wort or link.rolle or _NOUNS.get(link.beziehung, link.beziehung)
        if link.anker.selbst != self._speaker:
            word = f"{word} von {self._label(link.anker)}"
        return f"{mention.name} ({word})" if mention.name else word
