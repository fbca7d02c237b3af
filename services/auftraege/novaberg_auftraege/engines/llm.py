"""Classifies with a language model, within a context of 4,096 tokens."""

from collections.abc import Sequence
from uuid import UUID

from novaberg_auftraege.domain.lexicon import VOCABULARIES
from novaberg_auftraege.domain.readings import (
    REJECTED,
    Classified,
    ClassifyRequest,
    RewriteRequest,
    Rewritten,
)
from novaberg_auftraege.engines import embedded
from novaberg_auftraege.engines.schemas import SCHEMAS, Answer, CalendarOrder
from novaberg_contracts.auftraege import Agent, Classification, Item, OrderForm
from novaberg_contracts.timeline import CalendarForm
from novaberg_models.chat import (
    ChatMessage,
    Line,
    ModelClient,
    estimate_tokens,
    fit,
    load_prompt,
    quote,
)

CONTEXT = 4096
ANSWER_TOKENS = 900
_TEMPLATE_TOKENS = 60
# The answer repeats what is dictated, so a longer request would not fit in it.
_LONGEST_REQUEST = 600
_LONGEST_LINE = 400


async def classify(model: ModelClient, request: ClassifyRequest) -> Classified:
    if estimate_tokens(quote(request.route.text)) > _LONGEST_REQUEST:
        return embedded.classify(request)
    agent = request.route.agent
    answer = await model.ask(
        prompt(request), SCHEMAS[agent], temperature=0, max_tokens=ANSWER_TOKENS
    )
    if answer.action == REJECTED:
        return Classified(orders=())
    form = _form(agent, answer, request.items)
    read = Classification(form=form, konfidenz=answer.konfidenz, zugestimmt=answer.zugestimmt)
    return Classified(orders=(read,))


async def rewrite(model: ModelClient, request: RewriteRequest) -> Rewritten:
    rows = [f"ZEILE: {quote(line)}" for line in request.inhalt.splitlines()]
    asked = "\n".join([*rows, f"AUFTRAG: {quote(request.auftrag)}"])
    if estimate_tokens(asked) > CONTEXT // 3:
        return embedded.rewrite(request)
    messages = [
        ChatMessage("system", load_prompt(__package__, "rewrite.txt")),
        ChatMessage("user", asked),
    ]
    return await model.ask(messages, Rewritten, temperature=0, max_tokens=CONTEXT // 2)


def prompt(request: ClassifyRequest) -> list[ChatMessage]:
    vocabulary = VOCABULARIES[request.route.agent]
    actions = "\n".join(f"- {name}: {a.wirkung}" for name, a in vocabulary.actions.items())
    system = load_prompt(__package__, "classify.txt").format(
        rolle=vocabulary.rolle, actions=actions, felder=vocabulary.felder
    )
    order = f"[AUFTRAG]\n{quote(request.route.text)}"
    room = CONTEXT - ANSWER_TOKENS - _TEMPLATE_TOKENS - estimate_tokens(system + order)
    user = "\n".join([*fit(_background(request), room), order])
    return [ChatMessage("system", system), ChatMessage("user", user)]


def _background(request: ClassifyRequest) -> list[Line]:
    """Headings stay, then the latest exchange and the hints; old items and exchanges go first."""
    lines = [Line("[ERKENNUNGSHILFE]", 9)]
    lines += [
        Line(f"{quote(hint.ausdruck)} meint meist {hint.action}", 4) for hint in request.hints
    ]
    lines.append(Line("[BESTAND]", 9))
    for number, item in enumerate(request.items, start=1):
        state, rank = ("", 2) if item.zustand == "aktiv" else (" (abgelegt)", 0)
        label = f"{number}. {quote(item.name or item.text)}{state}"
        lines.append(Line(label, rank + number / len(request.items)))
    lines.append(Line("[GESPRAECH]", 9))
    for age, exchange in zip(range(len(request.exchanges), 0, -1), request.exchanges, strict=True):
        said = f"Nutzer: {quote(exchange.text[:_LONGEST_LINE])}\n" if exchange.text else ""
        lines.append(Line(f"{said}Du: {quote(exchange.reply[:_LONGEST_LINE])}", 1 + 4 / age))
    if request.text != request.route.text:
        lines.append(Line(f"Aktuelle Nachricht: {quote(request.text)}", 6))
    return lines


def _form(agent: Agent, answer: Answer, items: Sequence[Item]) -> OrderForm:
    said = {field: value for field, value in answer.model_dump().items() if value}

    def id_of(field: str) -> UUID | None:
        number = said.get(field, 0)
        return items[number - 1].id if 0 < number <= len(items) else None

    fields = {"agent": agent, "target_id": id_of("nummer"), "widerspricht": id_of("widerspricht")}
    if isinstance(answer, CalendarOrder):
        personen = [{"name": name} for name in answer.personen]
        kalender = CalendarForm.model_validate({**said, "personen": personen})
        return OrderForm.model_validate({**said, **fields, "kalender": kalender})
    return OrderForm.model_validate(said | fields)
