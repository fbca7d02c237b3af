"""Small builders for the rules of the Sachlage."""

from uuid import uuid4

from novaberg_contracts.conversation import Character
from novaberg_contracts.derivation import Derivation, DerivedObject
from novaberg_contracts.ei_calc import Assessed, NovaState, UserState
from novaberg_contracts.fakten import Entity, Fact, Match
from novaberg_contracts.gateway import Message, TurnAdmitted
from novaberg_contracts.perception import Perception
from novaberg_contracts.triples import Candidate, Link, Mention, Triple
from novaberg_sachlage.domain.beginning import begin
from novaberg_sachlage.domain.expiry import expire
from novaberg_sachlage.domain.reference.mentions import USER
from novaberg_sachlage.domain.situation import Sachlage
from novaberg_sachlage.domain.tuning import Tuning
from tests.support.mesh import MARCH

TUNING = Tuning()
MIRA = Mention(name="Mira")


def my(wort, beziehung, name=None):
    return Mention(name=name, link=Link(anker=USER, beziehung=beziehung, wort=wort))


def person(name, wort=None, beziehung="kennt", **fields):
    links = (Link(anker=USER, beziehung=beziehung, wort=wort),) if wort else ()
    entity = Entity(id=uuid4(), name=name, typ="person")
    return Match(entity=entity, weg="name", links=links, **fields)


def fact(match, beziehung, wert, zustand="gilt", **fields):
    return Fact(
        id=uuid4(),
        subjekt=match.entity,
        beziehung=beziehung,
        wert=wert,
        herkunft="mensch",
        zustand=zustand,
        text=f"{match.entity.name} {beziehung} {wert}",
        turn=1,
        gesagt=MARCH,
        **fields,
    )


def statement(subjekt, beziehung="arbeitet_als", wert="Hebamme", **fields):
    defaults = {
        "aussage": f"{beziehung} {wert}",
        "belege": (wert,),
        "sprecher": "mensch",
        "gewicht": "grundlegend",
        "tripel": (Triple(subjekt=subjekt, beziehung=beziehung, wert=wert),),
    }
    return Candidate(subjekt=subjekt, **defaults | fields)


def acute(mention, *eigenschaften):
    return DerivedObject(mention=mention, akut=True, eigenschaften=eigenschaften)


def admitted(text, duty=0.5):
    character = Character(pflichtbewusstsein=duty)
    return TurnAdmitted(input=Message(id="m", text=text), zone="Europe/Berlin", character=character)


def turn_of(lage=None, text="…", at=MARCH, duty=0.5, vektor="plateau", labels=None, **derivation):
    """The next message's turn, as it stands before any name is looked up."""
    lage = expire(lage or Sachlage(), at, TUNING)
    eingang, derived = admitted(text, duty), Derivation(**derivation)
    user = UserState(perception=Perception(**labels or {}), vektor=vektor)
    assessed = Assessed(user=user, nova=NovaState())
    return begin(lage, eingang, derived, assessed, lage.nachrichten + 1, at, TUNING)
