"""Structured logs on standard error. They hold no message text."""

import logging
import sys
import traceback
from contextlib import suppress
from pathlib import Path

import structlog

log: structlog.typing.FilteringBoundLogger = structlog.get_logger()


def configure_logs(level: str) -> None:
    renderer: structlog.typing.Processor = (
        structlog.dev.ConsoleRenderer()
        if sys.stderr.isatty()
        else structlog.processors.JSONRenderer()
    )
    structlog.configure(
        processors=[
            structlog.contextvars.merge_contextvars,
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            renderer,
        ],
        wrapper_class=structlog.make_filtering_bound_logger(logging.getLevelName(level.upper())),
        # Standard error is looked up late, as a progress bar or a test may replace it.
        logger_factory=lambda *_: _Printer(sys.stderr),
    )
    # The contracts import only pydantic, so they report through the standard library.
    logging.getLogger("novaberg_contracts").handlers = [_Forward()]


class _Printer(structlog.PrintLogger):
    """Standard error may be a file on a full disk, which must not end the task that logs."""

    def msg(self, message: str) -> None:
        with suppress(OSError):
            super().msg(message)

    log = debug = info = warning = error = critical = msg


class _Forward(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        log.log(record.levelno, record.getMessage())


def describe(error: BaseException) -> str:
    """The kind and place of an error. Its message is left out, as it may quote the user."""
    frames = traceback.extract_tb(error.__traceback__)
    ours = [frame for frame in frames if "novaberg_" in frame.filename] or frames
    places = (f"{'/'.join(Path(f.filename).parts[-2:])}:{f.lineno}" for f in reversed(ours[-3:]))
    return f"{type(error).__name__} at {' < '.join(places)}"


def log_fault(what: str, error: BaseException) -> None:
    log.error(what, error=describe(error))
    log.debug("the fault in full", traceback="".join(traceback.format_exception(error)))
