import hashlib
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

from novaberg_models.downloads import DownloadError, cache_folder, fetch_once, install_packages
from novaberg_models.published import Published

ROOT = Path(__file__).parents[2]


def test_the_cache_folder_can_be_chosen(monkeypatch, tmp_path):
    monkeypatch.setenv("NOVABERG_CACHE", str(tmp_path))

    assert cache_folder() == tmp_path


def test_many_callers_fetch_once_and_print_nothing_on_standard_output(tmp_path, capsys):
    fills = []

    with ThreadPoolExecutor(4) as pool:
        found = set(pool.map(lambda _: fetch_once(tmp_path / "m", "it", fills.append), range(4)))

    assert found == {tmp_path / "m"}
    assert len(fills) == 1
    assert capsys.readouterr().out == ""


def test_a_failed_download_names_cause_and_way_out_and_leaves_no_half(tmp_path):
    def break_off(folder):
        (folder / "half").touch()
        raise ConnectionError("connection\nreset")

    with pytest.raises(DownloadError, match=r"the model .* connection reset\. Check the network"):
        fetch_once(tmp_path / "m", "the model", break_off)
    folder = fetch_once(tmp_path / "m", "the model", lambda folder: (folder / "whole").touch())

    assert [path.name for path in folder.iterdir()] == ["whole"]


@pytest.mark.parametrize("served", [b"weights", b"other weights"])
def test_a_damaged_model_is_fetched_anew_and_a_changed_one_refused(tmp_path, monkeypatch, served):
    cached = tmp_path / "cached"
    cached.write_bytes(b"weigh")

    def download(repository, name, revision, force_download=False):
        if force_download:
            cached.write_bytes(served)
        return str(cached)

    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    model = Published("maker/model", "1", {"file": hashlib.sha256(b"weights").hexdigest()})

    if served == b"weights":
        assert Path(model.fetch("file")).read_bytes() == served
    else:
        with pytest.raises(ValueError, match=r"maker/model/file has the SHA-256 .* expects"):
            model.fetch("file")


def test_a_package_with_another_hash_is_not_installed(tmp_path, monkeypatch):
    import rattler

    async def solve(*_, **__):
        return [SimpleNamespace(name=rattler.PackageName("pgvector"), sha256=bytes(32))]

    monkeypatch.setattr(rattler, "solve", solve)
    folder = tmp_path / "postgres"

    with pytest.raises(ValueError, match=r"pgvector has the SHA-256 0+, but"):
        install_packages(["pgvector"], folder, runs_from=folder, hashes={"pgvector": "ab" * 32})

    assert not folder.exists()


@pytest.mark.parametrize("file", ["Makefile", "deploy/Dockerfile"])
def test_uv_is_installed_by_its_hashes(file):
    assert re.search(r"^uv==[\d.]+ \\\n +--hash=sha256:", (ROOT / "uv.txt").read_text(), re.M)
    assert re.search(r"--require-hashes .*-r uv\.txt", (ROOT / file).read_text())
