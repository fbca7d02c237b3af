"""The rules that a pair's history must keep, whatever went wrong. Each yields its violations."""

from collections import Counter
from collections.abc import Iterator

from chaos.history import History
from chaos.workload import Line
from novaberg_contracts.gateway import Replied
from novaberg_contracts.mesh import DeadLettered
from novaberg_gateway.domain.closing import WITHHELD
from novaberg_gateway.store.transcript import Turn


def violations(history: History) -> list[str]:
    rules = (
        nothing_is_stuck,
        one_reply_each,
        replies_arrive,
        handled_once,
        effects,
        reminders,
        erasure,
    )
    user = history.record.user
    return [f"{rule.__name__}: {user}: {found}" for rule in rules for found in rule(history)]


def nothing_is_stuck(history: History) -> Iterator[str]:
    if unsent := len(history.record.lines) - len(history.record.accepted):
        yield f"{unsent} messages were never accepted"
    yield from (f"turn {turn.turn} has not settled" for turn in history.turns if not turn.settled)
    yield from (f"{service} cannot be read" for service in history.holdings.unavailable)


def one_reply_each(history: History) -> Iterator[str]:
    stored = [(turn.message_id, {turn.turn}) for turn in history.turns if turn.message_id]
    if stored != list(history.record.accepted.items()):
        yield "the stored messages are not the accepted ones, in their order"
    for turn in history.turns:
        if turn.message_id and not turn.reply:
            yield f"turn {turn.turn} has no reply"
    replied = [event.turn for event in history.log if event.type == Replied.event_type]
    if replied != [turn.turn for turn in history.turns]:
        yield "the log does not hold one reply for each turn, in their order"


def replies_arrive(history: History) -> Iterator[str]:
    """One that was forgotten meanwhile may come without its words."""
    heard, stored = history.record.replies, [turn for turn in history.turns if turn.reply]
    if len(heard) != len(stored) or not all(
        frame.turn == turn.turn
        and (frame.text == turn.reply or turn.withheld or turn.reply == WITHHELD)
        for frame, turn in zip(heard, stored, strict=True)
    ):
        yield "the client did not get each stored reply once, in their order"


def handled_once(history: History) -> Iterator[str]:
    runs = Counter((e.service, e.turn, input) for e in history.log for input in e.inputs)
    for (service, turn, _), count in runs.items():
        if count > 1:
            yield f"{service} handled an input of turn {turn} {count} times"
    for event in history.log:
        if event.type == DeadLettered.event_type:
            yield f"{event.service} gave up on an input of turn {event.turn}"


def effects(history: History) -> Iterator[str]:
    """No effect is there twice, and one is missing only if its turn said that something failed."""
    for line, turn in _spoken(history):
        count = _held(line, history)
        about = f"turn {turn.turn} ({line.text!r}, answered {turn.reply!r})"
        if line.kind == "forgetting":
            if count and (_claims(line, turn, history) or not turn.failed):
                yield f"{about} forgot nothing"
        elif count > 1:
            yield f"{about} took effect {count} times"
        elif not count and line.kind in ("reminder", "note", "fact"):
            if _claims(line, turn, history):
                yield f"{about} claims a write that did not happen"
            elif not turn.failed:
                yield f"{about} had no effect, and named no failure"


def reminders(history: History) -> Iterator[str]:
    unprompted = [turn.reply for turn in history.turns if turn.reply and not turn.message_id]
    for line in history.record.lines:
        came = sum(reply.count(line.word) for reply in unprompted)
        if line.kind == "reminder" and came != _held(line, history):
            yield f"the reminder {line.word!r} came {came} times"


def erasure(history: History) -> Iterator[str]:
    for line, turn in _spoken(history):
        if line.kind == "forgetting" and not turn.failed and line.word in history.words:
            yield f"the log still holds {line.word!r}, forgotten in turn {turn.turn}"


def missing_effects(history: History) -> Counter[str]:
    """By kind of line."""
    lasting = (line for line, _ in _spoken(history) if line.kind in ("reminder", "note", "fact"))
    return Counter(line.kind for line in lasting if not _held(line, history))


def _spoken(history: History) -> list[tuple[Line, Turn]]:
    turns = {turn.message_id: turn for turn in history.turns}
    return [(line, turns[line.id]) for line in history.record.lines if line.id in turns]


def _held(line: Line, history: History) -> int:
    holdings = history.holdings
    match line.kind:
        case "reminder":
            texts = [entry.titel for entry in holdings.timeline or ()]
        case "note":
            texts = [note.inhalt for note in holdings.notizen or ()]
        case "talk":
            texts = []
        case _:
            texts = [fact.objekt for fact in holdings.facts or ()]
    return sum(text.count(line.word) for text in texts)


def _claims(line: Line, turn: Turn, history: History) -> bool:
    """Judged by the words that the user read. Echoing a statement claims no write."""
    reply = next((r.text for r in history.record.replies if r.turn == turn.turn), turn.reply or "")
    mark = "vergessen" if line.kind == "forgetting" else line.word
    return line.kind != "fact" and mark in reply and "nicht" not in reply
