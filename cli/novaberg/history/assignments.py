"""A service's tuning as `NAME=VALUE` lines."""

import json
from typing import TypeVar

import typer
from pydantic import BaseModel, ValidationError

from novaberg.errors import describe

TuningT = TypeVar("TuningT", bound=BaseModel)


def listed(tuning: BaseModel) -> list[str]:
    values = tuning.model_dump(mode="json")
    return [
        f"{name}={value if isinstance(value, str) else json.dumps(value)}"
        for name, value in values.items()
    ]


def assigned(tuning: TuningT, assignments: list[str]) -> TuningT:
    """A table or a list is given as JSON."""
    values = tuning.model_dump(mode="json")
    try:
        for assignment in assignments:
            name, equals, value = (part.strip() for part in assignment.partition("="))
            if name not in values or not equals:
                known = ", ".join(values) or "none"
                fault = f"{name!r} is unknown" if equals else f"{assignment!r} is no NAME=VALUE"
                raise typer.BadParameter(f"{fault}; the names are: {known}", param_hint="--set")
            values[name] = json.loads(value) if isinstance(values[name], dict | list) else value
        return tuning.model_validate(values)
    except ValueError as error:
        cause = describe(error) if isinstance(error, ValidationError) else str(error)
        raise typer.BadParameter(cause, param_hint="--set") from None
