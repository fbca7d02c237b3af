"""Telling namesakes apart: in the list that she shows, and in the answer that picks from it."""

from collections.abc import Sequence

from novaberg_contracts.briefing import Clarification
from novaberg_contracts.derivation import Derivation
from novaberg_contracts.fakten import Match
from novaberg_contracts.triples import Link, Mention
from novaberg_sachlage.domain.reference.mentions import mentions_in, same_link
from novaberg_sachlage.domain.words import WORDING, names_all, without_fillers

_OPTION = WORDING["option"]


def which_one(mention: Mention, matches: Sequence[Match]) -> Clarification:
    return Clarification(
        art="bestimmung", mention=mention, matches=tuple(matches), optionen=options(matches)
    )


def options(matches: Sequence[Match]) -> tuple[str, ...]:
    """Each with as few of its traits as tell all of them apart."""
    traits = [_traits(match) for match in matches]
    for count in (1, 2, 3):
        shown = tuple(_option(m, t[:count]) for m, t in zip(matches, traits, strict=True))
        if len(set(shown)) == len(shown):
            break
    return shown


def picked_by_word(frage: Clarification, derivation: Derivation, text: str) -> Match | None:
    """The one option that the message names by its link, its home town or its full name."""
    links = [mention.link for mention in mentions_in(derivation.objekte) if mention.link]
    shared = set.intersection(*(set(_marks(match)) for match in frage.matches))
    picked = [
        match
        for match in frage.matches
        if any(names_all(text, word) for word in set(_marks(match)) - shared)
        or any(same_link(said, link) for said in links for link in match.links)
    ]
    return picked[0] if len(picked) == 1 else None


def _links(match: Match) -> tuple[Link, ...]:
    return match.links or ((match.entity.link,) if match.entity.link else ())


def _link_word(link: Link) -> str:
    word: str = link.wort or link.rolle or WORDING["links"].get(link.beziehung, link.beziehung)
    return f"{word} von {link.anker.name}" if link.anker.name and not link.anker.selbst else word


def _traits(match: Match) -> list[str]:
    traits = [
        ", ".join(map(_link_word, _links(match))),
        match.wohnort and _OPTION["wohnort"].format(ort=match.wohnort),
        match.zuletzt and _OPTION["zuletzt"].format(tag=match.zuletzt),
    ]
    return [trait for trait in traits if trait]


def _option(match: Match, traits: Sequence[str]) -> str:
    name: str = match.entity.name or _OPTION["ohne_namen"]
    return _OPTION["merkmal"].format(name=name, merkmal=", ".join(traits)) if traits else name


def _marks(match: Match) -> list[str]:
    marks = [match.entity.name, match.wohnort, *map(_link_word, _links(match))]
    return without_fillers(" ".join(filter(None, marks)))
