"""The gate with the embedded engine, through the whole mesh."""

import asyncio
from pathlib import Path

LINES = Path(__file__).with_name("life_events.tsv").read_text("utf-8").splitlines()
LABELS = dict(line.split("\t") for line in LINES if not line.startswith("#"))


async def test_most_life_events_are_entered_and_nothing_else_is(nova):
    reports = await asyncio.gather(*(nova.conversation().say(text) for text in LABELS))
    starts = {report.text: [entry.start for entry in report.timeline] for report in reports}

    wrong = {text: found for text, found in starts.items() if found not in ([], [LABELS[text]])}
    missed = [text for text, start in LABELS.items() if start != "-" and not starts[text]]
    assert wrong == {}
    assert len(missed) <= 4, missed
