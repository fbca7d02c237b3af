"""How people type, and what it stands for."""

import tomllib
from importlib.resources import files

_TABLES = tomllib.loads((files(__package__) / "spelling.toml").read_text("utf-8"))

CHAT: dict[str, str] = _TABLES["chat"]
CONTRACTIONS: dict[str, str] = _TABLES["contractions"]
REGIONAL: dict[str, str] = _TABLES["regional"]
IN_ORDERS = {typed: meant for meant, all_ in _TABLES["in_orders"].items() for typed in all_.split()}
