"""Which referent a third-person pronoun stands for: the last one, unless another fits too."""

from dataclasses import dataclass

from novaberg_contracts.triples import Genus, Mention
from novaberg_german.meaning.reference.referents import Referent, from_mention
from novaberg_german.syntax.lexicon import NAME_KINDS, name_kind

GENUS: dict[str, Genus] = {
    **dict.fromkeys(("er", "ihn", "ihm", "der", "den", "dem", "sein", "dessen"), "m"),
    **dict.fromkeys(("sie", "ihr", "die", "ihnen", "beide"), "f"),
    **dict.fromkeys(("es", "das"), "n"),
}
DEMONSTRATIVES = frozenset({"der", "die", "das", "den", "dem", "dessen"})
_BY_NAME: dict[str | None, Genus] = {"female": "f", "male": "m"}
_BY_TITLE: dict[str, Genus] = {"Frau": "f", "Herr": "m"}
_REACH = 24
"""How many references back a pronoun may point."""
_OPENING = 120
"""Only within so many characters can a pronoun point to an earlier message."""
_RIVALS = 3


@dataclass(frozen=True)
class Reference:
    referent: Referent
    start: int
    """Where in the message; below 0 for the objects of earlier turns."""
    subject: bool = False
    thing: bool = False
    """Only a demonstrative directly after it can point to it."""
    paired: bool = False
    """Named in one breath with another: "Tom und Ben"."""


def antecedent(
    history: list[Reference],
    pronoun: str,
    start: int,
    *,
    plural: bool | None,
    any_genus: bool = False,
    things: bool = False,
) -> Referent | None:
    """`plural` is None where the pronoun's form leaves it open. With `things`, one may be meant."""
    earlier = [
        r for r in history[-_REACH:] if r.start < start and (r.start >= 0 or start < _OPENING)
    ]
    earlier.sort(key=lambda reference: -reference.start)
    genus = None if any_genus else GENUS[pronoun]
    points = pronoun in DEMONSTRATIVES and not any_genus
    earlier = [r for n, r in enumerate(earlier) if not r.thing or (n == 0 and (points or things))]
    if genus == "n":
        earlier = [r for r in earlier[:1] if r.start >= 0 and r.referent.genus == "n"]
    fitting = [r for r in earlier if _fits(r.referent, genus, plural)]
    if any_genus:
        fitting.sort(key=lambda reference: not reference.subject)
    if len(fitting) > 1 and fitting[0].paired and fitting[1].paired and not plural:
        return _one_of(fitting[0].referent, fitting[1].referent)
    if not fitting or (not (points or any_genus) and _has_rival(fitting)):
        return None
    return fitting[0].referent if is_sure(fitting[0]) else None


def _one_of(first: Referent, second: Referent) -> Referent | None:
    """One of two brothers is "mein Bruder", so that she asks which."""
    link = first.mention().link
    is_shared = link is not None and link == second.mention().link
    return from_mention(Mention(link=link, typ=first.typ)) if is_shared else None


def is_sure(reference: Reference) -> bool:
    """A rare word that only the tagger takes for a name may be a drug's, unless it has acted."""
    referent = reference.referent
    kinds = set(map(name_kind, (referent.name or "").split()))
    return reference.subject or not referent.is_bare_name or not kinds.isdisjoint(NAME_KINDS)


def _has_rival(fitting: list[Reference]) -> bool:
    """After "Mira besucht Lea", "sie" may be either, unless Lea is only just being introduced."""
    nearest = fitting[0].referent
    subject = next((r.referent for r in fitting[:_RIVALS] if r.subject), nearest)
    return subject is not nearest and nearest.anchor is not subject


def _fits(referent: Referent, genus: Genus | None, plural: bool | None) -> bool:
    if referent.plural:
        return plural is not False and genus in {"f", None}
    return not plural and (
        genus in {None, referent.genus} or likely_genus(referent) in {genus, None}
    )


def likely_genus(referent: Referent) -> Genus | None:
    """A first name's usual gender only rules out antecedents. It is never stored."""
    if referent.genus in {"m", "f"} or not referent.name:
        return None if referent.genus == "n" else referent.genus
    first = referent.name.split()[0]
    return _BY_TITLE.get(first) or _BY_NAME.get(name_kind(first))
