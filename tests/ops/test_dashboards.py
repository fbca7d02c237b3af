"""A real Prometheus scrapes the replicas, and answers every query of every dashboard."""

import asyncio
import json
import math
import subprocess
from contextlib import suppress

import httpx
import pytest
import yaml

from deploy.generate import FOLDER
from novaberg.local.process import free_port
from novaberg_contracts.services import SERVICES
from novaberg_models.downloads import cache_folder, fetch_once, install_packages
from tests.support.deployment import METRICS_TOKEN
from tests.support.mesh import eventually


def prometheus_program():
    prefix = cache_folder() / "prometheus"
    fetch_once(
        prefix, "Prometheus", lambda f: install_packages(["prometheus"], f, runs_from=prefix)
    )
    return prefix / "bin" / "prometheus"


@pytest.fixture(scope="module")
def prometheus(deployment, tmp_path_factory):
    """The shipped configuration, with the replicas' addresses in place of their names."""
    folder = tmp_path_factory.mktemp("prometheus")
    config = yaml.safe_load((FOLDER / "prometheus.yml").read_text())
    (job,) = config["scrape_configs"]
    del job["dns_sd_configs"]
    targets = [url.removeprefix("http://") for url in deployment.monitors.values()]
    job |= {"static_configs": [{"targets": targets}], "scrape_interval": "2s"}
    job["authorization"]["credentials_file"] = "token"
    (folder / "token").write_text(METRICS_TOKEN)
    (folder / "prometheus.yml").write_text(yaml.safe_dump(config))
    address = f"127.0.0.1:{free_port()}"
    command = [prometheus_program(), f"--web.listen-address={address}", "--log.level=error"]
    with subprocess.Popen(command, cwd=folder, env={}) as server:
        try:
            yield f"http://{address}"
        finally:
            server.terminate()


def queries(service):
    dashboard = json.loads((FOLDER / "grafana" / "dashboards" / f"{service}.json").read_text())
    targets = (target for panel in dashboard["panels"] for target in panel["targets"])
    return [target["expr"].replace("$__rate_interval", "5m") for target in targets]


async def test_every_query_of_every_dashboard_returns_data(deployment, prometheus):
    async def numbers(query):
        answer = await http.get("/api/v1/query", params={"query": query})
        values = (float(s["value"][1]) for s in answer.raise_for_status().json()["data"]["result"])
        return [value for value in values if not math.isnan(value)]

    async def all_services(query):
        await asyncio.sleep(0.2)
        with suppress(httpx.HTTPError):  # Prometheus may still be starting.
            return len(await numbers(query)) == len(SERVICES)

    async with httpx.AsyncClient(base_url=prometheus, trust_env=False, timeout=30) as http:
        await eventually(lambda: all_services("novaberg_ready == 1"))
        await deployment.conversation().say("Setz Senf auf die Einkaufsliste.")
        worked = "sum by (service) (rate(novaberg_handler_seconds_count[5m])) > 0"
        await eventually(lambda: all_services(worked))

        every = [query for service in SERVICES for query in queries(service)]
        assert len(every) > 10 * len(SERVICES)
        assert [query for query in every if not await numbers(query)] == []
