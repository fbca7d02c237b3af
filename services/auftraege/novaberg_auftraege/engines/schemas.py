"""The flat answers that a language model fills in. An empty value means "not said"."""

from typing import Literal

from pydantic import BaseModel

from novaberg_contracts.auftraege import Agent


class Answer(BaseModel):
    action: str
    normalisiert: str = ""
    grund: str = ""
    target: str = ""
    ausdruck: str = ""
    konfidenz: Literal["hoch", "mittel", "niedrig"] = "mittel"
    zugestimmt: bool = False


class NoteOrder(Answer):
    action: Literal[
        "create",
        "read",
        "add_content",
        "remove_content",
        "append",
        "update",
        "clear_content",
        "rename",
        "delete",
        "reactivate",
        "rejected",
    ]
    nummer: int = 0
    target_typ: Literal["titel", "inhalt", "thema"] = "titel"
    name: str = ""
    typ: Literal["", "einkauf", "todo", "merkliste", "notiz", "entwurf", "idee"] = ""
    elemente: list[str] = []
    text: str = ""
    statt: str = ""
    themen: list[str] = []


class CalendarOrder(Answer):
    action: Literal["create", "read", "reschedule", "update", "delete", "rejected"]
    titel: str = ""
    zeitausdruck: str = ""
    target_zeit: str = ""
    zeitlage: Literal["angekuendigt", "berichtet"] = "angekuendigt"
    event_type: Literal["", "termin", "deadline", "geburtstag", "jahrestag", "erinnerung"] = ""
    details: str = ""
    personen: list[str] = []
    vorlauf: str = ""
    umfang: Literal["", "einzeln", "serie"] = ""
    abgesagt: bool = False
    vorziehen: bool = False


class StandingOrder(Answer):
    nummer: int = 0
    anweisung: str = ""
    widerspricht: int = 0
    unzulaessig: bool = False


class DirectiveOrder(StandingOrder):
    action: Literal["create", "read", "update", "delete", "reactivate", "rejected"]
    kontext: str = ""


class CharacterOrder(StandingOrder):
    action: Literal[
        "create",
        "read",
        "update",
        "replace",
        "konsolidieren",
        "delete",
        "delete_alle",
        "reactivate",
        "rejected",
    ]


SCHEMAS: dict[Agent, type[Answer]] = {
    "notizen": NoteOrder,
    "timeline": CalendarOrder,
    "direktiven": DirectiveOrder,
    "charakter": CharacterOrder,
}
