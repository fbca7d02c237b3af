"""Has a language model judge all candidates of an order in one call."""

from typing import Literal

from pydantic import BaseModel, ValidationError, ValidatorFunctionWrapHandler, field_validator

from novaberg_contracts.triples import Candidate, EventArt, EventReading, Mention, Zeitlage
from novaberg_german.text.names import name_key
from novaberg_models.chat import (
    ChatMessage,
    Line,
    ModelClient,
    estimate_tokens,
    fit,
    load_prompt,
    quote,
)
from novaberg_timeline.domain.people import person_of
from novaberg_timeline.engines.readings import GateAnswer, GateRequest

TOKENS_PER_VERDICT = 90
MOST_CANDIDATES = 12


class Urteil(BaseModel):
    nummer: int
    art: EventArt | Literal["keines"]
    person: str = ""
    titel: str = ""
    zeitausdruck: str | None = None
    zeitlage: Zeitlage | None = None
    abgesagt: bool = False

    @field_validator("zeitlage", mode="wrap")
    @classmethod
    def _invalid_is_missing(cls, value: object, read: ValidatorFunctionWrapHandler) -> object:
        try:
            return read(value)
        except ValidationError:
            return None


class Urteile(BaseModel):
    urteile: list[Urteil]


async def judge_with_model(model: ModelClient, request: GateRequest) -> GateAnswer:
    """A candidate that does not fit into the prompt keeps the reading that it came with."""
    rules = load_prompt(__package__, "gate.txt")
    lines = [_line(number, c) for number, c in enumerate(request.kandidaten, start=1)]
    max_tokens = TOKENS_PER_VERDICT * (min(len(lines), MOST_CANDIDATES) + 1)
    budget = model.settings.context_tokens - estimate_tokens(rules) - max_tokens
    shown = fit(map(Line, lines[:MOST_CANDIDATES]), budget)
    messages = [ChatMessage("system", rules), ChatMessage("user", "\n".join(shown))]
    answer = await model.ask(messages, Urteile, temperature=0.0, max_tokens=max_tokens)
    verdicts = {urteil.nummer: urteil for urteil in answer.urteile}
    return GateAnswer(
        ereignisse=tuple(
            _reading(verdicts.get(number), candidate) if line in shown else candidate.ereignis
            for number, (candidate, line) in enumerate(
                zip(request.kandidaten, lines, strict=True), start=1
            )
        )
    )


def _people(candidate: Candidate) -> dict[str, Mention]:
    """By the name that the prompt uses for them."""
    mentions = reversed((candidate.subjekt, *candidate.andere))
    return {person_of(mention).name: mention for mention in mentions if not mention.selbst}


def _line(number: int, candidate: Candidate) -> str:
    people = ", ".join(map(quote, _people(candidate))) or "keine"
    evidence = quote(" … ".join(candidate.belege))
    return f"{number}. {quote(candidate.aussage)} Personen: {people} Beleg: {evidence}"


def _reading(urteil: Urteil | None, candidate: Candidate) -> EventReading | None:
    if urteil is None or urteil.art == "keines":
        return None
    # Someone whom the candidate does not mention is invented.
    said = f" {name_key(urteil.person)} "
    people = sorted(_people(candidate).items(), key=lambda item: -len(item[0]))
    person = next((who for name, who in people if f" {name_key(name)} " in said), None)
    if person is None:
        return None
    return EventReading(
        person=person,
        art=urteil.art,
        titel=urteil.titel,
        zeitausdruck=urteil.zeitausdruck or None,
        zeitlage=urteil.zeitlage,
        abgesagt=urteil.abgesagt,
    )
