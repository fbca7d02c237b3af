"""From the model's flat answer to a derivation. A name that nobody has said is left out."""

from collections.abc import Iterator
from typing import cast, get_args

from novaberg_contracts.conversation import Answer
from novaberg_contracts.derivation import (
    Appointment,
    BirthQuestion,
    Derivation,
    DerivationRequest,
    DerivedObject,
    ObjectClass,
    Question,
    QuestionArt,
    StatedProperty,
)
from novaberg_contracts.relations import RELATIONS
from novaberg_contracts.triples import Link, Mention
from novaberg_german.text.names import fold
from novaberg_mesh.watching.logs import log
from novaberg_sachlage.domain.reference.mentions import USER, same_reference
from novaberg_sachlage.domain.words import is_placeholder, names_all, quotes
from novaberg_sachlage.engines.llm.orders import route
from novaberg_sachlage.engines.llm.schema import Aussage, Frage, Lage, Objekt
from novaberg_sachlage.engines.llm.statements import candidate, time_of

Mentions = dict[str, Mention]
"""By the folded id or name under which the answer refers to them."""
_OF_BIRTH = ("alter", "geburtstag")


def translate(lage: Lage, request: DerivationRequest) -> Derivation:
    mentions = _mentions(lage, request)
    stated = [(a, mentions[fold(a.wer)]) for a in lage.aussagen if fold(a.wer) in mentions]
    termine = [
        Appointment(titel=termin.titel, zeitausdruck=zeit)
        for termin in lage.termine
        if termin.titel and (zeit := time_of(termin.zeit, termin.zeit_normal, request))
    ]
    asked = [(frage, _question(frage, mentions, request)) for frage in lage.fragen]
    return Derivation(
        objekte=tuple(_objects(lage, mentions, stated, request)),
        kandidaten=tuple(candidate(a, mentions, request) for a, _ in stated if _is_candidate(a)),
        fragen=tuple(question for _, question in asked),
        geburtsfragen=tuple(filter(None, (_birth_question(*each) for each in asked))),
        routes=tuple(filter(None, (route(auftrag, request) for auftrag in lage.auftraege))),
        akte=(lage.wunsch,) if lage.wunsch else (),
        antwort=_answer(lage, request),
        termin=next(iter(termine), None),
        weitere_termine=tuple(termine[1:]),
        dieselben=tuple(mentions[fold(key)] for key in lage.dieselben if fold(key) in mentions),
        umbinden=Mention(name=lage.umbinden) if lage.umbinden else None,
        vergiss_das=lage.vergiss_das,
        rollenspiel=lage.rollenspiel,
        gefahr=lage.gefahr,
    )


def _mentions(lage: Lage, request: DerivationRequest) -> Mentions:
    mentions = {"ich": USER, "du": Mention(selbst="character")}
    # Objects that hang on another come last, so that they find their anchor.
    for objekt in sorted(lage.objekte, key=lambda o: fold(o.von) not in ("", "ich")):
        if mention := _mention(objekt, mentions, request):
            for key in filter(None, (objekt.id, objekt.name, objekt.wort)):
                mentions.setdefault(fold(key), mention)
    return mentions


def _mention(objekt: Objekt, known: Mentions, request: DerivationRequest) -> Mention | None:
    relation, anker = RELATIONS.get(objekt.beziehung), known.get(fold(objekt.von or "ich"))
    link = None
    if relation and relation.objekt and anker and objekt.wort:
        rolle = objekt.wort if relation.rolle and objekt.wort != "Kind" else None
        link = Link(anker=anker, beziehung=objekt.beziehung, rolle=rolle, wort=objekt.wort)
    name = objekt.name or ("" if link else objekt.wort)
    mention = Mention(name=name or None, link=link, andere=objekt.andere)
    is_named_now = names_all(request.text, name)
    if not is_named_now and not (link and names_all(request.text, link.wort)):
        # A pronoun keeps the binding of the object that it stands for.
        in_play = next((m for m in request.objekte if same_reference(m, mention)), None)
        if in_play:
            return in_play
    earlier = " ".join(f"{e.text or ''} {e.reply}" for e in request.exchanges)
    if is_placeholder(name) or not (is_named_now or names_all(earlier, name)):
        return Mention(link=link) if link else None
    return mention


