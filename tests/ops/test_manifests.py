"""The files in deploy/ agree with the code. No container is run here."""

import re
import subprocess

import pytest
import yaml

from deploy.generate import FOLDER, generated
from novaberg_contracts.services import SERVICES
from novaberg_mesh.hosting.roles import role_of


def read(name):
    return list(yaml.safe_load_all((FOLDER / name).read_text()))


def test_the_generated_files_are_current():
    files = generated()

    stale = [path.name for path, content in files.items() if path.read_text() != content]

    assert stale == [], "run `python -m deploy.generate`"
    assert set(FOLDER.glob("grafana/dashboards/*")) <= set(files)


@pytest.mark.parametrize("service", SERVICES)
def test_compose_runs_and_scrapes_the_service_with_only_its_own_password(service):
    (compose,), (prometheus,) = read("compose.yaml"), read("prometheus.yml")
    container = compose["services"][service]

    assert container["command"] == ["run", service]
    assert f"//{role_of(service)}@" in container["environment"]["NOVABERG_DATABASE_URL"]
    secrets = set(re.findall(r"\$\{(\w*PASSWORD\w*)", str(container)))
    assert secrets == {"NATS_PASSWORD", f"NOVABERG_PASSWORD_{service.upper()}"}
    assert service in prometheus["scrape_configs"][0]["dns_sd_configs"][0]["names"]


def test_the_script_makes_every_secret_that_compose_needs():
    printed = subprocess.check_output([FOLDER / "secrets.sh"], text=True)

    secrets = dict(line.split("=") for line in printed.splitlines())

    assert set(secrets) == set(re.findall(r"\$\{(\w+)", (FOLDER / "compose.yaml").read_text()))
    assert len(set(secrets.values())) == len(secrets)


def test_kubernetes_migrates_once_and_probes_and_limits_every_service():
    job, compaction, *services = (
        each["spec"]["template"]["spec"]["containers"][0]
        for each in read("kubernetes/workloads.yaml")
    )

    assert job["args"] == ["migrate", "--roles"]
    assert compaction["args"] == ["compact", "--watch"]
    assert [container["args"] for container in services] == [["run", name] for name in SERVICES]
    for container in services:
        assert container["readinessProbe"]["httpGet"] == {"path": "/health", "port": "monitor"}
        assert container["livenessProbe"]["httpGet"] == {"path": "/alive", "port": "monitor"}
        assert container["resources"]["limits"]["memory"]
        assert "OWNER" not in str(container)
