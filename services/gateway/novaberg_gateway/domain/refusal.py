"""Why the gateway turns something away."""

from novaberg_contracts.frames import ErrorCode


class Refused(Exception):
    """Nothing was stored. The message is one line that names the cause and the way out."""

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(message)
        self.code: ErrorCode = code