def _objects(
    lage: Lage,
    mentions: Mentions,
    stated: list[tuple[Aussage, Mention]],
    request: DerivationRequest,
) -> Iterator[DerivedObject]:
    listed = {mentions.get(fold(o.id or o.name or o.wort)): o for o in lage.objekte}
    for mention in dict.fromkeys((*listed, *(wer for _, wer in stated))):
        if mention is None:
            continue
        objekt = listed.get(mention, Objekt(klasse="person"))
        values = [
            _property(aussage, request)
            for aussage, wer in stated
            if wer == mention and _is_property(aussage, request)
        ]
        yield DerivedObject(
            mention=mention,
            klasse=_class(objekt.klasse),
            akut=objekt.akut,
            eigenschaften=tuple(values),
        )


def _class(klasse: str) -> ObjectClass:
    if klasse in get_args(ObjectClass):
        return cast(ObjectClass, klasse)
    log.error("the model gave an object an unknown class")
    return "objekt"


def _is_property(aussage: Aussage, request: DerivationRequest) -> bool:
    """A relation of the canon is left to the fact memory, which knows endings and corrections."""
    is_plain = not (aussage.zitat or aussage.kuenftig or aussage.bitte == "vergessen")
    is_other = bool(aussage.beziehung) and aussage.beziehung not in RELATIONS
    return is_plain and is_other and quotes(request.text, aussage.beleg)


def _property(aussage: Aussage, request: DerivationRequest) -> StatedProperty:
    wert = aussage.wortlaut if quotes(request.text, aussage.wortlaut) else None
    return StatedProperty(name=aussage.beziehung, wert=wert)


def _is_candidate(aussage: Aussage) -> bool:
    says_nothing = aussage.wert and is_placeholder(aussage.wert, aussage.beziehung)
    return bool(aussage.bitte) or not says_nothing


def _question(frage: Frage, mentions: Mentions, request: DerivationRequest) -> Question:
    if frage.art in _OF_BIRTH:
        # The passages answer it, if no birthday is known to work it out from.
        frage = frage.model_copy(update={"art": "offen", "stichwort": frage.art.capitalize()})
    relation = RELATIONS.get(frage.beziehung)
    wert = frage.wert or None
    objekt = (
        Mention(name=wert, typ=relation.objekt) if wert and relation and relation.objekt else None
    )
    subjekt = mentions.get(fold(frage.wer))
    if subjekt is None and frage.wer and frage.art != "rueckwaerts":
        subjekt = Mention(name=frage.wer)
    return Question(
        art=cast(QuestionArt, frage.art),
        text=frage.beleg if quotes(request.text, frage.beleg) else request.text,
        subjekt=subjekt,
        mehrere=frage.mehrere,
        beziehung=frage.beziehung if relation else None,
        objekt=objekt,
        wert=None if objekt else wert,
        zeit=frage.tempus,
        stichwort=frage.stichwort or (None if relation else frage.beziehung) or None,
        zeitausdruck=frage.zeit if quotes(request.text, frage.zeit) else None,
    )


def _birth_question(frage: Frage, question: Question) -> BirthQuestion | None:
    if frage.art not in _OF_BIRTH or question.subjekt is None:
        return None
    is_next = frage.tempus == "kuenftig" and not question.zeitausdruck
    return BirthQuestion(
        art="wann" if frage.art == "geburtstag" else "wird" if is_next else "alter",
        text=question.text,
        personen=(question.subjekt,),
        zeitausdruck=question.zeitausdruck,
    )


def _answer(lage: Lage, request: DerivationRequest) -> Answer | None:
    if not (lage.antwort and request.frage):
        return None
    text = lage.angabe if quotes(request.text, lage.angabe) else request.text
    return Answer(art=lage.antwort, nummer=lage.nummer or None, text=text)
