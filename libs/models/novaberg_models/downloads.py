"""Programs and models that are fetched once, into a cache folder."""

import asyncio
import hashlib
import os
import shutil
import sys
from collections.abc import Callable, Coroutine, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs
from filelock import FileLock

CHANNEL = "conda-forge"
PARSER = "de_core_news_md-3.8.0"
PARSER_PACKAGE = "spacy-model-de_core_news_md ==3.8.0 pyhd8ed1ab_0"
PARSER_SHA256 = "c893399593b3beefb3feef6366c1f82a35cbaa3376f3045f6563d5039f91b1fc"


class DownloadError(Exception):
    """Something could not be fetched. The message names the cause and the way out."""


def cache_folder() -> Path:
    chosen = os.environ.get("NOVABERG_CACHE")
    return (
        Path(chosen).expanduser().absolute() if chosen else platformdirs.user_cache_path("novaberg")
    )


def parser_folder() -> Path:
    """The German parser, as a folder that `spacy.load` takes."""
    prefix = fetch_once(cache_folder() / PARSER, "the German parser", _unpack_parser)
    return prefix / "site-packages" / "de_core_news_md" / PARSER


def fetch_once(target: Path, what: str, fill: Callable[[Path], None]) -> Path:
    """Return `target`, after `fill` has written its content to a new folder if it is missing.

    The folder appears whole or not at all, however many processes ask at once.
    """
    if target.is_dir():
        return target
    staging = target.with_name(f"{target.name}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_name(f"{target.name}.lock")):
            if not target.is_dir():
                print(f"Fetching {what} into {target} (once) ...", file=sys.stderr, flush=True)
                shutil.rmtree(staging, ignore_errors=True)
                staging.mkdir()
                fill(staging)
                staging.rename(target)
    except DownloadError:
        raise
    except Exception as error:  # Download clients share no base class for their errors.
        cause = " ".join(str(error).split()).rstrip(".")
        raise DownloadError(
            f"Could not fetch {what} into {target.parent}: {cause}. "
            "Check the network and the free space, or set NOVABERG_CACHE to another folder, "
            "and try again."
        ) from error
    return target


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def require_hash(name: str, found: str, pinned: str) -> None:
    if found != pinned:
        raise ValueError(f"{name} has the SHA-256 {found}, but this release expects {pinned}")


def install_packages(
    specs: Sequence[str], folder: Path, *, runs_from: Path, hashes: Mapping[str, str] | None = None
) -> None:
    """Install conda-forge packages and their dependencies, to be run from `runs_from`.

    Each download is checked against the channel's index, and that against `hashes`, by name.
    """
    import rattler

    async def install(scratch: Path) -> None:
        records = await rattler.solve(
            [CHANNEL],
            specs,
            gateway=rattler.Gateway(cache_dir=scratch / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        offered = {record.name.normalized: record.sha256 or b"" for record in records}
        for name, pinned in (hashes or {}).items():
            require_hash(name, offered[name].hex(), pinned)
        await rattler.install(
            records, folder, cache_dir=scratch / "packages", alternative_target_prefix=runs_from
        )

    _run_beside(folder, install)


def _unpack_parser(folder: Path) -> None:
    """The model is plain data: its dependencies, a second spaCy and Python, are left out."""
    import rattler
    from rattler.package_streaming import download_to_writer, extract
    from tqdm import tqdm

    async def unpack(scratch: Path) -> None:
        gateway = rattler.Gateway(cache_dir=scratch)
        found = await gateway.query([CHANNEL], ["noarch"], [PARSER_PACKAGE], recursive=False)
        records = [record for source in found for record in source]
        if not records:
            raise LookupError(f"{CHANNEL} does not offer {PARSER_PACKAGE}")
        record, archive = records[0], scratch / records[0].file_name
        with (
            archive.open("wb") as file,
            tqdm.wrapattr(file, "write", total=record.size, disable=None, leave=False) as shown,
        ):
            await download_to_writer(rattler.Client(), record.url, shown)
        require_hash(record.file_name, sha256_of(archive), PARSER_SHA256)
        extract(archive, folder)

    _run_beside(folder, unpack)


def _run_beside(folder: Path, work: Callable[[Path], Coroutine[None, None, None]]) -> None:
    """Run `work` with a scratch folder, on a thread, as the caller's may have an event loop."""
    with TemporaryDirectory(dir=folder.parent) as scratch, ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, work(Path(scratch))).result()
