"""Whether one replica of a service can do its work."""

import os
import socket

from novaberg_contracts.mesh import ReplicaHealth
from novaberg_mesh import ledger
from novaberg_mesh.errors import Unavailable
from novaberg_mesh.processor import Processor


async def check_health(processor: Processor) -> ReplicaHealth:
    problems = [] if processor.client.nats.is_connected else ["NATS is unreachable"]
    outbox = dead_letters = 0
    try:
        await processor.outbox.tidy()
        outbox, dead_letters = await ledger.backlog(processor.database)
    except Unavailable as error:
        problems.append(str(error))
    return ReplicaHealth(
        service=processor.service.name,
        replica=f"{socket.gethostname()}:{os.getpid()}",
        problems=tuple(problems),
        outbox=outbox,
        dead_letters=dead_letters,
    )
