"""Answers that only an agent's question makes sense of: a bare time, a title, an option's name."""

import re
from collections.abc import Sequence

from novaberg_contracts.conversation import Answer
from novaberg_contracts.derivation import Derivation, DerivationRequest
from novaberg_language.names import fold
from novaberg_language.requests import Request, time_alone

# Her own wording: a question that cannot be answered by yes or no.
_OPEN_QUESTION = re.compile(r"(?:^|[.!?] )(?:Was|Wie|Wann|Für wann|Auf wann|An welchem) [^?]*\?$")
_SHORT = 6


def answer_to_agent(
    request: DerivationRequest, derivation: Derivation, orders: Sequence[Request]
) -> Answer | None:
    frage, given, text = request.frage, derivation.antwort, request.text
    if frage is None or frage.art != "rueckfrage":
        return given
    is_order = any(
        not order.continues
        and (order.target or order.name or order.text or order.elemente or not frage.optionen)
        for order in orders
    )
    if given and given.art in ("ja", "nein", "keine"):
        return given
    if is_order:
        return None
    if given and given.art == "wahl":
        return given
    if time_alone(text) and request.agent == "timeline":
        return Answer(art="angabe", text=text)
    if frage.optionen and len(text.split()) <= _SHORT and not derivation.fragen:
        return (
            given or Answer(art="angabe", text=text)
            if _names_option(text, frage.optionen)
            else given
        )
    reply = request.exchanges[-1].reply if request.exchanges else ""
    is_talk = derivation.fragen or derivation.akte or text.rstrip().endswith("?")
    if _OPEN_QUESTION.search(reply) and not is_talk and " wann " not in fold(f" {reply}"):
        return Answer(art="angabe", text=text)
    return given


def _names_option(text: str, optionen: Sequence[str]) -> bool:
    said = {word[:5] for word in re.findall(r"\w{3,}", fold(text))}
    offered = {word[:5] for word in re.findall(r"\w{3,}", fold(" ".join(optionen)))}
    return bool(said & offered - {"der", "die", "das", "den", "und", "ein", "eine", "einen"})
