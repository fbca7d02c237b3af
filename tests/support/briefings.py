"""Briefings built by hand, and the reply that the embedded engine gives to them."""

from datetime import datetime
from uuid import uuid4

from novaberg_contracts.auftraege import Anweisung, Standing
from novaberg_contracts.briefing import Briefing, Finding
from novaberg_contracts.conversation import Character
from novaberg_contracts.derivation import Question
from novaberg_contracts.ei_calc import UserState
from novaberg_contracts.fakten import Entity, Fact
from novaberg_contracts.perception import Perception
from novaberg_contracts.timeline import Entry, Termine, When
from novaberg_contracts.triples import Candidate, Link, Mention, Triple
from novaberg_responder.domain.assembly import assemble
from novaberg_responder.domain.draft import DraftRequest
from novaberg_responder.engines.embedded.composing import compose
from tests.support.mesh import MARCH

ZONE = "Europe/Berlin"
ME = Mention(selbst="user")
USER = Entity(id=uuid4(), name=None, selbst="user", typ="person")


def entity(name, beziehung=None, wort="", anker=ME):
    link = beziehung and Link(anker=anker, beziehung=beziehung, wort=wort)
    return Entity(id=uuid4(), name=name, link=link, anzeige=name or wort)


def when(*moment):
    """`when(6)` is June, `when(6, 3)` a day of it, and `when(6, 3, 9, 30)` a time."""
    precision = {1: "month", 2: "day", 4: "minute"}[len(moment)]
    start = datetime(2027, *(moment if moment[1:] else (*moment, 1)), tzinfo=MARCH.tzinfo)
    return When(start=start, praezision=precision, zone=ZONE)


def fact(subjekt, beziehung, value, **fields):
    slot = "objekt" if isinstance(value, Entity) else "wert"
    usual = {"herkunft": "mensch", "zustand": "gilt", "turn": 1, "gesagt": MARCH, slot: value}
    return Fact(id=uuid4(), subjekt=subjekt, beziehung=beziehung, **usual | fields)


def entry(titel, zeit, typ="termin", **fields):
    return Entry(id=uuid4(), typ=typ, titel=titel, zeit=zeit, **fields)


def finding(*facts, art="wert", status="gedeckt", frage=None, **fields):
    asked = {"beziehung": facts[0].beziehung} if facts and art != "auskunft" else {}
    question = Question(art=art, text="?", **asked | (frage or {}))
    about = {"entities": (facts[0].subjekt,)} if facts else {}
    return Finding(frage=question, status=status, facts=facts, **about | fields)


def statement(subjekt=ME, beziehung=None, wert=None, **fields):
    tripel = (Triple(subjekt=subjekt, beziehung=beziehung, wert=wert),) if beziehung else ()
    return Candidate(aussage="", belege=(), subjekt=subjekt, tripel=tripel, **fields)


def feeling(emotion="neutral", vektor="plateau", bloecke=(), max_saetze=4, **labels):
    perception = Perception(emotion=emotion, **labels)
    return UserState(
        perception=perception, vektor=vektor, mikro_bloecke=bloecke, max_saetze=max_saetze
    )


def rules(*texts):
    return Standing(direktiven=tuple(Anweisung(id=uuid4(), text=text) for text in texts))


def briefing(text="So ist das heute.", **fields):
    return Briefing(text=text, zone=ZONE, character=Character(), **{"termine": Termine()} | fields)


def request(*text, turn=1, **fields):
    return DraftRequest(briefing=briefing(*text, **fields), at=MARCH, turn=turn)


def reply(*text, **fields):
    asked = request(*text, **fields)
    assembled = assemble(asked, compose(asked))
    assert not assembled.withheld
    return assembled.text
