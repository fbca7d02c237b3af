"""`make chaos` in small: fewer processes, turns and faults, and the same checks."""

from dataclasses import replace

from chaos.faults import KINDS
from chaos.plan import Plan
from chaos.run import run

# It compacts once, at its end. Only `make chaos` does so among the faults.
FAULTS = tuple(kind for kind in KINDS if kind != "compact")
SHORT = Plan(
    turns=48, pairs=6, faults=len(FAULTS), seconds=8, compact=True, compacting=False, only=FAULTS
)


async def test_the_history_holds_under_every_kind_of_fault(tmp_path):
    outcome = await run(SHORT, tmp_path, tmp_path / "logs")

    assert outcome.violations == []
    assert outcome.figures["messages accepted"] == SHORT.turns
    assert outcome.figures["reminders"] + outcome.figures["reminders not stored"] == SHORT.pairs
    assert outcome.figures["connections"] > SHORT.pairs


async def test_without_the_inbox_the_checks_fail(tmp_path):
    plan = replace(
        SHORT,
        turns=6,
        pairs=1,
        replicas=1,
        faults=1,
        only=("repeat",),
        inbox=False,
        patience=15,
    )

    outcome = await run(plan, tmp_path, tmp_path / "logs")

    assert any(found.startswith("handled_once") for found in outcome.violations)
