"""What an answer to her question sets in motion."""

from collections.abc import Callable
from dataclasses import replace

from novaberg_contracts.auftraege import OrdersIssued
from novaberg_contracts.conversation import Answer
from novaberg_contracts.derivation import DerivedObject, StatedProperty
from novaberg_contracts.fakten import Match
from novaberg_contracts.triples import Mention
from novaberg_german.text.words import words
from novaberg_sachlage.domain.clarifying.gaps import gives_only_a_time, timed
from novaberg_sachlage.domain.reference.mentions import pinned, rewrite, same_reference
from novaberg_sachlage.domain.reference.merging import ids_of, one_person
from novaberg_sachlage.domain.reference.objects import bound_to, with_objects
from novaberg_sachlage.domain.reference.options import picked_by_word, which_one
from novaberg_sachlage.domain.situation import Case, Objekt
from novaberg_sachlage.domain.turn import Turn
from novaberg_sachlage.domain.writing.orders import (
    chosen_offers,
    order_appointment,
    order_candidates,
)

_CHOICES = ("wahl", "keine", "dieselbe")


def take_answer(turn: Turn) -> Turn:
    offen, answer = turn.lage.offen, turn.derivation.antwort
    if offen is None or turn.text is None:
        return turn
    is_next = turn.lage.nachrichten == offen.nachricht + 1
    if answer and not is_next and answer.art not in _CHOICES:
        answer = None
    objekt = next((o for o in turn.lage.objekte if o.key == offen.objekt), None)
    if objekt is None or objekt.fall is None:
        return _forward(turn, answer) if answer and offen.frage.art == "rueckfrage" else turn
    case = objekt.fall
    if case.frage.art == "bestimmung" and (answer is None or answer.art not in _CHOICES):
        answer = _choice_by_word(turn, case) or answer
    if answer is None:
        stays = case.frage.art == "bestimmung"
        return turn if stays else _close(turn, objekt)
    return _REACTIONS[case.frage.art](_heard(_close(turn, objekt)), objekt, case, answer)


def _close(turn: Turn, objekt: Objekt) -> Turn:
    return turn.with_object(objekt, fall=None).with_lage(offen=None)


def _heard(turn: Turn) -> Turn:
    akte = tuple(akt for akt in turn.derivation.akte if akt not in ("zustimmung", "ablehnung"))
    return turn.with_derivation(akte=akte, vergiss_das=False)


def _forward(turn: Turn, answer: Answer) -> Turn:
    """The agent that asked holds the form, and takes the answer."""
    order = OrdersIssued(
        text=turn.text or "", zone=turn.zone, sprache=turn.language, antwort=answer
    )
    return _heard(turn).with_lage(offen=None).with_agenda(auftrag=order)


def _choice_by_word(turn: Turn, case: Case) -> Answer | None:
    derivation = turn.derivation
    if derivation.dieselben:
        return Answer(art="dieselbe")
    if derivation.fragen or derivation.routes or derivation.kandidaten:
        return None
    match = picked_by_word(case.frage, derivation, turn.text or "")
    return Answer(art="wahl", nummer=case.frage.matches.index(match) + 1) if match else None


def _ask_again(turn: Turn, objekt: Objekt, case: Case) -> Turn:
    if case.frage.wiederholt:
        return turn
    frage = case.frage.model_copy(update={"wiederholt": True})
    again = case.model_copy(update={"frage": frage, "faellig": True, "noetig": True})
    return turn.with_object(objekt, fall=again, erwaehnt=turn.lage.nachrichten)


def _identify(turn: Turn, objekt: Objekt, case: Case, answer: Answer) -> Turn:
    matches = case.frage.matches
    if answer.art == "wahl" and answer.nummer and 1 <= answer.nummer <= len(matches):
        if len(matches) == 2:
            # Who picks one of two has told them apart, and is not asked whether they are one.
            turn = turn.with_lage(verschieden=(*turn.lage.verschieden, ids_of(case.frage)))
        return resume(turn, objekt, case, matches[answer.nummer - 1])
    if answer.art == "keine":
        return resume(turn, objekt, case, None)
    if answer.art == "dieselbe" and len(matches) == 2:
        frage = one_person(objekt.mention, matches)
        merge = case.model_copy(update={"frage": frage, "faellig": True, "noetig": True})
        turn = turn.with_derivation(dieselben=(), objekte=(), kandidaten=())
        return turn.with_object(objekt, fall=merge, erwaehnt=turn.lage.nachrichten)
    return _ask_again(turn, objekt, case)


