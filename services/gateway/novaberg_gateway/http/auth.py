"""Who is calling, and about which pair. Routes take these as dependencies."""

import time
from typing import Annotated

from fastapi import Depends, Query
from starlette.requests import HTTPConnection

from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.door import Door
from novaberg_gateway.store.accounts import Identity
from novaberg_gateway.store.addresses import Address

COOKIE = "novaberg"


def door_of(connection: HTTPConnection) -> Door:
    door: Door = connection.app.state.door
    return door


async def identify(connection: HTTPConnection) -> Identity:
    """By the Bearer token or, without one, by the web app's cookie."""
    scheme, _, bearer = connection.headers.get("authorization", "").partition(" ")
    token = bearer.strip() if scheme.lower() == "bearer" else connection.cookies.get(COOKIE)
    if not token:
        raise Refused(
            "unauthorized",
            "send a token as `Authorization: Bearer TOKEN`; get one with `novaberg user add NAME`",
        )
    door = door_of(connection)
    with door.mesh.client.naming_the_obstacle():
        return await door.accounts.identify(token)


Caller = Annotated[Identity, Depends(identify)]


async def operator_only(caller: Caller) -> None:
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
