"""From a replica's counts to the figures that an operator reads."""

from datetime import timedelta

import pytest
from prometheus_client import generate_latest
from prometheus_client.parser import text_string_to_metric_families

from novaberg_contracts.mesh import ModelHealth, ReplicaHealth
from novaberg_gateway.domain.health import model_state, service_health
from novaberg_mesh.watching.metrics import Metrics
from novaberg_mesh.watching.vitals import Vitals
from tests.support.mesh import MARCH


def replica(name="a", seconds=(), **fields):
    vitals = Vitals(["idle"])
    for each in seconds:
        vitals.ran("write", each)
    work = {"total": vitals.total(), "recent": vitals.recent()}
    return ReplicaHealth(service="fakten", replica=name, **work, **fields)


def test_old_work_leaves_the_window_and_stays_in_the_total():
    now = 0
    vitals = Vitals([], clock=lambda: now)
    vitals.ran("write", 0.02)
    vitals.failed()
    now = 200
    vitals.redelivered()
    now = 320

    recent, total = vitals.recent(), vitals.total()

    assert (recent.durations, recent.errors, recent.redeliveries) == ({}, 0, 1)
    assert (sum(total.durations["write"].counts), total.errors, total.redeliveries) == (1, 1, 1)


def test_percentiles_and_rate_cover_all_replicas():
    quick = replica("a", [0.004] * 90, uptime_seconds=9000)
    slow = replica("b", [0.7] * 10, uptime_seconds=20)

    health = service_health("fakten", [quick, slow], lag=0, silence="")

    assert 2.5 < health.latency.p50 <= 5
    assert 500 < health.latency.p95 < health.latency.p99 <= 1000
    assert health.rate == pytest.approx(90 / 300 + 10 / 20)


def test_one_ready_replica_is_enough_and_the_other_still_says_why_it_is_not():
    ill, well = replica("a", problems=("Postgres is unavailable",)), replica("b", dead_letters=2)

    health = service_health("fakten", [ill, well], lag=0, silence="")

    assert (health.ready, health.problems, health.dead_letters) == (True, ill.problems, 2)
    assert health.latency is None


def test_the_newest_call_decides_the_state_of_the_model():
    def called(minute, problem=None):
        at = minute and MARCH + timedelta(minutes=minute)
        return replica(model=ModelHealth(name="m", last_call=at, problem=problem))

    waiting = ModelHealth(name="m", last_call=None, problem=None, silent_seconds=21)
    assert model_state([replica(model=waiting), called(2)]).state == "hanging"
    assert model_state([]).state == "unknown"
    assert model_state([replica()]).state == "embedded"
    assert model_state([called(None)]).state == "untried"
    assert model_state([called(1, "down"), called(2), called(None)]).state == "ready"
    assert model_state([called(3, "down"), called(2)]).problem == "down"


def test_metrics_leave_out_a_backlog_that_could_not_be_read():
    ill = replica(seconds=[0.004, 500], problems=("Postgres is unavailable",))

    text = generate_latest(Metrics([ill], {})).decode()

    samples = [s for family in text_string_to_metric_families(text) for s in family.samples]
    values = {(s.name, s.labels.get("handler"), s.labels.get("le")): s.value for s in samples}
    assert values["novaberg_ready", None, None] == 0
    assert values["novaberg_handler_seconds_bucket", "write", "0.005"] == 1
    assert values["novaberg_handler_seconds_count", "write", None] == 2
    assert values["novaberg_handler_seconds_count", "idle", None] == 0
    assert ("novaberg_dead_letters", None, None) not in values
