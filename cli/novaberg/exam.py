"""A short exam that tells whether a language model reads better than the embedded reader."""

import asyncio
import tomllib
from datetime import datetime
from importlib.resources import files
from zoneinfo import ZoneInfo

from novaberg_contracts.derivation import Derivation, DerivationRequest
from novaberg_german.read import read
from novaberg_german.text.names import fold
from novaberg_german.times import Reading, resolve
from novaberg_models.chat import ModelAnswerBroken, ModelClient, ModelError
from novaberg_sachlage.domain.validation import validate
from novaberg_sachlage.engines.port import read_with_model

PATIENCE = 30.0
"""Seconds for one reading. Every reply would wait for it."""
LEAD = 2
"""One more right answer may be luck."""
ZONE = "Europe/Berlin"
AT = datetime(2027, 3, 1, 9, tzinfo=ZoneInfo(ZONE))
CASES: dict[str, list[str]] = tomllib.loads((files(__package__) / "exam.toml").read_text("utf-8"))


async def verdict(model: ModelClient) -> str:
    own = embedded = 0
    for text, expected in CASES.items():
        request = DerivationRequest(text=text, at=AT, zone=ZONE)
        embedded += found_in(await asyncio.to_thread(read, request), request) == set(expected)
        try:
            async with asyncio.timeout(PATIENCE):
                own += found_in(await read_with_model(model, request), request) == set(expected)
        except ModelAnswerBroken:
            continue
        except TimeoutError:
            return f"too slow, at over {PATIENCE:g} s a message; leave out --llm-reads"
        except ModelError as error:
            return f"it cannot read, so leave out --llm-reads: {error}"
    advice = "better, so add" if own >= embedded + LEAD else "no better, so leave out"
    scores = f"{own} of {len(CASES)} right, and the embedded reader {embedded}"
    return f"{scores}; it reads {advice} --llm-reads"


def found_in(derivation: Derivation, request: DerivationRequest) -> set[str]:
    derivation, _ = validate(derivation, request)
    triples = (triple for each in derivation.kandidaten for triple in each.tripel)
    found = {
        fold(f"{triple.beziehung} {value}")
        for triple in triples
        if triple.modus == "aussage" and triple.beziehung != "heisst"
        if not (triple.objekt and (triple.objekt.link or triple.objekt.typ in ("person", "tier")))
        if (value := triple.wert or (triple.objekt and triple.objekt.name))
    }
    for form in (order.form for route in derivation.routes for order in route.orders):
        said = form.kalender and form.kalender.zeitausdruck
        time = resolve(said, AT, ZONE) if said else None
        when = f" {time.start:%d.%m. %H:%M}" if isinstance(time, Reading) else ""
        found.add(f"{form.agent}{when}")
    return found | ({"frage"} if derivation.fragen else set())
