"""What a request to forget would take, for a page to show before it asks."""

from typing import ClassVar
from uuid import UUID

from pydantic import AwareDatetime

from novaberg_contracts.base import Query, Value
from novaberg_contracts.gateway import Edit


class WordsGoing(Value):
    turn: int
    at: AwareDatetime
    text: str


class LinesGoing(Value):
    """What goes of an entry, a note or a rule."""

    art: str
    titel: str
    umfang: str
    """As in a `Removal`."""
    zeilen: tuple[str, ...] = ()


class WouldGo(Value):
    geht: str = ""
    bleibt: str = ""
    """With `geht`, everything counted in German, as she would confirm it."""
    saetze: tuple[WordsGoing, ...] = ()
    """Of very many, the newest."""
    fakten: tuple[UUID, ...] = ()
    dinge: tuple[LinesGoing, ...] = ()


class PreviewForgetting(Query[WouldGo], type="sachlage.preview_forgetting"):
    """Takes the edit's own path up to the event, and changes nothing."""

    patience: ClassVar[float] = 25
    edit: Edit
