"""Her words for outcomes and questions."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from novaberg_auftraege.domain.lexicon import load
from novaberg_contracts.conversation import Language

_WORDING = {"de": load("wording.toml"), "en": load("wording.en.toml")}
_LANGUAGE: ContextVar[Language] = ContextVar("language", default="de")
_LONGEST_EXCERPT = 200


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """No rule depends on the language, so it is set around them, and not handed to each."""
    token = _LANGUAGE.set(language)
    try:
        yield
    finally:
        _LANGUAGE.reset(token)


def speaks_english() -> bool:
    return _LANGUAGE.get() == "en"


def say(path: str, turn: int = 0, /, **values: object) -> str:
    """The wording at a dotted path, filled in."""
    found = _WORDING[_LANGUAGE.get()]
    for key in path.split("."):
        found = found[key]
    wordings = found if isinstance(found, list) else [found]
    return str(wordings[turn % len(wordings)]).format(**values)


def quoted(text: str) -> str:
    is_long = len(text) > _LONGEST_EXCERPT
    return f"„{text[:_LONGEST_EXCERPT].rstrip()} …“" if is_long else in_full(text)


def in_full(text: str) -> str:
    return f"„{text}“"


def listed(things: Iterable[str]) -> str:
    *others, last = list(things) or [""]
    return f"{', '.join(others)} {say('allgemein.und')} {last}" if others else last


def sentences(*parts: object) -> str:
    return " ".join(str(part) for part in parts if part)


def lines(heading: str, rows: Iterable[str], more: int = 0) -> str:
    cut = [say("allgemein.weitere", anzahl=more)] if more else []
    return "\n".join([heading, *rows, *cut])
