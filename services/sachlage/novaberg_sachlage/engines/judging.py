"""Whether a note, an entry or a fact answers a question that the grammar could not parse."""

from collections.abc import Iterable
from itertools import islice
from uuid import UUID

from novaberg_contracts.auftraege import Note
from novaberg_contracts.fakten import Fact
from novaberg_contracts.timeline import Entry
from novaberg_german.occasions import is_another_day
from novaberg_german.text.words import content_words
from novaberg_german.times import render_spoken
from novaberg_models.ranker import judge
from novaberg_sachlage.domain.words import names_all

_MOST_JUDGED = 8
_ANSWERS_FROM = 0.0
"""The ranker's logit."""


def answering(question: str, sources: Iterable[Note | Entry | Fact]) -> frozenset[UUID]:
    texts = {source.id: _as_told(source) for source in sources if _may_answer(question, source)}
    judged = islice(texts.items(), _MOST_JUDGED)
    return frozenset(id_ for id_, text in judged if _answers(question, text))


def _may_answer(question: str, source: Note | Entry | Fact) -> bool:
    """To the ranker, any date of the person answers "wann"."""
    if isinstance(source, Entry) and source.typ in ("geburtstag", "jahrestag"):
        return not is_another_day(question, source.titel)
    return True


def _answers(question: str, text: str) -> bool:
    is_verbatim = len(content_words(question)) > 1 and names_all(
        text, " ".join(content_words(question))
    )
    return is_verbatim or judge(question, text).score >= _ANSWERS_FROM


def _as_told(source: Note | Entry | Fact) -> str:
    if isinstance(source, Note):
        return f"{source.name}: {', '.join(source.inhalt.splitlines())}"
    if isinstance(source, Fact):
        return source.text.replace("_", " ")
    when = render_spoken(source.zeit.local_start, source.zeit.praezision)
    return f"{source.titel}: {when}. {source.details or ''}"
