"""The relation canon, one file for each relation, and the values that go with facts."""

import tomllib
from importlib.resources import files
from typing import Any, Literal

from novaberg_contracts.base import Value

EntityType = Literal["person", "ort", "organisation", "tier", "objekt", "sonstiges"]
Herkunft = Literal["mensch", "recherche", "modell", "nova"]
Modus = Literal["aussage", "ende", "korrektur", "frueher", "vergessen"]
Zustand = Literal["gilt", "kuenftig", "uebergang", "vorbei"]


LOOKALIKES = (("person", "tier"), ("ort", "organisation", "objekt"))
"""A reader cannot tell a pet from a person by its name, nor a town from the firm named after it."""


def may_be_one(typ: str, other: str) -> bool:
    """Whether entities of these types can be merged."""
    return "sonstiges" in (typ, other) or any({typ, other} <= set(group) for group in LOOKALIKES)


class Relation(Value):
    """The README beside the files explains the keys."""

    bedeutung: str
    place: int = 1000
    einzeln: bool = False
    objekt: EntityType | None = None
    subjekte: tuple[EntityType, ...] | None = None
    symmetrisch: bool = False
    rolle: Literal["optional", "pflicht"] | None = None
    gegenteil: str | None = None
    errechnet: bool = False
    ersatz: tuple[str, ...] = ()
    noun: str = ""
    label: tuple[str, ...]
    wording: dict[str, Any]
    frame: tuple[dict[str, Any], ...] = ()
    noun_frame: tuple[dict[str, Any], ...] = ()


_FILES = {
    path.name.removesuffix(".toml"): Relation.model_validate(tomllib.loads(path.read_text("utf-8")))
    for path in files(__package__).iterdir()
    if path.name.endswith(".toml")
}
RELATIONS = {name: _FILES[name] for name in sorted(_FILES, key=lambda n: (_FILES[n].place, n))}
