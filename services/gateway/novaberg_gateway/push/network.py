"""Keeps a user who is no operator from sending requests into the operator's own network."""

import asyncio
import socket
from ipaddress import IPv6Address, ip_address

import httpx


class NotPublic(Exception):
    pass


def is_public(address: str) -> bool:
    parsed = ip_address(address)
    if isinstance(parsed, IPv6Address):
        parsed = parsed.ipv4_mapped or parsed.sixtofour or parsed
    return parsed.is_global and not (parsed.is_multicast or parsed.is_reserved)


async def public_address(url: httpx.URL) -> str:
    """Raises `NotPublic`, or `OSError` if the host is unknown."""
    loop = asyncio.get_running_loop()
    found = await loop.getaddrinfo(url.raw_host, None, type=socket.SOCK_STREAM)
    addresses = [str(entry[4][0]) for entry in found]
    if not all(map(is_public, addresses)):
        raise NotPublic
    return addresses[0]


async def pin(request: httpx.Request) -> None:
    """Send it to the address that was checked, as a second lookup could give another."""
    request.extensions = {**request.extensions, "sni_hostname": request.url.raw_host.decode()}
    request.url = request.url.copy_with(host=await public_address(request.url))
