"""The keys of calendar feeds. One opens one pair's feed, and nothing else."""

import hashlib
import secrets

import sqlalchemy as sa

from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.store.addresses import Address
from novaberg_gateway.store.tables import feed_keys
from novaberg_mesh import Db


async def new_link(db: Db, address: Address, url: str) -> str:
    """Only its hash is kept, so each call makes another key."""
    key = secrets.token_urlsafe(32)
    row = {"hash": _hashed(key), "user": address.user, "character": address.character}
    await db.execute(feed_keys.insert().values(**row, created=sa.func.now()))
    return f"{url.rstrip('/')}/calendar.ics?key={key}"


async def revoke_links(db: Db, address: Address) -> int:
    own = feed_keys.delete().filter_by(user=address.user, character=address.character)
    return (await db.execute(own)).rowcount


async def owner_of(db: Db, key: str) -> tuple[str, str]:
    """The user and the character."""
    row = (await db.execute(feed_keys.select().filter_by(hash=_hashed(key)))).first()
    if row is None:
        message = "the key is unknown or revoked; get a new one with `novaberg calendar link`"
        raise Refused("unauthorized", message)
    return row.user, row.character


def _hashed(key: str) -> bytes:
    return hashlib.sha256(key.encode(errors="replace")).digest()
