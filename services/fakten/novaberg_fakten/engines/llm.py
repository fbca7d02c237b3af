"""One call to a language model classifies all candidates of an order."""

from functools import cache
from string import Template
from typing import Literal

from pydantic import BaseModel

from novaberg_contracts.relations import RELATIONS
from novaberg_contracts.triples import Candidate, Triple
from novaberg_fakten.engines.participants import Participants
from novaberg_fakten.engines.port import Classification, Found, Request
from novaberg_models.chat import (
    ChatMessage,
    Line,
    ModelClient,
    estimate_tokens,
    fit,
    load_prompt,
    quote,
)

ANSWER_TOKENS = 1200
TEMPLATE_TOKENS = 40
"""What the server's chat template adds around the messages."""
PASSAGE_CHARS = 400


class Row(BaseModel):
    kandidat: int
    subjekt: str
    typ: str = ""
    beziehung: str
    objekt: str | None = ""
    rolle: str | None = ""
    modus: Literal["aussage", "ende", "korrektur", "falsch", "frueher", "vergessen"] = "aussage"
    statt: str | None = ""
    dauerhaft: bool = True


class Triples(BaseModel):
    tripel: list[Row]


async def classify(model: ModelClient, request: Request) -> Classification:
    lines = [_line(number, k, request.erbeten) for number, k in enumerate(request.kandidaten, 1)]
    room = model.settings.context_tokens - ANSWER_TOKENS - TEMPLATE_TOKENS
    shown = fit(map(Line, lines), room - estimate_tokens(instructions()))
    messages = [ChatMessage("system", instructions()), ChatMessage("user", "\n".join(shown))]
    answer = await model.ask(messages, Triples, temperature=0.0, max_tokens=ANSWER_TOKENS)
    found = []
    for row in answer.tripel:
        # With a single candidate, a miscounted number cannot mean another.
        place = row.kandidat - 1 if len(lines) > 1 else 0
        if 0 <= place < len(lines):
            found.append(Found(kandidat=place, tripel=_triple(row, request.kandidaten[place])))
    return Classification(tripel=tuple(dict.fromkeys(found)), ausgelassen=len(lines) - len(shown))


@cache
def instructions() -> str:
    kanon = "\n".join(
        f"{name}{f' ({relation.objekt})' if relation.objekt else ''}: {relation.bedeutung}"
        for name, relation in RELATIONS.items()
        if name != "typ" and not relation.errechnet
    )
    return Template(load_prompt(__package__, "classify.txt")).substitute(kanon=kanon)


def _line(number: int, kandidat: Candidate, erbeten: bool) -> str:
    beleg = " ".join(kandidat.belege)
    parts = [f"{number}.", quote(kandidat.aussage[:PASSAGE_CHARS])]
    if beleg != kandidat.aussage:
        parts.append(f"Beleg: {quote(beleg[:PASSAGE_CHARS])}")
    parts.append(f"Beteiligte: {', '.join(map(quote, Participants(kandidat).labels))}")
    if kandidat.bitte or erbeten:
        parts.append(f"Bitte: {kandidat.bitte or 'merken'}")
    return " ".join(parts)


def _triple(row: Row, kandidat: Candidate) -> Triple:
    participants, beziehung = Participants(kandidat), row.beziehung.strip().lower()
    relation, target = RELATIONS.get(beziehung), (row.objekt or "").strip() or None
    is_entity = relation is not None and relation.objekt is not None
    modus = "korrektur" if row.modus == "falsch" else row.modus
    if modus == "vergessen" and kandidat.bitte != "vergessen":
        # Only the user's own request may erase anything.
        modus = "ende"
    return Triple(
        subjekt=participants.mention(row.subjekt),
        typ=row.typ.strip().lower() or None,
        beziehung=beziehung,
        objekt=participants.mention(target) if target and is_entity else None,
        wert=None if is_entity else target,
        rolle=row.rolle or None,
        modus="vergessen" if kandidat.bitte == "vergessen" else modus,
        statt=row.statt or None,
        verneint=row.modus == "falsch",
        dauerhaft=row.dauerhaft or kandidat.bitte == "vergessen",
    )
