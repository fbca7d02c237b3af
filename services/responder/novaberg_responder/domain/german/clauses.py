"""One relation as a German clause, in any word order."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from novaberg_responder.domain.german.nouns import (
    Case,
    determiner,
    known_gender,
    likely_gender,
    listed,
    plural,
    quoted,
)
from novaberg_responder.domain.german.people import Someone, is_dead, owned, person_of, refer
from novaberg_responder.domain.german.places import at_organisation, from_place, in_place
from novaberg_responder.domain.phrasebook import RELATION_WORDS, VERBS, table

Value = Someone | str
_PERSONS = ("ich", "du", "er", "sie")


@dataclass(frozen=True)
class Clause:
    wer: str
    verb: str
    rest: str
    sich: str = ""
    adverb: str = ""

    @property
    def predicate(self) -> str:
        return _joined(self.verb, self.sich, self.adverb, self.rest)

    @property
    def main(self) -> str:
        return _joined(self.wer, self.predicate)

    @property
    def inverted(self) -> str:
        return _joined(self.verb, self.wer, self.sich, self.adverb, self.rest)

    @property
    def subordinate(self) -> str:
        return _joined(self.wer, self.sich, self.adverb, self.rest, self.verb)


def _joined(*words: str) -> str:
    return " ".join(filter(None, words))


def conjugate(verb: str, person: str) -> str:
    return str(VERBS[verb][_PERSONS.index(person)])


def clause(
    subjects: Sequence[Someone], beziehung: str, values: Sequence[Value], *, past: bool = False
) -> Clause:
    """What the relation's own verb says of these subjects."""
    row = _row(beziehung, values)
    person = person_of(subjects[0])
    if len(subjects) > 1:
        person = "sie"
    is_over = (
        past
        or all(map(is_dead, subjects))
        or all(not isinstance(v, str) and is_dead(v) for v in values)
    )
    verb, rest = row["frueher" if is_over else "jetzt"]
    sich = _reflexive(subjects[0]) if len(subjects) == 1 else "sich"
    return Clause(
        wer=listed(map(refer, subjects)),
        verb=conjugate(verb, person),
        rest=rest.format(listed(_complement(row["form"], value) for value in values)),
        sich=sich if row.get("reflexiv") else "",
    )


def asking(template: str, who: Someone) -> str:
    """A relation's indirect question: "wo Mira wohnt"."""
    person = person_of(who)
    verbs = {verb: conjugate(verb, person) for verb in VERBS}
    return template.format(
        wer=refer(who), wen=refer(who, "akk"), wem=refer(who, "dat"), sich=_reflexive(who), **verbs
    )


def _reflexive(who: Someone) -> str:
    return refer(who, "akk") if who.selbst else "sich"


def naming(owner: Someone, beziehung: str, word: str, named: Sequence[Someone]) -> Clause:
    """ "Deine Kinder heißen Jan und Ida"."""
    names = listed(map(refer, named))
    if len(named) == 1 and known_gender(word) != "pl":
        return Clause(owned(owner, word), "hieß" if is_dead(named[0]) else "heißt", names)
    if len(named) == 1:
        return Clause(names, "gehört", f"zu {owned(owner, word, 'dat')}")
    several = plural(word) or RELATION_WORDS[beziehung]["mehrere"]
    return Clause(owned(owner, several, gender="pl"), "heißen", names)


def having(owner: Someone, word: str, *, past: bool = False) -> Clause:
    """ "Du hast eine Schwester"."""
    verb = conjugate("hatten" if past or is_dead(owner) else "haben", person_of(owner))
    return Clause(refer(owner), verb, indefinite(word, "akk"))


def indefinite(value: str, case: Case) -> str:
    """A value that has its own article or number, or an unknown gender, stays as it is."""
    gender = likely_gender(value) or ("m" if case == "nom" else None)
    if " " in value:
        return _inflected(value, case)
    if gender in (None, "pl") or not value[:1].isupper():
        return value
    weak = "n" if gender == "m" and case == "akk" and value.endswith(("e", "achbar")) else ""
    return f"{determiner('ein', gender or 'm', case)} {value}{weak}"


def _inflected(phrase: str, case: Case) -> str:
    """In "rotes Fahrrad" the adjective shows the gender; in "Haus am See" the first word does."""
    first, rest = phrase.split(" ", 1)
    if first[:1].isupper():
        return f"{indefinite(first, case)} {rest}" if known_gender(first) else phrase
    gender = likely_gender(phrase.split()[-1])
    is_adjective = first.endswith(("e", "er", "es", "en")) and not first.startswith("ein")
    if not is_adjective or gender == "pl" or first in table("grammar")["zahlen"]:
        return phrase
    if first.endswith("es"):
        return f"ein {phrase}"
    if first.endswith("e"):
        return f"eine {phrase}" if gender == "f" else phrase
    return f"einen {first[:-1]}n {rest}" if case == "akk" else f"ein {first[:-1]}r {rest}"


def _row(beziehung: str, values: Sequence[Value]) -> dict[str, Any]:
    """Some values need another verb: one is allergic to nuts, but has hay fever."""
    row: dict[str, Any] = RELATION_WORDS[beziehung]
    for special in row.get("sonderfall", ()):
        if any(isinstance(v, str) and v.lower().endswith(tuple(special["enden"])) for v in values):
            return row | dict(special)
    return row


def _complement(form: str, value: Value) -> str:
    if not isinstance(value, str) and (value.selbst or not value.name or form in ("dat", "akk")):
        return refer(value, "akk" if form == "akk" else "dat")
    text = value if isinstance(value, str) else value.name or ""
    match form:
        case "ort":
            return in_place(text)
        case "aus":
            return from_place(text)
        case "bei" | "an" | "in":
            return at_organisation(form, text)
        case "ein":
            return indefinite(text, "nom")
        case "einen":
            return indefinite(text, "akk")
        case "zitat":
            return quoted(text)
        case "leiden":
            is_countable = text.lower().endswith(tuple(table("nouns")["leiden_mit_artikel"]))
            return indefinite(text, "akk") if is_countable else text
    return text
