"""Fetches a language model, resuming where an earlier run stopped, and has it converted."""

import shutil
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import httpx
from tqdm import tqdm

from novaberg_models.downloads import DownloadError, cache_folder, fetch_once, sha256_of
from novaberg_models.local.catalogue import File, LanguageModel

_TRIES = 4
_TIMEOUT = httpx.Timeout(300, connect=15)


def gguf_path(model: LanguageModel) -> Path:
    """Where the converted model is, or will be."""
    return cache_folder() / f"{model.name.lower()}-q4-{model.revision[:8]}" / "model.gguf"


def provide_gguf(model: LanguageModel) -> Path:
    target = gguf_path(model)
    # Beside the staging folder, which every attempt empties.
    downloads = target.parent.with_name(f"{target.parent.name}.download")
    what = f"{model.name} ({model.download_size / 1e9:.1f} GB)"
    fetch_once(target.parent, what, partial(_fill, model, downloads, target.name))
    return target


def download(url: str, target: Path, file: File) -> None:
    """Complete `target`, whatever part of it is there."""
    for tries_left in reversed(range(_TRIES)):
        try:
            if _size(target) < file.size:
                _append(url, target, file.size)
            break
        except httpx.TransportError:
            if not tries_left:
                raise
            time.sleep(1)
    if sha256_of(target) != file.sha256:
        target.unlink()
        raise ValueError(f"{target.name} arrived damaged")


def _fill(model: LanguageModel, downloads: Path, name: str, staging: Path) -> None:
    from huggingface_hub import hf_hub_url

    downloads.mkdir(exist_ok=True)
    _link_cached(model, downloads)
    missing = model.download_size - sum(_size(downloads / name) for name in model.files)
    _require_room(model, downloads, missing + model.converted_size)
    for file_name, file in model.files.items():
        url = hf_hub_url(model.repository, file_name, revision=model.revision)
        download(url, downloads / file_name, file)
    # A process of its own gives back the memory that the conversion takes.
    program = [sys.executable, "-m", "novaberg_models.local.conversion"]
    child = subprocess.run([*program, model.name, downloads, staging / name], check=False)
    if child.returncode:
        raise RuntimeError(f"the conversion ended with status {child.returncode}")
    shutil.rmtree(downloads)


def _link_cached(model: LanguageModel, downloads: Path) -> None:
    """Use what the hub's own client has fetched. That client cannot resume after a restart."""
    from huggingface_hub import try_to_load_from_cache

    for name, file in model.files.items():
        cached = try_to_load_from_cache(model.repository, name, revision=model.revision)
        if isinstance(cached, str) and _size(Path(cached)) == file.size:
            (downloads / name).unlink(missing_ok=True)
            (downloads / name).symlink_to(cached)
        elif (downloads / name).is_symlink():
            (downloads / name).unlink()


def _require_room(model: LanguageModel, folder: Path, needed: int) -> None:
    if (free := shutil.disk_usage(folder).free) < needed:
        raise DownloadError(
            f"{model.name} needs {needed / 1e9:.1f} GB in {folder.parent} while it is converted, "
            f"and {free / 1e9:.1f} GB are free. Make room, or set NOVABERG_CACHE to another folder."
        )


def _append(url: str, target: Path, size: int) -> None:
    headers = {"Range": f"bytes={_size(target)}-", "Accept-Encoding": "identity"}
    with httpx.stream("GET", url, headers=headers, follow_redirects=True, timeout=_TIMEOUT) as got:
        got.raise_for_status()
        # A server may ignore the range, and send all of the file.
        with (
            target.open("ab" if got.status_code == httpx.codes.PARTIAL_CONTENT else "wb") as out,
            tqdm(
                desc=target.name,
                total=size,
                initial=out.tell(),
                unit="B",
                unit_scale=True,
                disable=None,
                leave=False,
            ) as bar,
        ):
            for chunk in got.iter_bytes():
                bar.update(out.write(chunk))


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
