from concurrent.futures import ThreadPoolExecutor

import pytest

from novaberg_models.downloads import DownloadError, cache_folder, fetch_once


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
