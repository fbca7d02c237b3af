"""The model's answer. It is flat and all text, and an empty text stands for "none"."""

from typing import Literal

from pydantic import BaseModel

from novaberg_contracts.auftraege import Agent


class Objekt(BaseModel):
    id: str = ""
    name: str = ""
    wort: str = ""
    beziehung: str = ""
    von: str = ""
    andere: bool = False
    klasse: str = "objekt"
    akut: bool = False
    fehlt: list[str] = []


class Aussage(BaseModel):
    beleg: str = ""
    wer: str = ""
    satz: str = ""
    eigenschaft: str = ""
    wert: str = ""
    zeit: str = ""
    kuenftig: bool = False
    naehe: Literal["selbst", "nah", "bekannt", "fremd", "sache"] = "bekannt"
    gewicht: Literal["einschneidend", "grundlegend", "beilaeufig", "fluechtig"] = "beilaeufig"
    bitte: Literal["", "merken", "korrigieren", "vergessen"] = ""
    zitat: bool = False


class Frage(BaseModel):
    art: Literal[
        "wert", "rueckwaerts", "ja_nein", "auskunft", "herkunft", "wann", "erinnerung", "offen"
    ] = "offen"
    wer: str = ""
    mehrere: bool = False
    beziehung: str = ""
    wert: str = ""
    stichwort: str = ""
    tempus: Literal["jetzt", "frueher", "kuenftig"] = "jetzt"
    zeit: str = ""


class Auftrag(BaseModel):
    agent: Agent
    text: str


class Lage(BaseModel):
    thema: str = ""
    objekte: list[Objekt] = []
    aussagen: list[Aussage] = []
    fragen: list[Frage] = []
    auftraege: list[Auftrag] = []
    antwort: Literal["", "ja", "nein", "wahl", "keine", "dieselbe", "angabe", "unklar"] = ""
    nummer: int = 0
    angabe: str = ""
    termin: str = ""
    termin_zeit: str = ""
    dieselben: list[str] = []
    umbinden: str = ""
    vergiss_das: bool = False
    rollenspiel: bool = False
