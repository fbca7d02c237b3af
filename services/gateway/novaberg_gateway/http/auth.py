"""Who is calling, and about which pair. Routes take these as dependencies."""

import time
from typing import Annotated

from fastapi import Depends, Query
from starlette.requests import HTTPConnection

from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.door import Door
from novaberg_gateway.store.accounts import Identity
from novaberg_gateway.store.addresses import Address
from novaberg_mesh import Unavailable
from novaberg_mesh.patience import answered_within

COOKIE = "novaberg"
PATIENCE_SECONDS = 15.0
OPERATORS_PATIENCE_SECONDS = 1.0


def door_of(connection: HTTPConnection) -> Door:
    door: Door = connection.app.state.door
    return door


async def identify(connection: HTTPConnection) -> Identity:
    """A browser's tabs share one cookie, so each says with `as` whom it takes itself for."""
    door = door_of(connection)
    with door.mesh.client.naming_the_obstacle():
        return _as_expected(connection, await door.accounts.identify(_token(connection)))


def _as_expected(connection: HTTPConnection, caller: Identity) -> Identity:
    if connection.query_params.get("as", caller.user) != caller.user:
        raise Refused("unauthorized", "the token is not of the user that `as` names")
    return caller


def _token(connection: HTTPConnection) -> str:
    """The Bearer token or, without one, the web app's cookie."""
    scheme, _, bearer = connection.headers.get("authorization", "").partition(" ")
    token = bearer.strip() if scheme.lower() == "bearer" else connection.cookies.get(COOKIE)
    if not token:
        raise Refused(
            "unauthorized",
            "send a token as `Authorization: Bearer TOKEN`; get one with `novaberg user add NAME`",
        )
    return token


async def _caller(connection: HTTPConnection) -> Identity:
    return await answered_within(PATIENCE_SECONDS, "Postgres", identify(connection))


async def identify_despite_outage(connection: HTTPConnection) -> Identity:
    operator = door_of(connection).accounts.remembered_operator(_token(connection))
    if operator is None:
        return await _caller(connection)
    try:
        return await answered_within(OPERATORS_PATIENCE_SECONDS, "Postgres", identify(connection))
    except Unavailable:
        return _as_expected(connection, operator)


Caller = Annotated[Identity, Depends(_caller)]
CallerDespiteOutage = Annotated[Identity, Depends(identify_despite_outage)]
"""Only for routes that show nothing of any user's life."""


async def operator_only(caller: CallerDespiteOutage) -> None:
    if not caller.operator:
        raise Refused(
            "forbidden", "only operators may do this; use `novaberg user add NAME --operator`"
        )


async def count_message(connection: HTTPConnection, caller: Caller) -> None:
    """Counts towards the caller's messages a minute."""
    connection.app.state.rate.count(caller.user, time.monotonic())


async def _door(connection: HTTPConnection) -> Door:
    # FastAPI would run the plain function in a thread.
    return door_of(connection)


TheDoor = Annotated[Door, Depends(_door)]


async def _address(
    door: TheDoor,
    caller: Caller,
    character: Annotated[str, Query(description="Whom the caller talks to.")] = "nova",
) -> Address:
    return await door.address(caller.user, character)


OwnAddress = Annotated[Address, Depends(_address)]
