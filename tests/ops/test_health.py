import asyncio
import re
import socket
import sys
from pathlib import Path
from subprocess import PIPE
from urllib.parse import urlsplit

import httpx
import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from novaberg.session import load_services
from novaberg_contracts.services import SERVICES
from novaberg_mesh.watching.monitor import monitoring
from tests.support.deployment import METRICS_TOKEN, PASSWORDS, sql
from tests.support.mesh import eventually, running_on
from tests.support.model_server import MODEL, ModelServer


async def health_of(operator, service):
    report = (await operator.get("/api/health")).raise_for_status().json()
    return next(each for each in report["services"] if each["service"] == service)


async def get(url, token=None):
    async with httpx.AsyncClient(trust_env=False, timeout=30) as http:
        return await http.get(url, headers={"Authorization": f"Bearer {token}"} if token else {})


def series(text):
    families = text_string_to_metric_families(text)
    return {(s.name, *sorted(s.labels.items())) for family in families for s in family.samples}


async def test_a_working_mesh_shows_its_figures_and_no_text(deployment, operator):
    await deployment.conversation().say("Mein Bruder Quirin wohnt in Zwiesel.")

    answer = await operator.get("/api/health")

    report = answer.json()
    assert (report["ready"], report["model"]["state"]) == (True, "embedded")
    assert [each["service"] for each in report["services"]] == list(SERVICES)
    fakten = report["services"][SERVICES.index("fakten")]
    assert (len(fakten["replicas"]), fakten["problems"]) == (1, [])
    assert fakten["rate"] > 0
    assert 0 < fakten["latency"]["p50"] <= fakten["latency"]["p99"]
    assert "Zwiesel" not in answer.text + (await operator.get("/metrics")).text


async def test_a_stopped_service_is_named_and_its_lag_grows_until_it_is_back(deployment, operator):
    async def lagging():
        return (health := await health_of(operator, "responder"))["lag"] and health

    await deployment.stop("responder")
    try:
        turn = asyncio.create_task(deployment.conversation().say("Guten Morgen!"))
        stopped = await eventually(lagging)
        assert (await operator.get("/health")).status_code == 503
        assert (await get(f"{deployment.monitors['gateway']}/health")).status_code == 200
        assert (await operator.get("/api/dead-letters/responder")).status_code == 503
    finally:
        await deployment.start("responder")

    assert (stopped["ready"], stopped["lag"], stopped["outbox"]) == (False, 1, None)
    assert "novaberg run responder" in stopped["problems"][0]
    assert (await turn).failed == ()
    back = await health_of(operator, "responder")
    assert (back["ready"], back["lag"]) == (True, 0)


async def test_a_service_without_its_database_says_so_and_counts_redeliveries(deployment, operator):
    async def redelivered():
        return (health := await health_of(operator, "ei_calc"))["redeliveries"] and health

    await sql(deployment.servers, "ALTER ROLE novaberg_ei_calc CONNECTION LIMIT 0")
    try:
        await sql(
            deployment.servers,
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
            " WHERE usename = 'novaberg_ei_calc'",
        )
        turn = asyncio.create_task(deployment.conversation().say("Guten Abend!"))
        cut_off = await eventually(redelivered)
        monitor = deployment.monitors["ei_calc"]
        statuses = [(await get(f"{monitor}/{path}")).status_code for path in ("health", "alive")]
    finally:
        await sql(deployment.servers, "ALTER ROLE novaberg_ei_calc CONNECTION LIMIT -1")

    assert (cut_off["ready"], statuses) == (False, [503, 200])
    assert "Postgres" in cut_off["problems"][0]
    await turn
    assert (await health_of(operator, "ei_calc"))["ready"]


async def test_a_failing_model_server_is_shown_with_its_cause(deployment, operator):
    await deployment.stop("responder")
    try:
        with ModelServer() as server:
            async with running_on(
                deployment.servers, *load_services(["responder"]), llm=server.url, model=MODEL
            ):
                await deployment.conversation().say("Heute scheint die Sonne.")
                model = (await operator.get("/api/health")).json()["model"]
    finally:
        await deployment.start("responder")

    assert (model["state"], model["name"]) == ("failing", MODEL)
    assert "HTTP 500" in model["problem"]
    assert model["fallbacks"] >= 1


