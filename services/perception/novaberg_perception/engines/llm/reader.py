"""The two model calls of a turn: one before the reply, and one after it."""

import asyncio
from collections.abc import Iterator

from novaberg_models.chat import (
    ChatMessage,
    Line,
    ModelAnswerBroken,
    ModelClient,
    ModelError,
    estimate_tokens,
    fit,
    load_prompt,
    quote,
)
from novaberg_perception.domain.readings import (
    Answer,
    Labels,
    Passage,
    PassageLabels,
    Rolle,
    Segmentation,
    Turn,
    Utterance,
)
from novaberg_perception.engines.sentences import Sentence, joined, split_sentences

_TEMPERATURE = 0.05
_EXCHANGES = 5
_LABELS_TOKENS = 300
_SEGMENTS_TOKENS = 1200
# Headings, and what a chat template adds.
_FRAME_TOKENS = 60
_SPEAKER: dict[Rolle, str] = {"user": "Nutzer", "assistant": "Begleiterin"}


class NumberedPassage(PassageLabels, frozen=True):
    """The model names sentences by number, so a passage is verbatim and costs few tokens."""

    saetze: tuple[int, ...]


class Segments(Answer, frozen=True):
    segmente: tuple[NumberedPassage, ...]
    antwort: Labels = Labels()


async def perceive(model: ModelClient, utterance: Utterance) -> Labels:
    system = _instructions("perceive.txt")
    room = _room(model, system, _LABELS_TOKENS)
    message = _shortened(utterance.text, room)
    history = [
        Line(f"Nutzer: {quote(past.text or '')} Begleiterin: {quote(past.reply)}", past.turn)
        for past in utterance.exchanges[-_EXCHANGES:]
    ]
    lines = ["[VERLAUF]", *fit(history, room - estimate_tokens(message)), "[NACHRICHT]", message]
    return await model.ask(
        _messages(system, lines), Labels, temperature=_TEMPERATURE, max_tokens=_LABELS_TOKENS
    )


async def segment(model: ModelClient, turn: Turn) -> Segmentation:
    sentences = await asyncio.to_thread(_sentences, turn)
    system = _instructions("segment.txt")
    lines = [f"{n} {_SPEAKER[rolle]}: {quote(s.text)}" for n, (rolle, s) in sentences.items()]
    if estimate_tokens("\n".join(lines)) > _room(model, system, _SEGMENTS_TOKENS):
        # Cutting it would lose memories; the embedded reader takes all of it.
        raise ModelError("The exchange is too long for the model's context.")
    answer = await model.ask(
        _messages(system, ["[SÄTZE]", *lines]),
        Segments,
        temperature=_TEMPERATURE,
        max_tokens=_SEGMENTS_TOKENS,
        background=True,
    )
    passages = tuple(_passages(answer, sentences))
    if not passages:
        raise ModelAnswerBroken("The model's segments name none of the sentences.")
    return Segmentation(passages=passages, reply=answer.antwort)


def _sentences(turn: Turn) -> dict[int, tuple[Rolle, Sentence]]:
    said: dict[Rolle, str] = {"user": turn.text, "assistant": turn.reply}
    spoken = [(rolle, s) for rolle, text in said.items() for s in split_sentences(text)]
    return dict(enumerate(spoken, 1))


def _passages(answer: Segments, sentences: dict[int, tuple[Rolle, Sentence]]) -> Iterator[Passage]:
    """A sentence is used once. A segment that runs into the reply ends with the user's words."""
    unused = dict(sentences)
    for labels in answer.segmente:
        if named := sorted(unused.keys() & labels.saetze):
            rolle = sentences[named[0]][0]
            own = [number for number in named if sentences[number][0] == rolle]
            text = joined([unused.pop(number)[1] for number in own])
            yield Passage(rolle=rolle, text=text, labels=labels)


def _instructions(name: str) -> str:
    return f"{load_prompt(__package__, name)}\n\n{load_prompt(__package__, 'labels.txt')}"


def _room(model: ModelClient, system: str, answer_tokens: int) -> int:
    return model.settings.context_tokens - estimate_tokens(system) - answer_tokens - _FRAME_TOKENS


def _shortened(text: str, room: int) -> str:
    """Quoted, and if need be without its middle: people open and close with what moves them."""
    quoted, kept = quote(text), len(text) // 2
    while estimate_tokens(quoted) > room:
        kept = kept * 4 // 5
        if not kept:
            raise ModelError("The model's context is too small for the perception prompt.")
        quoted = quote(f"{text[:kept]} … {text[-kept:]}")
    return quoted


def _messages(system: str, lines: list[str]) -> list[ChatMessage]:
    return [ChatMessage("system", system), ChatMessage("user", "\n".join(lines))]
