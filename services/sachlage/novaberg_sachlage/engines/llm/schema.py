"""The model's answer. It is flat and all text, and an empty text stands for "none"."""

from typing import Literal

from pydantic import BaseModel

from novaberg_contracts.auftraege import Agent
from novaberg_contracts.derivation import QuestionArt
from novaberg_contracts.triples import EventArt


class Objekt(BaseModel):
    id: str = ""
    name: str = ""
    wort: str = ""
    beziehung: str = ""
    von: str = ""
    andere: bool = False
    klasse: str = "objekt"
    akut: bool = False


class Aussage(BaseModel):
    beleg: str = ""
    wer: str = ""
    beziehung: str = ""
    wortlaut: str = ""
    wert: str = ""
    rolle: str = ""
    modus: Literal["aussage", "ende", "frueher", "korrektur", "falsch"] = "aussage"
    statt: str = ""
    ereignis: Literal["", EventArt] = ""
    titel: str = ""
    zeit: str = ""
    zeit_normal: str = ""
    kuenftig: bool = False
    abgesagt: bool = False
    bitte: Literal["", "merken", "korrigieren", "vergessen"] = ""
    zitat: bool = False


class Frage(BaseModel):
    beleg: str = ""
    art: Literal[QuestionArt, "alter", "geburtstag"] = "offen"
    wer: str = ""
    mehrere: bool = False
    beziehung: str = ""
    wert: str = ""
    stichwort: str = ""
    tempus: Literal["jetzt", "frueher", "kuenftig"] = "jetzt"
    zeit: str = ""


class Auftrag(BaseModel):
    agent: Agent
    action: str
    beleg: str = ""
    verb: str = ""
    ziel: str = ""
    titel: str = ""
    elemente: list[str] = []
    text: str = ""
    statt: str = ""
    zeit: str = ""
    zeit_normal: str = ""
    ziel_zeit: str = ""
    bezug: str = ""
    vorlauf: str = ""
    typ: Literal["", "termin", "deadline", "erinnerung", "geburtstag", "einkauf", "todo"] = ""
    zugestimmt: bool = False
    unzulaessig: bool = False


class Termin(BaseModel):
    titel: str = ""
    zeit: str = ""
    zeit_normal: str = ""


class Lage(BaseModel):
    objekte: list[Objekt] = []
    aussagen: list[Aussage] = []
    fragen: list[Frage] = []
    auftraege: list[Auftrag] = []
    termine: list[Termin] = []
    wunsch: Literal["", "weltwissen", "rat", "freitext"] = ""
    antwort: Literal["", "ja", "nein", "wahl", "keine", "dieselbe", "angabe", "unklar"] = ""
    nummer: int = 0
    angabe: str = ""
    dieselben: list[str] = []
    umbinden: str = ""
    vergiss_das: bool = False
    rollenspiel: bool = False
    gefahr: bool = False
