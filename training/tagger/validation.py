"""Score the shipped tagger on what training leaves out: `python -m training.tagger.validation`."""

from collections import Counter
from collections.abc import Iterator, Sequence

from novaberg_contracts.segments import ASKING
from novaberg_german.segments import tag
from training.tagger.corpus import Message, read_corpus

HELD_OUT_LIVES = ("lives/b4", "lives/d1")
_EVERY = 20


def split() -> tuple[list[Message], list[Message]]:
    """What is trained on, and what is held out: two whole lives and every 20th single message."""
    trained, held_out = [], []
    for name, messages in read_corpus().items():
        for place, message in enumerate(messages, 1):
            is_held = name in HELD_OUT_LIVES or (not message.day and place % _EVERY == 0)
            (held_out if is_held else trained).append(message)
    return trained, held_out


def report(messages: Sequence[Message]) -> Iterator[str]:
    """An act or a mark counts once a message, and a span if all its words agree."""
    wanted, found, right = Counter[str](), Counter[str](), Counter[str]()
    for message in messages:
        text, segments = message.text, tag(message.text)
        truth = _labels([(line.act, *line.marks) for line in message.lines]) | {
            (f"[{kind}]", words.strip(".")) for line in message.lines for kind, words in line.parts
        }
        guess = _labels([(segment.act, *segment.marks) for segment in segments]) | {
            (f"[{span.kind}]", text[span.start : span.end].strip("."))
            for segment in segments
            for span in segment.spans
        }
        for counter, labels in ((wanted, truth), (found, guess), (right, truth & guess)):
            counter.update(label for label, _ in labels if label != "[]")
    for label, count in sorted(wanted.items()):
        yield f"{label}: found {right[label]} of {count}, and {found[label] - right[label]} wrongly"


def _labels(segments: Sequence[tuple[str, ...]]) -> set[tuple[str, str]]:
    labels = {label for segment in segments for label in segment}
    return {(label, "") for label in labels | ({"any question"} if labels & ASKING else set())}


if __name__ == "__main__":
    print(*report(split()[1]), sep="\n")
