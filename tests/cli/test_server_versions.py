import json
from pathlib import Path

import pytest

from novaberg.errors import CommandError
from novaberg.local import versions
from novaberg.local.programs import provide_nats
from novaberg.local.servers import started_servers


def recorded(store):
    return json.loads((store / versions.RECORD).read_text())


def test_a_folder_records_the_servers_that_have_run_it(tmp_path):
    (tmp_path / versions.RECORD).write_text('{"NATS": "2.9.9"}')

    with started_servers(tmp_path):
        pass

    assert recorded(tmp_path).keys() == {"NATS", "Postgres", "pgvector"}
    assert recorded(tmp_path)["NATS"] == versions.version_of(provide_nats())


@pytest.mark.parametrize("server", ["NATS", "Postgres", "pgvector"])
def test_an_older_server_is_refused_before_it_touches_a_file(tmp_path, server):
    (tmp_path / versions.RECORD).write_text(json.dumps({server: "99.1"}))

    with pytest.raises(CommandError, match=rf"{server} 99\.1.*older"), started_servers(tmp_path):
        pass

    assert recorded(tmp_path) == {server: "99.1"}
    assert not (tmp_path / "nats").exists()


def test_a_folder_without_a_record_is_judged_by_the_log_of_nats(tmp_path):
    for log, version in (("nats.previous.log", "2.15.0"), ("nats.log", "2.9.10")):
        (tmp_path / log).write_text(f"[7] 2026/12/01 07:06:35.230819 [INF]   Version:  {version}\n")

    with pytest.raises(CommandError, match=r"NATS 2\.15\.0, and /bin has the older 2\.9\.10"):
        versions.claim(tmp_path, {"NATS": ("2.9.10", Path("/bin"))})
