"""Settings from flags and `NOVABERG_*` variables, checked before anything starts."""

import os
from pathlib import Path
from typing import Any

import typer
from pydantic import ValidationError
from pydantic_settings import SettingsError

from novaberg.errors import CommandError, describe
from novaberg_mesh import Settings


def read_settings(
    llm: str | None = None, model: str | None = None, reads: bool = False
) -> Settings:
    """The servers' addresses are empty unless the variables give them."""
    options = {"llm": llm, "model": model, "llm_reads": reads}
    flags = {name: value for name, value in options.items() if value}
    unset = {
        n: "" for n in ("nats_url", "database_url") if f"NOVABERG_{n.upper()}" not in os.environ
    }
    given: dict[str, Any] = {**unset, **flags}
    try:
        settings = Settings(**given)
        _ = settings.language_model  # Building it checks the URL.
    except (ValidationError, SettingsError) as error:
        cause = describe(error) if isinstance(error, ValidationError) else str(error)
        if flags:
            raise typer.BadParameter(cause) from None
        raise CommandError(f"Bad setting: {cause}. Correct its NOVABERG_* variable.") from None
    if bool(settings.nats_url) != bool(settings.database_url):
        raise CommandError("Set both NOVABERG_NATS_URL and NOVABERG_DATABASE_URL, or neither.")
    if settings.llm == "local" and settings.model:
        _require_gguf(Path(settings.model).expanduser())
    return settings


def _require_gguf(path: Path) -> None:
    if path.is_file():
        with path.open("rb") as file:
            if file.read(4) == b"GGUF":
                return
    raise typer.BadParameter(f"with --llm local, --model takes a GGUF file, and {path} is none")
