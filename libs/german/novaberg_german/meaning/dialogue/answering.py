"""Answers that only an agent's question makes sense of: a bare time, a title, an option's name."""

import re
from collections.abc import Sequence

from novaberg_contracts.conversation import Answer, Frage
from novaberg_contracts.derivation import Derivation, DerivationRequest
from novaberg_german.meaning.orders import Request, swap_in, time_alone
from novaberg_german.text.names import fold

# The agents' own wording of questions that yes or no cannot answer.
_ASKS_WHAT = re.compile(r"(?:^|[.!?] )(?:Was|Wie) [^?]*\?$")
_ASKS_WHEN = re.compile(r"(?:^|[.!?] )(?:Wann|Für wann|Auf wann|An welchem) [^?]*\?$")
_AMENDS = re.compile(r"\W*(?:ja|jo|ok|okay|gern|nein|nee?|aber|lieber|besser)\b", re.IGNORECASE)
_BY_DATE = re.compile(r"\b(?:de[nr]|die|das) (?:naechst|frueher|fruehest|spaeter|spaetest)en?\b")
_PLEASE = re.compile(r"\W*(?:bitte|mach)\b", re.IGNORECASE)
_SHORT, _LONGEST_TITLE, _LONGEST_ANSWER = 6, 8, 20


def answer_beside(
    request: DerivationRequest, derivation: Derivation, orders: Sequence[Request]
) -> Answer | None:
    """An order that stands by itself is no answer, whatever she has just asked."""
    frage, given, text = request.frage, derivation.antwort, request.text
    if frage is None:
        return given
    if frage.art == "rueckfrage" and swap_in(text) and not any(o.ausdruck for o in orders):
        return Answer(art="angabe", text=text)
    is_verdict = given is not None and given.art in ("ja", "nein", "keine")
    if any(_stands_alone(order, frage) for order in orders):
        # "Okay, und trag morgen Sauna ein" agrees too, but "Bitte trag …" does not.
        opening = text[: min(order.start for order in orders)] or text.split()[0]
        return given if is_verdict and not _PLEASE.match(opening) else None
    if is_verdict or frage.art != "rueckfrage":
        return given
    if given and given.art != "angabe" and not frage.optionen and not time_alone(text):
        return given
    if given and given.art == "wahl":
        return given
    if _is_detail(request, derivation, frage):
        return given if given and given.art == "angabe" else Answer(art="angabe", text=text)
    # A time word in another subject changes nothing in what she asked.
    return None if given and given.art == "angabe" else given


def _stands_alone(order: Request, frage: Frage) -> bool:
    """A bare verb ("verschieben") may be the name of an option."""
    is_worded = order.ausdruck and not (order.continues or order.points_back or order.beilaeufig)
    return order.stands_alone or bool(is_worded and not frage.optionen)


def _is_detail(request: DerivationRequest, derivation: Derivation, frage: Frage) -> bool:
    text, given = request.text, derivation.antwort
    if request.agent == "timeline" and time_alone(text):
        return True
    if given and given.art == "angabe" and _AMENDS.match(text):
        return True
    if derivation.fragen or text.rstrip().endswith("?") or len(text.split()) > _LONGEST_ANSWER:
        return False
    if frage.optionen:
        picks = _BY_DATE.search(fold(text)) or _names_option(text, frage.optionen)
        return len(text.split()) <= _SHORT and bool(picks)
    reply = request.exchanges[-1].reply if request.exchanges else ""
    if _ASKS_WHEN.search(reply):
        return given is not None
    is_too_long = request.agent == "timeline" and len(text.split()) > _LONGEST_TITLE
    return bool(_ASKS_WHAT.search(reply)) and not (derivation.akte or is_too_long)


def _names_option(text: str, optionen: Sequence[str]) -> bool:
    said = {word[:5] for word in re.findall(r"\w{3,}", fold(text))}
    offered = {word[:5] for word in re.findall(r"\w{3,}", fold(" ".join(optionen)))}
    return bool(said & offered - {"der", "die", "das", "den", "und", "ein", "eine", "einen"})
