"""The first sentence with a scripted model server that takes 500 ms for every call."""

import statistics

from benchmarks._mesh import converse, run, whole_mesh
from benchmarks._talk import fresh
from novaberg_mesh.history.reading import LogReader
from tests.support.model_server import MODEL, TEXT, ModelServer, Reply

CALL_SECONDS = 0.5
TURNS = 18


async def main() -> None:
    with ModelServer() as server:
        server.always(Reply("{}", delay=CALL_SECONDS))
        segments = '{"segmente": [{"saetze": [1], "salienz": 0.5}]}'
        server.always(Reply(segments, delay=CALL_SECONDS), schema="Segments")
        server.always(
            Reply("Das klingt gut. Erzähl mir mehr davon.", delay=CALL_SECONDS), schema=TEXT
        )
        async with whole_mesh(llm=server.settings().url, model=MODEL) as door:
            reports = await converse(door, fresh(TURNS))
            with LogReader(door.mesh.client) as log:
                calls = [
                    c async for e in log.events() if e.trace for c in e.trace.calls if c.engine
                ]
    beyond = statistics.median(report.ms.first for report in reports) - 2000 * CALL_SECONDS
    answered = sum(call.engine == "llm" for call in calls)
    print(f"first sentence: {beyond:.0f} ms beyond two calls in sequence (median)")
    print(f"the model answered {answered} of {len(calls)} calls")


if __name__ == "__main__":
    run(main())
