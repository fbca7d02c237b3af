import random
from uuid import uuid4

from novaberg_contracts import subjects
from novaberg_mesh.history.records import records
from tests.support.mesh import running


async def test_any_stretch_of_any_subject_is_read_whole():
    chance, log = random.Random(1), {}
    async with running() as mesh:
        for seq in range(1, 601):
            log[seq] = chance.choice("aab"), f"{chance.choice('xy')}.t{chance.randrange(5)}"
            # Large enough to fill several of JetStream's files.
            await mesh.client.append(subjects.event(*log[seq]), uuid4().hex, bytes(40_000))
        for seq in [*chance.sample(range(1, 590), 30), 599, 600]:
            await mesh.client.jetstream.delete_msg(subjects.STREAM, seq)
            del log[seq]

        for _ in range(60):
            pair, kind = chance.choice("abc*"), chance.choice([">", "x.>", "y.t1"])
            after = chance.choice([chance.randrange(600), chance.randrange(585, 600)])
            until = chance.choice([600, chance.randint(after, 600)])
            found = records(mesh.client, subjects.event(pair, kind), after, until)

            assert [record.seq async for record in found] == [
                seq
                for seq, (of, name) in log.items()
                if after < seq <= until and pair in (of, "*") and name.startswith(kind.rstrip(">"))
            ]