def resume(turn: Turn, objekt: Objekt, case: Case, match: Match | None) -> Turn:
    """Take up what waited, now about `match`, or with None about someone new."""
    doubtful = case.frage.mention or objekt.mention

    def settle(mention: Mention) -> Mention:
        if mention.entity_id or not same_reference(mention, doubtful):
            return mention
        if match:
            return pinned(mention, match.entity.id)
        return mention.model_copy(update={"andere": True})

    mention = settle(objekt.mention)
    settled = objekt.model_copy(update={"fall": None, "mention": mention, "weg": "klaerung"})
    if match:
        settled = bound_to(settled, match.entity, "klaerung")
    others = (o for o in turn.lage.objekte if o.key != objekt.key)
    turn = replace(turn, lage=with_objects(turn.lage, (settled, *others)))
    said = turn.derivation
    acute = DerivedObject(mention=settled.mention, klasse=objekt.klasse, akut=True)
    return turn.with_derivation(
        objekte=(acute,),
        kandidaten=rewrite((*case.kandidaten, *said.kandidaten), settle),
        fragen=rewrite(tuple(dict.fromkeys((*case.fragen, *said.fragen))), settle),
        dieselben=(),
        umbinden=None,
    )


def _merge(turn: Turn, objekt: Objekt, case: Case, answer: Answer) -> Turn:
    ids, matches = ids_of(case.frage), case.frage.matches
    if answer.art in ("ja", "dieselbe"):
        turn = turn.with_fact_order(zusammenlegen=ids).with_results(erbeten="zusammenlegen")
        return resume(turn, objekt, case, matches[0])
    if answer.art not in ("nein", "keine"):
        return _ask_again(turn, objekt, case)
    turn = turn.with_lage(verschieden=(*turn.lage.verschieden, ids))
    if case.kandidaten or case.fragen:
        frage = which_one(objekt.mention, matches)
        turn = turn.with_object(
            objekt, fall=case.model_copy(update={"frage": frage, "faellig": True})
        )
    return turn.with_results(abgelehnt="zusammenlegen")


def _consent(turn: Turn, objekt: Objekt, case: Case, answer: Answer) -> Turn:
    termin = case.frage.termin
    if answer.art == "nein":
        return turn.with_results(abgelehnt="merkangebot")
    # A time alone may be the start of something else, so an amendment needs its yes.
    is_amended = answer.art == "angabe" and "ja" in words(turn.text or "")
    if termin and (answer.art == "ja" or is_amended):
        # A route without a form may be "Ja, trag das ein", which must not enter it a second time.
        routes = tuple(r for r in turn.derivation.routes if r.agent != "timeline" or r.orders)
        turn = turn.with_derivation(routes=routes)
        chosen = chosen_offers(case.frage.termine, turn.text or "")
        detail = answer.text if answer.art == "angabe" and len(chosen) == 1 else ""
        for each in chosen:
            turn = order_appointment(turn, each, detail)
    elif answer.art != "ja":
        return turn
    fresh = tuple(c for c in turn.derivation.kandidaten if c.turn is None)
    return order_candidates(turn.with_derivation(kandidaten=fresh), case.kandidaten, "zustimmung")


def _correct(turn: Turn, objekt: Objekt, case: Case, answer: Answer) -> Turn:
    if turn.derivation.kandidaten:
        return turn
    if answer.art == "ja" or (answer.art == "wahl" and answer.nummer == 2):
        return order_candidates(turn, case.kandidaten, "zustimmung")
    if answer.art in ("nein", "wahl"):
        return turn.with_results(abgelehnt="abweichung")
    return _ask_again(turn, objekt, case)


def _fill(turn: Turn, objekt: Objekt, case: Case, answer: Answer) -> Turn:
    said = turn.derivation
    if answer.art == "nein":
        return turn.with_results(abgelehnt="luecke")
    if answer.art != "angabe" or not answer.text or any(c.ereignis for c in said.kandidaten):
        return turn
    if case.kandidaten:
        if not gives_only_a_time(turn.text or "", answer.text):
            return turn
        kandidaten = tuple(timed(c, answer.text) for c in case.kandidaten)
        return turn.with_derivation(kandidaten=(*kandidaten, *said.kandidaten), termin=None)
    stated = StatedProperty(name=case.frage.wert or "", wert=answer.text)
    filled = DerivedObject(mention=objekt.mention, akut=True, eigenschaften=(stated,))
    return turn.with_derivation(objekte=(*said.objekte, filled))


_REACTIONS: dict[str, Callable[[Turn, Objekt, Case, Answer], Turn]] = {
    "bestimmung": _identify,
    "zusammenlegen": _merge,
    "merkangebot": _consent,
    "abweichung": _correct,
    "luecke": _fill,
}
