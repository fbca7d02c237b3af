"""What an operator may set, as `NOVABERG_RESPONDER_<NAME>`."""

from typing import Annotated

from pydantic import Field, StringConstraints

from novaberg_contracts import Value


class Tuning(Value):
    help_line: Annotated[str, StringConstraints(strip_whitespace=True, min_length=3)] = (
        "Die TelefonSeelsorge ist rund um die Uhr erreichbar, kostenlos und anonym: "
        "0800 111 0 111. In akuter Gefahr gilt der Notruf 112."
    )
    """Added whenever a life is in danger. It can be replaced, but not emptied."""
    pause_hours: float = Field(default=6, ge=0)
    """After this long, a greeting takes up an event or a worry."""
    temperature: float = Field(default=0.5, ge=0)
    max_tokens: int = Field(default=800, gt=0)
