"""Whatever is asked about is acute, whether or not the reader said so."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile

from novaberg_contracts.derivation import Derivation, DerivedObject, StatedProperty
from novaberg_contracts.fakten import KnownName
from novaberg_contracts.triples import Mention
from novaberg_german.text.names import fold, name_keys
from novaberg_german.text.sentences import sentences
from novaberg_german.text.words import words
from novaberg_sachlage.domain.reference.mentions import mentions_in, same_reference
from novaberg_sachlage.domain.words import WORDING, names_all

AUSKUNFT = "auskunft"

_OPENINGS = frozenset(map(fold, WORDING["frage_anfaenge"]))
_LEAD_INS = frozenset(map(fold, WORDING["vorlauf"]))


def asks(sentence: str) -> bool:
    first = next(dropwhile(_LEAD_INS.__contains__, words(sentence)), "")
    return "?" in sentence or first in _OPENINGS


def scan(derivation: Derivation, text: str, namen: Sequence[KnownName]) -> Derivation:
    """Make acute what a question is about, and each known name or relation form within one."""
    objekte = derivation.objekte
    for frage in derivation.fragen:
        if about := frage.subjekt or frage.objekt:
            objekte = make_acute(objekte, about)
    asking = " ".join(filter(asks, (text[start:end] for start, end in sentences(text))))
    covered = list(mentions_in(derivation.fragen))
    for hit in _hits(asking, derivation, namen):
        is_covered = any(same_reference(hit, mention) for mention in covered)
        if not is_covered:
            objekte = make_acute(objekte, hit, StatedProperty(name=AUSKUNFT))
    if not (asking or derivation.routes or any(objekt.akut for objekt in objekte)):
        # With nothing else to be about, a message is about the first person whom it names.
        people = [o.mention for o in objekte if o.klasse == "person" and not o.mention.selbst]
        objekte = make_acute(objekte, people[0]) if people else objekte
    return derivation.model_copy(update={"objekte": objekte})


def make_acute(
    objekte: tuple[DerivedObject, ...], mention: Mention, offen: StatedProperty | None = None
) -> tuple[DerivedObject, ...]:
    places = [i for i, o in enumerate(objekte) if o.mention == mention] or [
        i for i, o in enumerate(objekte) if same_reference(o.mention, mention)
    ]
    place = places[0] if places else len(objekte)
    objekt = objekte[place] if places else _new_object(mention)
    eigenschaften = objekt.eigenschaften
    if offen and all(p.wert is not None for p in eigenschaften):
        eigenschaften = (*eigenschaften, offen)
    acute = objekt.model_copy(update={"akut": True, "eigenschaften": eigenschaften})
    return (*objekte[:place], acute, *objekte[place + 1 :])


def _new_object(mention: Mention) -> DerivedObject:
    if mention.typ in ("organisation", "objekt", "sonstiges"):
        return DerivedObject(mention=mention, klasse="objekt")
    return DerivedObject(mention=mention, klasse="ort" if mention.typ == "ort" else "person")


def _hits(asking: str, derivation: Derivation, namen: Sequence[KnownName]) -> Iterator[Mention]:
    said = {key for word in words(asking) for key in name_keys(word)}
    for known in namen:
        if not known.entity.selbst and said.issuperset(words(known.name)):
            yield Mention(name=known.name, typ=known.entity.typ)
    for objekt in derivation.objekte:
        if objekt.mention.link and names_all(asking, objekt.mention.link.wort):
            yield objekt.mention
