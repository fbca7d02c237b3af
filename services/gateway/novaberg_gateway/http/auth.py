"""Who is calling."""

from starlette.requests import HTTPConnection

from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.door import Door
from novaberg_gateway.store.accounts import Identity


def door_of(connection: HTTPConnection) -> Door:
    door: Door = connection.app.state.door
    return door


async def identify(connection: HTTPConnection) -> Identity:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Refused(
            "unauthorized",
            "send a token as `Authorization: Bearer TOKEN`; get one with `novaberg user add NAME`",
        )
    return await door_of(connection).accounts.identify(token.strip())
