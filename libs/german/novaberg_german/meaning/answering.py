"""Answers that only an agent's question makes sense of: a bare time, a title, an option's name."""

import re
from collections.abc import Sequence

from novaberg_contracts.conversation import Answer, Frage
from novaberg_contracts.derivation import Derivation, DerivationRequest
from novaberg_german.meaning.orders import Request, time_alone
from novaberg_german.text.names import fold

# The agents' own wording of questions that yes or no cannot answer.
_ASKS_WHAT = re.compile(r"(?:^|[.!?] )(?:Was|Wie) [^?]*\?$")
_ASKS_WHEN = re.compile(r"(?:^|[.!?] )(?:Wann|Für wann|Auf wann|An welchem) [^?]*\?$")
_AMENDS = re.compile(r"\W*(?:ja|jo|ok|okay|gern|nein|nee?|aber|lieber|besser)\b", re.IGNORECASE)
_BY_DATE = re.compile(r"\b(?:de[nr]|die|das) (?:naechst|frueher|fruehest|spaeter|spaetest)en?\b")
_SHORT = 6


def answer_to_agent(
    request: DerivationRequest, derivation: Derivation, orders: Sequence[Request]
) -> Answer | None:
    frage, given, text = request.frage, derivation.antwort, request.text
    if frage is None or frage.art != "rueckfrage":
        return given
    if given and given.art in ("ja", "nein", "keine"):
        return given
    if any(_stands_alone(order, frage) for order in orders):
        return None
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
    has_object = order.target or order.name or order.text or order.elemente
    is_question = order.action == "read" and not order.doubtful
    return not order.continues and bool(has_object or is_question or not frage.optionen)


def _is_detail(request: DerivationRequest, derivation: Derivation, frage: Frage) -> bool:
    text, given = request.text, derivation.antwort
    if request.agent == "timeline" and time_alone(text):
        return True
    if given and given.art == "angabe" and _AMENDS.match(text):
        return True
    if derivation.fragen or text.rstrip().endswith("?"):
        return False
    if frage.optionen:
        picks = _BY_DATE.search(fold(text)) or _names_option(text, frage.optionen)
        return len(text.split()) <= _SHORT and bool(picks)
    reply = request.exchanges[-1].reply if request.exchanges else ""
    if _ASKS_WHEN.search(reply):
        return given is not None
    return bool(_ASKS_WHAT.search(reply)) and not derivation.akte


def _names_option(text: str, optionen: Sequence[str]) -> bool:
    said = {word[:5] for word in re.findall(r"\w{3,}", fold(text))}
    offered = {word[:5] for word in re.findall(r"\w{3,}", fold(" ".join(optionen)))}
    return bool(said & offered - {"der", "die", "das", "den", "und", "ein", "eine", "einen"})
