"""The private model server of `--llm local`."""

import hashlib
import os
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import psutil

from novaberg.errors import CommandError
from novaberg.local.process import HOST, free_port, tethered
from novaberg.terminal import notice
from novaberg_mesh import Settings
from novaberg_models.downloads import cache_folder, fetch_once, install_packages
from novaberg_models.local.catalogue import SMOLLM3
from novaberg_models.local.fetching import provide_gguf
from novaberg_models.local.templates import template_for

VERSION = "0.24.0"
# On any other platform, the version is pinned but the build is not.
BUILDS = {
    ("Linux", "x86_64"): (
        "cpu_hacd46da_0",
        "e392b5db5354c3e8870faf8585141b164b55049af3cbd5cc3bbfe4c30bac35a9",
    )
}
TIMEOUT = 240.0
"""A CPU needs about 90 s for the longest answer."""
BESIDE_THE_WEIGHTS = 1_500_000_000
"""The server's buffers, and the rest of Novaberg."""
_LOAD_SECONDS = 600
_BATCH_TOKENS = 128
# A penalty on repeats works against the names that the user has just written.
_SAMPLING = {"repeat_penalty": 1.0, "min_p": 0.15}


@contextmanager
def with_model_server(settings: Settings) -> Iterator[Settings]:
    """With `--llm local`, run the server, and yield the settings that reach it."""
    if settings.llm != "local":
        yield settings
        return
    given = Path(settings.model).expanduser().absolute() if settings.model else None
    require_memory(given.stat().st_size if given else SMOLLM3.converted_size)
    program, gguf = provide_ollama(), given or provide_gguf(SMOLLM3)
    name = "local" if given else SMOLLM3.name
    with (
        TemporaryDirectory(prefix="novaberg-model-") as home,
        _running(program, Path(home)) as server,
    ):
        notice(f"Loading {given.name if given else name} ...")
        _load(server, Path(home), gguf, name, settings.context_tokens)
        timeout = {} if "model_timeout" in settings.model_fields_set else {"model_timeout": TIMEOUT}
        reached = {"local_llm": str(server.base_url), "model": name, "llm_api_key": None}
        yield settings.model_copy(update=reached | timeout)


def require_memory(weights: int) -> None:
    needed, available = weights + BESIDE_THE_WEIGHTS, psutil.virtual_memory().available
    if available < needed:
        raise CommandError(
            f"With this model Novaberg needs {needed / 1e9:.1f} GB of memory, and "
            f"{available / 1e9:.1f} GB are available. Close other programs, name a smaller GGUF "
            "file with --model, or leave out --llm."
        )


def provide_ollama() -> Path:
    prefix = cache_folder() / f"ollama-{VERSION}"
    build, sha256 = BUILDS.get((platform.system(), platform.machine()), ("cpu*", None))
    specs, hashes = [f"ollama =={VERSION} {build}"], {"ollama": sha256} if sha256 else {}
    install = partial(install_packages, specs, runs_from=prefix, hashes=hashes)
    return fetch_once(prefix, "the model server", install) / "bin" / "ollama"


@contextmanager
def _running(program: Path, home: Path) -> Iterator[httpx.Client]:
    address = f"{HOST}:{free_port()}"
    variables = {
        "HOME": home,
        "TMPDIR": home,
        "OLLAMA_MODELS": home,
        "OLLAMA_HOST": address,
        "OLLAMA_NO_CLOUD": 1,
        "OLLAMA_KEEP_ALIVE": -1,
        "OLLAMA_NUM_PARALLEL": 1,
    }
    command = ["env", *(f"{name}={value}" for name, value in variables.items()), str(program)]
    with (
        httpx.Client(base_url=f"http://{address}", timeout=_LOAD_SECONDS, trust_env=False) as http,
        tethered(
            "The model server",
            [*command, "serve"],
            log=home / "ollama.log",
            is_ready=partial(_answers, http),
            keep_open=[],
        ),
    ):
        yield http


def _answers(server: httpx.Client) -> bool:
    try:
        return server.get("/api/version").is_success
    except httpx.TransportError:
        return False


def _load(server: httpx.Client, home: Path, gguf: Path, name: str, context_tokens: int) -> None:
    def post(path: str, **body: Any) -> None:
        try:
            response = server.post(path, json={"model": name, "stream": False, **body})
        except httpx.TransportError as error:
            raise CommandError(f"The model server failed on {gguf}: {error!r}.") from None
        if not response.is_success:
            raise CommandError(f"The model server cannot load {gguf}: {response.text.strip()}")

    if (template := template_for(gguf)) is None:
        raise CommandError(
            f"{gguf} has no chat template that Novaberg knows. Use an instruction-tuned model, "
            "or run it on a server of your own and give --llm its URL."
        )
    # Ollama takes a blob's name on trust, so a link saves copying and hashing gigabytes.
    digest = hashlib.sha256(bytes(gguf)).hexdigest()
    (home / "blobs").mkdir(exist_ok=True)
    (home / "blobs" / f"sha256-{digest}").symlink_to(gguf)
    parameters = {"num_ctx": context_tokens, "num_batch": _BATCH_TOKENS, "num_thread": _threads()}
    files = {"model.gguf": f"sha256:{digest}"}
    post("/api/create", files=files, template=template, parameters=parameters | _SAMPLING)
    post("/api/generate")


def _threads() -> int:
    """More threads than usable cores slow it down many times over."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, max(psutil.cpu_count(logical=False) or 1, 2))
