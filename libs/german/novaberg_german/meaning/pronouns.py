"""Which referent a third-person pronoun stands for: the most recent one that fits."""

from dataclasses import dataclass

from novaberg_contracts.triples import Genus
from novaberg_german.meaning.referents import Referent
from novaberg_german.syntax.lexicon import name_kind

GENUS: dict[str, Genus] = {
    **dict.fromkeys(("er", "ihn", "ihm", "der", "den", "dem", "sein", "dessen"), "m"),
    **dict.fromkeys(("sie", "ihr", "die", "ihnen", "beide"), "f"),
    **dict.fromkeys(("es", "das"), "n"),
}
DEMONSTRATIVES = frozenset({"der", "die", "das", "den", "dem", "dessen"})
_BY_NAME: dict[str | None, Genus] = {"female": "f", "male": "m"}
_REACH = 24
"""How many references back a pronoun may point."""


@dataclass(frozen=True)
class Reference:
    referent: Referent
    start: int
    """Where in the message; below 0 for the objects of earlier turns."""
    subject: bool = False
    thing: bool = False
    """Only a demonstrative directly after it can point to it."""


def antecedent(
    history: list[Reference],
    pronoun: str,
    start: int,
    *,
    plural: bool | None,
    any_genus: bool = False,
) -> Referent | None:
    """`plural` is None where the pronoun's form leaves it open."""
    earlier = [r for r in reversed(history[-_REACH:]) if r.start < start]
    earlier.sort(key=lambda reference: -reference.start)
    genus = None if any_genus else GENUS[pronoun]
    if pronoun not in DEMONSTRATIVES or any_genus:
        earlier = _subject_first([r for r in earlier if not r.thing])
    else:
        earlier = earlier[:1] + [r for r in earlier[1:] if not r.thing]
    if genus == "n":
        earlier = [r for r in earlier[:1] if r.start >= 0 and r.referent.genus == "n"]
    fitting = [r.referent for r in earlier if _fits(r.referent, genus, plural)]
    by_name = (r for r in fitting if r.plural or genus is None or likely_genus(r) in {genus, None})
    return next(by_name, fitting[0] if fitting else None)


def _subject_first(earlier: list[Reference]) -> list[Reference]:
    """ "Mira besucht Lea, sie …" goes on about Mira, unless Lea is only just being introduced."""
    subject = next((r for r in earlier[:3] if r.subject), None)
    if subject is None or earlier[0].referent.anchor is subject.referent:
        return earlier
    return [subject, *earlier]


def _fits(referent: Referent, genus: Genus | None, plural: bool | None) -> bool:
    if referent.plural:
        return plural is not False and genus in {"f", None}
    return not plural and (genus is None or referent.genus in {genus, None, "n"})


def likely_genus(referent: Referent) -> Genus | None:
    """A first name's usual gender only orders the antecedents. It is never stored."""
    if referent.genus in {"m", "f"} or not referent.name:
        return None if referent.genus == "n" else referent.genus
    return _BY_NAME.get(name_kind(referent.name.split()[0]))