async def test_another_user_adds_no_series(deployment, operator):
    await deployment.conversation().say("Ich wohne in Celle.")
    before = series((await operator.get("/metrics")).text)

    await deployment.conversation().say("Ich wohne in Celle.")

    assert series((await operator.get("/metrics")).text) == before
    assert {key for _, *labels in before for key, _ in labels} == {
        "service",
        "replica",
        "handler",
        "le",
    }


@pytest.mark.parametrize("path", ["/api/health", "/metrics", "/api/dead-letters/fakten"])
async def test_only_operators_see_it(site, path):
    _, token = await site.new_user()

    assert (await get(site.url + path)).status_code == 401
    assert (await get(site.url + path, token)).status_code == 403


async def test_the_metrics_of_a_replica_need_the_token_that_is_set(deployment):
    url = f"{deployment.monitors['fakten']}/metrics"

    answers = [await get(url, token) for token in (None, "guess", METRICS_TOKEN)]

    assert [answer.status_code for answer in answers] == [401, 401, 200]


async def test_without_a_token_metrics_are_not_served_beyond_loopback(deployment):
    async with running_on(deployment.servers) as harness:
        processor = harness.mesh.processor(*load_services(["fakten"]))
        with socket.create_server(("0.0.0.0", 0)) as listener:
            async with monitoring(listener, processor):
                answer = await get(f"http://127.0.0.1:{listener.getsockname()[1]}/metrics")

    assert answer.status_code == 401
    assert "NOVABERG_METRICS_TOKEN" in answer.json()["message"]


async def test_a_service_run_alone_serves_its_health_within_150_mb(deployment, operator):
    database = urlsplit(deployment.servers.database_url)
    settings = {
        "NOVABERG_NATS_URL": deployment.servers.nats_url,
        "NOVABERG_DATABASE_URL": (
            f"postgresql://novaberg_timeline@{database.hostname}:{database.port}{database.path}"
        ),
        "PGPASSWORD": PASSWORDS["timeline"],
    }
    command = [Path(sys.executable).with_name("novaberg"), "run", "timeline"]
    process = await asyncio.create_subprocess_exec(*command, env=settings, stderr=PIPE)
    try:
        (url,) = re.findall(r"http://\S+", (await process.stderr.readline()).decode())
        await deployment.conversation().say("Trag morgen um 9 Uhr Friseur ein.")

        assert (await get(f"{url}/health")).json() == {"ready": True}
        ready = re.findall(r"(?m)^novaberg_ready\{.*", (await get(f"{url}/metrics")).text)
        assert [f':{process.pid}",service="timeline"}} 1' in line for line in ready] == [True]
        assert len((await health_of(operator, "timeline"))["replicas"]) == 2
        assert psutil.Process(process.pid).memory_info().rss < 150e6
    finally:
        process.terminate()
        assert await process.wait() == 0


async def test_several_services_run_in_one_process(deployment):
    servers = deployment.servers
    settings = {
        "NOVABERG_NATS_URL": servers.nats_url,
        "NOVABERG_DATABASE_URL": servers.database_url,
    }
    command = [Path(sys.executable).with_name("novaberg"), "run", "ei_calc", "responder", "ei_calc"]
    process = await asyncio.create_subprocess_exec(*command, env=settings, stderr=PIPE)
    try:
        (url,) = re.findall(r"http://\S+", (await process.stderr.readline()).decode())

        assert (await get(f"{url}/health")).json() == {"ready": True}
        metrics = (await get(f"{url}/metrics")).text
        ready = re.findall(rf'(?m)^novaberg_ready.*:{process.pid}",service="(\w+)"}} 1', metrics)
        assert sorted(ready) == ["ei_calc", "responder"]
    finally:
        process.terminate()
        assert await process.wait() == 0
