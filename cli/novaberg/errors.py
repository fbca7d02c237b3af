"""The failure that a command reports as one line."""


class CommandError(Exception):
    """Its message names the cause and the way out."""
