"""Sums up the reports of each service's replicas for an operator."""

from collections.abc import Iterable, Sequence
from typing import Literal

from novaberg_contracts import Value
from novaberg_contracts.mesh import BUCKETS, WINDOW_SECONDS, ModelHealth, ReplicaHealth

Cause = Literal["stopped", "storage", "postgres", "nats", "other"]

# Problems travel as sentences, which a replica of any release can send. The first match counts.
_CAUSES: dict[str, Cause] = {
    "no replica": "stopped",
    "full": "storage",
    "Postgres": "postgres",
    "NATS": "nats",
    "event log": "nats",
}


class Replica(Value):
    replica: str
    ready: bool
    problems: tuple[str, ...]
    uptime_seconds: float
    memory_bytes: int


class Latency(Value):
    """In milliseconds, estimated from buckets as Prometheus does."""

    p50: float
    p95: float
    p99: float


class ServiceHealth(Value):
    """A figure that cannot be known is null. The last four cover the window."""

    service: str
    ready: bool
    problems: tuple[str, ...]
    causes: tuple[Cause, ...]
    """The problems as codes."""
    replicas: tuple[Replica, ...]
    lag: int | None
    outbox: int | None
    dead_letters: int | None
    rate: float | None
    latency: Latency | None
    errors: int | None
    redeliveries: int | None


class ModelState(Value):
    state: Literal["embedded", "untried", "ready", "hanging", "failing", "unknown"]
    name: str | None = None
    problem: str | None = None
    fallbacks: int = 0
    silent_seconds: float | None = None


class Servers(Value):
    """Whether each answers the gateway."""

    postgres: bool
    nats: bool


class MeshHealth(Value):
    ready: bool
    window_seconds: int = WINDOW_SECONDS
    servers: Servers
    model: ModelState
    services: tuple[ServiceHealth, ...]


def service_health(
    service: str, replicas: Sequence[ReplicaHealth], lag: int | None, silence: str
) -> ServiceHealth:
    """One ready replica is enough. `silence` is the problem to name if none has answered."""
    working = next((replica for replica in replicas if not replica.problems), None)
    problems = (
        [problem for each in replicas for problem in each.problems] if replicas else [silence]
    )
    counts = [runs.counts for each in replicas for runs in each.recent.durations.values()]
    return ServiceHealth(
        service=service,
        ready=working is not None,
        problems=tuple(dict.fromkeys(problems)),
        causes=tuple(dict.fromkeys(map(_cause, problems))),
        replicas=tuple(map(_replica, sorted(replicas, key=lambda each: each.replica))),
        lag=lag,
        outbox=working.outbox if working else None,
        dead_letters=working.dead_letters if working else None,
        rate=round(sum(map(_rate, replicas)), 3) if replicas else None,
        latency=_latency([sum(bucket) for bucket in zip(*counts, strict=True)]),
        errors=sum(each.recent.errors for each in replicas) if replicas else None,
        redeliveries=sum(each.recent.redeliveries for each in replicas) if replicas else None,
    )


def model_state(replicas: Sequence[ReplicaHealth]) -> ModelState:
    """The newest call of any replica decides, as the server is never probed."""
    models = [replica.model for replica in replicas if replica.model]
    if not models:
        return ModelState(state="embedded" if replicas else "unknown")
    newest = max(models, key=lambda model: model.last_call.timestamp() if model.last_call else 0)
    silence = max(model.silent_seconds or 0 for model in models) or None
    return ModelState(
        state="failing" if newest.problem else "hanging" if silence else _calm(newest),
        silent_seconds=silence,
        name=newest.name,
        problem=newest.problem,
        fallbacks=sum(replica.recent.fallbacks for replica in replicas),
    )


def _calm(model: ModelHealth) -> Literal["ready", "untried"]:
    return "ready" if model.last_call else "untried"


def _cause(problem: str) -> Cause:
    return next((cause for mark, cause in _CAUSES.items() if mark in problem), "other")


def _replica(health: ReplicaHealth) -> Replica:
    return Replica(
        replica=health.replica,
        ready=not health.problems,
        problems=health.problems,
        uptime_seconds=round(health.uptime_seconds, 1),
        memory_bytes=health.memory_bytes,
    )


def _rate(replica: ReplicaHealth) -> float:
    runs = sum(sum(durations.counts) for durations in replica.recent.durations.values())
    return runs / max(1.0, min(replica.uptime_seconds, WINDOW_SECONDS))


def _latency(counts: Sequence[int]) -> Latency | None:
    if not any(counts):
        return None
    p50, p95, p99 = (
        round(1000 * _at_rank(share * sum(counts), counts), 1) for share in (0.5, 0.95, 0.99)
    )
    return Latency(p50=p50, p95=p95, p99=p99)


def _at_rank(rank: float, counts: Iterable[int]) -> float:
    for low, high, count in zip((0, *BUCKETS), BUCKETS, counts, strict=False):
        if rank <= count:
            return low + (high - low) * rank / count
        rank -= count
    return BUCKETS[-1]
