"""The checks of `novaberg doctor`. Each does the real thing, and so fetches what is missing."""

import asyncio
import shutil
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, aclosing
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import sqlalchemy as sa

from novaberg.errors import CommandError, expected_errors
from novaberg.exam import verdict
from novaberg.local.folder import DataFolder
from novaberg.local.ollama import with_model_server
from novaberg.local.programs import EXTENSIONS, provide_nats, provide_postgres
from novaberg.local.versions import version_of
from novaberg.session import Site, find_site, run_mesh, thrown_away
from novaberg_contracts.services import SERVICES
from novaberg_gateway.door import Door
from novaberg_mesh import Mesh, Settings
from novaberg_models.chat import ModelClient, ModelSettings
from novaberg_models.downloads import parser_folder
from novaberg_models.encoder import load_encoder
from novaberg_models.published import encoder_folder, ranker_folder
from novaberg_models.ranker import load_ranker

T = TypeVar("T")
MIN_FREE_BYTES = 500 * 10**6


@dataclass(frozen=True)
class Check:
    name: str
    ok: bool
    detail: str


def examine(data: Path | None, settings: Settings) -> Iterator[Check]:
    private = data is not None or not settings.nats_url
    if private:
        yield _finding("Postgres", lambda: _version(provide_postgres() / "postgres"))
        yield _finding("NATS", lambda: _version(provide_nats()))
        yield _finding("free space", lambda: _free_space(DataFolder(data).path))
    yield _finding("German parser", lambda: _loads(parser_folder(), _load_parser))
    yield _finding("sentence encoder", lambda: _loads(encoder_folder(), load_encoder))
    yield _finding("ranker", lambda: _loads(ranker_folder(), load_ranker))
    yield _finding("servers", lambda: _servers(data, settings, private))
    yield from _model_checks(settings)


def _finding(name: str, check: Callable[[], str]) -> Check:
    try:
        return Check(name, True, check())
    except expected_errors() as error:
        return Check(name, False, str(error))


def _version(program: Path) -> str:
    return f"{version_of(program)}, {program}"


def _free_space(folder: Path) -> str:
    free = shutil.disk_usage(next(p for p in (folder, *folder.parents) if p.exists())).free
    if free < MIN_FREE_BYTES:
        raise CommandError(f"Only {free // 10**6} MB are left for {folder}. Make room.")
    return f"{free / 10**9:.1f} GB for {folder}"


def _load_parser() -> object:
    import spacy

    return spacy.load(parser_folder())


def _loads(folder: Path, load: Callable[[], object]) -> str:
    try:
        load()
    except Exception as error:  # Each library has its own errors for a damaged file.
        raise CommandError(
            f"It does not load ({type(error).__name__}). Delete {folder}, and it is fetched again."
        ) from error
    return str(folder)


def _servers(data: Path | None, settings: Settings, private: bool) -> str:
    unused = private and not DataFolder(data).store.exists()
    with thrown_away() if unused else find_site(data, "doctor", settings, share=False) as site:
        return run_mesh(site, settings, lambda mesh: _mesh_health(mesh, site), services=())


async def _mesh_health(mesh: Mesh, site: Site) -> str:
    offered = await Door(mesh).db.execute(sa.text("SELECT name FROM pg_available_extensions"))
    if missing := set(EXTENSIONS) - set(offered.scalars()):
        raise CommandError(f"Postgres lacks {', '.join(sorted(missing))}. Install it there.")
    if site.ours:
        return "not running; Postgres and NATS start and answer"
    problems = []
    health = await asyncio.gather(*(mesh.client.replicas(name, patience=1) for name in SERVICES))
    for name, replicas in zip(SERVICES, health, strict=True):
        if not replicas:
            problems.append(f"{name} does not answer; start it with `novaberg run {name}`")
        problems += [f"{name}: {problem}" for replica in replicas for problem in replica.problems]
    if problems:
        raise CommandError("; ".join(problems))
    dead = sum(replicas[0].dead_letters for replicas in health)
    return "running, and every service is ready" + (f"; {dead} dead letters" if dead else "")


def _model_checks(settings: Settings) -> Iterator[Check]:
    if not settings.llm:
        yield Check("language model", True, "none is set, so the embedded engine answers")
        return
    with ExitStack() as stack:
        reached: list[ModelSettings] = []

        def answers() -> str:
            model = stack.enter_context(with_model_server(settings)).language_model
            assert model
            asyncio.run(_with_client(model, ModelClient.check))
            reached.append(model)
            return f"{model.model} answers at {model.server}"

        yield _finding("language model", answers)
        for model in reached:
            yield Check("as a reader", True, asyncio.run(_with_client(model, verdict)))


async def _with_client(settings: ModelSettings, use: Callable[[ModelClient], Awaitable[T]]) -> T:
    async with aclosing(ModelClient(settings)) as client:
        return await use(client)
