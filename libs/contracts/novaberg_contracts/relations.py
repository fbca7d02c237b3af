"""The relation canon and the values that go with facts."""

import tomllib
from importlib.resources import files
from typing import Literal

from novaberg_contracts.base import Value

EntityType = Literal["person", "ort", "organisation", "tier", "objekt", "sonstiges"]
Herkunft = Literal["mensch", "recherche", "modell", "nova"]
Modus = Literal["aussage", "ende", "korrektur", "frueher", "vergessen"]
Zustand = Literal["gilt", "kuenftig", "uebergang", "vorbei"]


class Relation(Value):
    bedeutung: str
    einzeln: bool = False
    objekt: EntityType | None = None
    subjekte: tuple[EntityType, ...] | None = None
    symmetrisch: bool = False
    rolle: Literal["optional", "pflicht"] | None = None
    gegenteil: str | None = None


RELATIONS = {
    name: Relation.model_validate(row)
    for name, row in tomllib.loads(
        (files(__package__) / "relations.toml").read_text("utf-8")
    ).items()
}
