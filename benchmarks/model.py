"""The first sentence with a scripted model server that takes 500 ms for every call."""

import statistics

from benchmarks._mesh import converse, run, whole_mesh
from benchmarks._talk import fresh
from tests.support.model_server import MODEL, TEXT, ModelServer, Reply

CALL_SECONDS = 0.5
TURNS = 18


async def main() -> None:
    with ModelServer() as server:
        server.always(
            Reply("Das klingt gut. Erzähl mir mehr davon.", delay=CALL_SECONDS), schema=TEXT
        )
        async with whole_mesh(llm=server.settings().url, model=MODEL) as door:
            reports = await converse(door, fresh(TURNS))
    firsts = [report.ms.first for report in reports if "Das klingt gut." in report.reply]
    beyond = statistics.median(firsts) - 1000 * CALL_SECONDS
    print(f"first sentence: {beyond:.0f} ms beyond the call (median)")
    print(f"{len(server.requests)} calls in {TURNS} turns")


if __name__ == "__main__":
    run(main())
