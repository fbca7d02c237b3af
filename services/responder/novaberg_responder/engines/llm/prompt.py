"""The prompt: who she is, the recent exchanges, and last what this turn needs.

Only its end changes from turn to turn, so that a server finds the rest in its cache. Old exchanges
therefore leave in blocks, and not one by one.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from novaberg_contracts.auftraege import Standing
from novaberg_contracts.conversation import Character, Exchange
from novaberg_contracts.fakten import Fact
from novaberg_contracts.segments import is_private
from novaberg_german.times import render_spoken
from novaberg_models.chat import ChatMessage, ModelError, defuse, estimate_tokens, fit, quote
from novaberg_responder.domain.draft import DraftRequest
from novaberg_responder.domain.manner import manner_of
from novaberg_responder.domain.tasks import left_to_answer, starts_anew
from novaberg_responder.engines.llm.notes import Keep, Setting, notes, wording

_BLOCK, _FEWEST_TURNS = 8, 4
MOST_EXCHANGES = _BLOCK + _FEWEST_TURNS
_PAUSE, _SILENCE = timedelta(hours=1), timedelta(hours=8)
_TOKENS_PER_MESSAGE = 12
_SHORTEST_MESSAGE = 100
# On a CPU, each 40 tokens of notes delay the first sentence by a second.
_NOTES_TOKENS, _SLOW_TALK_TOKENS, _SLOW_TASK_TOKENS = 600, 70, 200
_GAP = " … "


@dataclass(frozen=True)
class Background:
    """What only a model needs, so that the briefing lacks it."""

    earlier: tuple[Exchange, ...] = ()
    household: tuple[Fact, ...] = ()


@dataclass(frozen=True)
class Prompt:
    messages: list[ChatMessage]
    facts: tuple[UUID, ...]

    @property
    def text(self) -> str:
        return "\n".join(message.content for message in self.messages)


def build_prompt(
    request: DraftRequest, setting: Setting, background: Background, context_tokens: int
) -> Prompt:
    briefing, budget = request.briefing, context_tokens - request.tuning.max_tokens
    system = identity(briefing.character, briefing.standing)
    said = _exchanges(request, background)
    shown = _window(_same_day(said, request.at) if setting.is_slow else said, request.turn, budget)
    first = shown[0].turn if shown else request.turn
    noted = list(notes(request, setting, background.household, first))
    fixed = [note.text for note in noted if note.priority == Keep.ALWAYS]
    budget -= _cost([system]) + estimate_tokens(" ".join(fixed)) + 4 * _TOKENS_PER_MESSAGE
    if budget < _SHORTEST_MESSAGE:
        raise ModelError("the directives and notes alone exceed NOVABERG_CONTEXT_TOKENS")

    message = _shortened(
        (briefing.text or "") if setting.infers else left_to_answer(request), budget
    )
    budget -= estimate_tokens(message)
    while _cost(_dialogue(shown, request.now)) > budget:
        shown = shown[1:]
    history = _dialogue(shown, request.now)
    slow_room = _SLOW_TALK_TOKENS if setting.task == "talk" else _SLOW_TASK_TOKENS
    room = min(budget - _cost(history), slow_room if setting.is_slow else _NOTES_TOKENS)
    wanted = {*fixed, *fit((note for note in noted if note.priority < Keep.ALWAYS), room)}
    kept = [note for note in noted if note.text in wanted]
    dated = _dated(message, request.now, shown[-1].at if shown else None)
    hints = " ".join(dict.fromkeys(note.text for note in kept))
    last = ChatMessage("user", f"{dated}\n\n[{hints}]" if hints else dated)
    return Prompt([system, *history, last], tuple(id_ for note in kept for id_ in note.facts))


def next_opening(
    request: DraftRequest, background: Background, reply: str, context_tokens: int
) -> list[ChatMessage]:
    """How a slow server's prompt will begin, if the talk goes on."""
    briefing = request.briefing
    said = [] if starts_anew(briefing) else _exchanges(request, background)
    if reply and not (starts_anew(briefing) or is_private(briefing.segments)):
        said.append(Exchange(turn=request.turn, at=request.at, text=briefing.text, reply=reply))
    budget = context_tokens - request.tuning.max_tokens
    shown = _window(_same_day(said, request.at), request.turn + 1, budget)
    return [identity(briefing.character, briefing.standing), *_dialogue(shown, request.now)]


def identity(character: Character, standing: Standing) -> ChatMessage:
    words = wording()
    anrede = words["sie" if manner_of(standing.direktiven).siezen else "du"]
    lines = [
        words["wer"].format(name=character.name, anrede=anrede),
        *(words["charakter"].format(text=quote(each.text)) for each in standing.charakter),
        *(words["regel"].format(text=quote(each.text)) for each in standing.direktiven),
    ]
    return ChatMessage("system", "\n".join(lines))


def _exchanges(request: DraftRequest, background: Background) -> list[Exchange]:
    by_turn = {each.turn: each for each in (*background.earlier, *request.briefing.exchanges)}
    return [by_turn[turn] for turn in sorted(by_turn) if turn > request.recent.neubeginn]


def _same_day(exchanges: Sequence[Exchange], at: datetime) -> Sequence[Exchange]:
    """Those since the last long silence. A CPU needs a minute for a week of long messages."""
    times = [*(each.at for each in exchanges), at]
    gaps = (n for n in range(1, len(times)) if times[n] - times[n - 1] > _SILENCE)
    return exchanges[max(gaps, default=0) :]


def _window(exchanges: Sequence[Exchange], turn: int, budget: int) -> list[Exchange]:
    """From the start of a block of turns on, in half of the budget. The last one always counts."""
    start = (turn - _FEWEST_TURNS) // _BLOCK * _BLOCK
    while len(shown := [each for each in exchanges if each.turn >= start]) > 1:
        if estimate_tokens(" ".join(f"{e.text} {e.reply}" for e in shown)) <= budget // 2:
            return shown
        start += _BLOCK // 2
    return [
        each for each in exchanges[-1:] if estimate_tokens(f"{each.text} {each.reply}") < budget
    ]


def _dialogue(exchanges: Sequence[Exchange], now: datetime) -> list[ChatMessage]:
    """Roles take turns, also around a reminder: Gemma's and Mistral's templates insist on it."""
    messages, before = [], None
    for each in exchanges:
        said = _dated(each.text, each.at.astimezone(now.tzinfo), before)
        messages += [ChatMessage("user", said), ChatMessage("assistant", _harmless(each.reply))]
        before = each.at
    return messages


def _dated(text: str | None, at: datetime, before: datetime | None) -> str:
    said = _harmless(text) if text else str(wording()["von_selbst"])
    if before and at - before < _PAUSE:
        return said
    year = "" if before and before.year == at.year else f" {at.year}"
    return f"[{render_spoken(at, 'day')}{year}, {at:%H:%M}] {said}"


def _harmless(text: str) -> str:
    return "\n".join(map(defuse, text.splitlines()))


def _cost(messages: Sequence[ChatMessage]) -> int:
    return sum(estimate_tokens(message.content) + _TOKENS_PER_MESSAGE for message in messages)


def _shortened(text: str, budget: int) -> str:
    """A message that is too long loses its middle: the request tends to stand at one end."""
    shown, half = text, len(text) // 2
    while estimate_tokens(shown) > budget:
        half = half * 4 // 5
        shown = text[:half] + _GAP + text[len(text) - half :]
    return shown
