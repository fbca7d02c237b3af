"""Plans the import of what the user wrote in earlier chats."""

import re
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import IO

from novaberg_contracts.frames import MAX_MESSAGE_CHARACTERS
from novaberg_contracts.imports import ImportedText, Quelle
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.imports.chat_files import conversations_in
from novaberg_gateway.imports.chats import Written, conversation_in
from novaberg_gateway.imports.plan import Ground, Item, Plan
from novaberg_gateway.imports.report import Code, ImportReport, Omissions
from novaberg_gateway.imports.text import hashed, one_line, storable

MAX_MESSAGES, MAX_CHARACTERS = 100_000, 30_000_000
_CODE_BLOCK = re.compile(r"```.*?(?:```|\Z)", re.DOTALL)
_EARLIEST = datetime(2015, 1, 1, tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class _Message:
    at: datetime
    text: str
    title: str


def plan_history(file: IO[bytes], ground: Ground, character: str) -> Plan:
    """Raises `Refused` if the file is broken or too large."""
    omissions = Omissions()
    quelle, messages = _read(file, ground, character, omissions)
    unchanged = 0
    for known in ground.known:
        if (message := messages.pop(known.key, None)) and known.cleaned:
            omissions.add("forgotten", message.title)
        elif message:
            unchanged += 1
    in_order = sorted(messages.items(), key=lambda each: each[1].at)
    items = [
        Item(ImportedText(turn=turn, key=key, at=message.at, text=message.text))
        for turn, (key, message) in enumerate(in_order, ground.next_turn)
    ]
    report = ImportReport(
        quelle=quelle,
        new=len(items),
        unchanged=unchanged,
        first=items[0].text.at if items else None,
        last=items[-1].text.at if items else None,
        skipped=omissions.listed(),
    )
    return Plan(ground, items, report)


def _read(
    file: IO[bytes], ground: Ground, character: str, omissions: Omissions
) -> tuple[Quelle, dict[str, _Message]]:
    messages: dict[str, _Message] = {}
    sources, characters = Counter[Quelle](), 0
    for number, item in enumerate(conversations_in(file), 1):
        try:
            conversation = conversation_in(item)
        except ValueError:
            omissions.add("not_a_chat", f"#{number}")
            continue
        sources[conversation.quelle] += 1
        title = one_line(conversation.title[:100]) or f"#{number}"
        for written in conversation.messages:
            text = storable(_CODE_BLOCK.sub("", written.text))
            key = hashed(written.id, written.seconds and written.seconds // 1)
            if code := "duplicate" if key in messages else _flaw(written, text, ground, character):
                omissions.add(code, title)
                continue
            at = min(datetime.fromtimestamp(written.seconds or 0, UTC), ground.now)
            messages[key], characters = _Message(at, text, title), characters + len(text)
        if len(messages) > MAX_MESSAGES or characters > MAX_CHARACTERS:
            limit = f"{MAX_MESSAGES:,} messages or {MAX_CHARACTERS:,} characters"
            raise Refused("too_long", f"you wrote over {limit} in this file; import it in parts")
    if not sources:
        message = "the file holds no conversation of ChatGPT or Open WebUI; export your chats there"
        raise Refused("bad_request", message)
    return sources.most_common(1)[0][0], messages


def _flaw(written: Written, text: str, ground: Ground, character: str) -> Code | None:
    latest = ground.now + timedelta(days=1)
    flaws: dict[Code, bool] = {
        # What she was told through Open WebUI, she has, or was asked to forget.
        "told_to_her": character in written.models,
        "edited": not written.is_current,
        "no_text": not text,
        "too_long": len(text) > MAX_MESSAGE_CHARACTERS,
        "no_date": not _EARLIEST.timestamp() <= (written.seconds or 0) <= latest.timestamp(),
    }
    return next((code for code, holds in flaws.items() if holds), None)
