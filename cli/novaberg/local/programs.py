"""Where the server programs come from: `PATH` first, else the cache."""

import platform
import re
import shutil
import subprocess
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from novaberg.local.account import can_run_from, program_cache, readable_by_all
from novaberg_models.downloads import DownloadError, cache_folder, fetch_once, install_packages

# A data folder is bound to the major version that made it, so there is only ever one.
POSTGRES_MAJOR = 18
POSTGRES_VERSIONS = {"postgresql": f"{POSTGRES_MAJOR}.6", "pgvector": "0.8.1"}
# Build and SHA-256, by platform. On any other, the versions are pinned but the builds are not.
POSTGRES_BUILDS = {
    ("Linux", "x86_64"): {
        "postgresql": (
            "hcb5e64f_3",
            "e764d45ed304b00810b66aed3dda1cabfe81e724455ad91217fcb83fc3f9f5c5",
        ),
        "pgvector": (
            "ha802094_1",
            "011a4ef749559751530bf40fde42d6d1f23a0ac8f32a524c535032ad3f162dd2",
        ),
    }
}
EXTENSIONS = ("vector", "pg_trgm")


def find_postgres() -> Path | None:
    """The folder of the Postgres programs, if they are here already."""
    cached = _postgres_prefix() / "bin"
    return _postgres_on_path() or (cached if cached.is_dir() else None)


def provide_postgres() -> Path:
    if found := find_postgres():
        return found
    prefix = _postgres_prefix()
    with readable_by_all():
        fetch_once(prefix, "Postgres", partial(_install_postgres, prefix))
    return prefix / "bin"


def find_nats() -> Path | None:
    if on_path := shutil.which("nats-server"):
        return Path(on_path).absolute()
    cached = cache_folder() / "nats" / "nats-server"
    return cached if cached.exists() else None


def provide_nats() -> Path:
    if found := find_nats():
        return found
    if not shutil.which("apt-get"):
        raise DownloadError(
            "nats-server is not on PATH, and only apt can fetch it. Install it with your package "
            "manager (on macOS: `brew install nats-server`), and try again."
        )
    return fetch_once(cache_folder() / "nats", "NATS", _unpack_nats) / "nats-server"


def _postgres_prefix() -> Path:
    return program_cache() / "-".join(chain(*POSTGRES_VERSIONS.items()))


def _install_postgres(prefix: Path, folder: Path) -> None:
    builds = POSTGRES_BUILDS.get((platform.system(), platform.machine()), {})
    specs = [
        f"{name} =={version} {builds[name][0]}" if builds else f"{name}=={version}"
        for name, version in POSTGRES_VERSIONS.items()
    ]
    hashes = {name: sha256 for name, (_, sha256) in builds.items()}
    install_packages(specs, folder, runs_from=prefix, hashes=hashes)


def _postgres_on_path() -> Path | None:
    pg_config = shutil.which("pg_config")
    if pg_config is None:
        return None
    answer = subprocess.run(
        [pg_config, "--version", "--bindir", "--sharedir"], capture_output=True, text=True
    )
    if not re.match(rf"PostgreSQL {POSTGRES_MAJOR}\b", answer.stdout):
        return None
    _, programs, shared = map(Path, answer.stdout.splitlines())
    needed = [programs / "postgres", *(shared / f"extension/{e}.control" for e in EXTENSIONS)]
    return programs if all(map(Path.exists, needed)) and can_run_from(programs) else None


def _unpack_nats(folder: Path) -> None:
    """Take the program out of the distribution's package, which needs no root."""
    with TemporaryDirectory() as name:
        scratch = Path(name)
        # Our own package lists, as the machine's may be missing or stale.
        (scratch / "lists" / "partial").mkdir(parents=True)
        apt = ["apt-get", "-o", f"Dir::State::Lists={scratch}/lists", "-o", f"Dir::Cache={scratch}"]
        run = partial(subprocess.run, cwd=scratch, capture_output=True, text=True)
        # One broken source must not stop the download, but it may explain why that failed.
        update = run([*apt, "update", "--error-on=any"])
        download = run([*apt, "download", "nats-server"])
        if download.returncode:
            raise OSError(f"apt says: {_first_error(update.stderr + download.stderr)}")
        run(["dpkg-deb", "--extract", next(scratch.glob("*.deb")).name, "package"], check=True)
        shutil.copy(next(scratch.glob("package/**/*bin/nats-server")), folder)


def _first_error(output: str) -> str:
    return next((line[3:] for line in output.splitlines() if line.startswith("E: ")), output)
