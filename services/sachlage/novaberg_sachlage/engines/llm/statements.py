"""The model's statements as candidates. A normal form counts only if its quotation is real."""

from collections.abc import Mapping

from novaberg_contracts.derivation import DerivationRequest
from novaberg_contracts.relations import RELATIONS, Modus
from novaberg_contracts.triples import Candidate, EventReading, Mention, Triple
from novaberg_german.meaning.candidates import closeness, spell_out
from novaberg_german.text.names import fold
from novaberg_german.text.words import words
from novaberg_sachlage.engines.llm.schema import Aussage

_BEINGS = ("person", "tier")


def was_said(quotation: str, request: DerivationRequest) -> bool:
    """Whether one of the user's messages has all its words. They may stand apart."""
    messages = (request.text, *(exchange.text or "" for exchange in request.exchanges))
    wanted = set(words(quotation))
    return bool(wanted) and any(wanted <= set(words(message)) for message in messages)


def time_of(quotation: str, normal: str, request: DerivationRequest) -> str | None:
    return (normal or quotation) if was_said(quotation, request) else None


def candidate(
    aussage: Aussage, mentions: Mapping[str, Mention], request: DerivationRequest
) -> Candidate:
    wer = mentions[fold(aussage.wer)]
    triple = _triple(aussage, wer, mentions)
    zeit = time_of(aussage.zeit, aussage.zeit_normal, request)
    event = _event(aussage, wer, zeit)
    is_apart = not set(words(aussage.wortlaut)) <= set(words(aussage.beleg))
    return Candidate(
        aussage=spell_out(triple) if triple else aussage.beleg,
        belege=(aussage.beleg, *([aussage.wortlaut] if is_apart else [])),
        subjekt=wer,
        andere=(triple.objekt,) if triple and triple.objekt in mentions.values() else (),
        sprecher="dritter" if aussage.zitat else None,
        zeitausdruck=zeit,
        kuenftig=aussage.kuenftig and not aussage.abgesagt,
        naehe=closeness(wer),
        gewicht="einschneidend" if event else "grundlegend" if triple else "beilaeufig",
        bitte=aussage.bitte or None,
        tripel=(triple,) if triple else (),
        ereignis=event,
    )


def _triple(aussage: Aussage, wer: Mention, mentions: Mapping[str, Mention]) -> Triple | None:
    relation, wert = RELATIONS.get(aussage.beziehung), aussage.wert or aussage.wortlaut or None
    if relation is None or relation.errechnet:
        return None
    objekt = None
    if relation.objekt and wert:
        known = mentions.get(fold(wert)) if relation.objekt in _BEINGS else None
        objekt = known or Mention(name=wert, typ=relation.objekt)
    modus: Modus = "korrektur" if aussage.modus == "falsch" else aussage.modus
    linked = RELATIONS[wer.link.beziehung].objekt if wer.link else None
    return Triple(
        subjekt=wer,
        typ=wer.typ or linked or (relation.subjekte or ("sonstiges",))[0],
        beziehung=aussage.beziehung,
        objekt=objekt,
        wert=None if objekt else wert,
        wortlaut=aussage.wortlaut or None,
        rolle=aussage.rolle or None,
        modus="vergessen" if aussage.bitte == "vergessen" else modus,
        statt=aussage.statt or None,
        verneint=aussage.modus == "falsch",
    )


def _event(aussage: Aussage, wer: Mention, zeit: str | None) -> EventReading | None:
    # What the user has been through is no appointment, and is entered nowhere.
    if not aussage.ereignis or (wer.selbst and not aussage.kuenftig):
        return None
    return EventReading(
        person=wer,
        art=aussage.ereignis,
        titel=aussage.titel or aussage.ereignis.capitalize(),
        zeitausdruck=zeit,
        zeitlage="angekuendigt" if aussage.kuenftig else "berichtet",
        abgesagt=aussage.abgesagt,
    )
