import os
from collections.abc import Sequence
from typing import Annotated

import typer

from novaberg import options
from novaberg.errors import CommandError
from novaberg.terminal import say


def migrate(
    data: options.Data = None,
    roles: Annotated[
        bool,
        typer.Option(
            "--roles",
            help="Also give each service a role, with the password in NOVABERG_PASSWORD_<SERVICE>.",
        ),
    ] = False,
) -> None:
    """Create or update the log and every service's tables."""
    from functools import partial

    from novaberg.session import find_site, load_services, run_mesh
    from novaberg.settings import read_settings
    from novaberg_contracts.services import SERVICES
    from novaberg_mesh.hosting.roles import migrate_all

    settings, passwords = read_settings(), _passwords(SERVICES) if roles else {}
    work = partial(migrate_all, services=load_services(SERVICES), passwords=passwords)
    with find_site(data, "migrate", settings, share=False) as site:
        run_mesh(site, settings, work, services=())
    say(f"The tables{' and roles' if roles else ''} of {len(SERVICES)} services are up to date.")


def _passwords(services: Sequence[str]) -> dict[str, str]:
    variables = {name: f"NOVABERG_PASSWORD_{name.upper()}" for name in services}
    if missing := [variable for variable in variables.values() if not os.environ.get(variable)]:
        raise CommandError(f"--roles needs a password for each service. Set {', '.join(missing)}.")
    return {name: os.environ[variable] for name, variable in variables.items()}
