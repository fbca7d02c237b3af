"""The first sentence of a searched question, with 50,000 passages in the pair.

One made-up life is played, and its passages are copied to later turns until there are that many.
Each question is new, so no cache answers for a model.
"""

import statistics

import sqlalchemy as sa

from benchmarks._mesh import converse, run, whole_mesh
from training.tagger.corpus import read_corpus

PASSAGES = 50_000
_FIRST_COPY = 1000

_COPY = sa.text("""
    INSERT INTO gedaechtnis.passages
    SELECT (jsonb_populate_record(told, jsonb_build_object(
        'id', gen_random_uuid(), 'turn', turn + :first + copy * 100, 'basis', NULL,
        'verfaellt', gesagt, 'zeit', NULL))).*
    FROM gedaechtnis.passages AS told, generate_series(0, :passages) AS copy
    WHERE telling IS NOT NULL AND copy < :passages / (
        SELECT count(*) FROM gedaechtnis.passages WHERE telling IS NOT NULL)
""")


async def main() -> None:
    life = read_corpus()["lives/b4"]
    first, *questions = [message.text for message in life if message.area]
    async with whole_mesh() as door:
        told = await converse(door, [message.text for message in life if not message.area], "life")
        await door.db.execute(_COPY, {"first": _FIRST_COPY, "passages": PASSAGES})
        await door.db.execute(sa.text("VACUUM ANALYZE gedaechtnis.passages"))
        cold, *warm = await converse(door, [first, *questions], "life")
    print(f"a long statement: {statistics.median(r.ms.first for r in told):.0f} ms (median)")
    print(f"a searched question: {statistics.median(r.ms.first for r in warm):.0f} ms (median)")
    print(f"the first one, which builds the index: {cold.ms.first:.0f} ms")


if __name__ == "__main__":
    run(main())
