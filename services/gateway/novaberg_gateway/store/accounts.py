"""Users and their tokens. These are credentials, so they are not in the log."""

import hashlib
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal
from uuid import UUID, uuid4

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert

from novaberg_gateway.domain.checks import checked_user
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.store.tables import feed_keys, tokens, users
from novaberg_mesh import Db, Unavailable

LINK_LIFETIME = timedelta(hours=24)
USE_PRECISION = timedelta(minutes=1)
"""A use is noted only this often, which saves most requests a write."""

# A link that was made under a clock which ran ahead must not last for that much longer.
_FRESH = sa.func.now() - LINK_LIFETIME, sa.func.now() + timedelta(minutes=2)
_USABLE = sa.and_(
    tokens.c.revoked.is_(None),
    sa.or_(tokens.c.hash.is_not(None), tokens.c.created.between(*_FRESH)),
)
_BY_HASH = sa.select(
    tokens, (tokens.c.used > sa.func.now() - USE_PRECISION).label("is_noted")
).where(tokens.c.hash == sa.bindparam("hash"))


@dataclass(frozen=True)
class Identity:
    user: str
    operator: bool
    device: str
    """The id of the token."""


@dataclass(frozen=True)
class Account:
    name: str
    created: datetime
    tokens: int
    operator: bool


DeviceKind = Literal["token", "session", "link"]


@dataclass(frozen=True)
class Device:
    id: str
    kind: DeviceKind
    name: str | None
    operator: bool
    created: datetime
    used: datetime | None


class DeadLink(Refused):
    def __init__(self, state: Literal["unknown", "spent", "expired", "revoked"]) -> None:
        message = f"the link is {state}; get a new one with `novaberg user link NAME`"
        super().__init__("unauthorized", message)
        self.state = state


def _kind(token: bytes | None, link: bytes | None) -> DeviceKind:
    return "token" if link is None else "session" if token else "link"


def _new_secret() -> str:
    return f"nb_{secrets.token_urlsafe(32)}"


def _hashed(token: str) -> bytes:
    # A token is 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(token.encode(errors="replace")).digest()


class Accounts:
    def __init__(
        self, db: Db, announce_revoked: Callable[[str], Awaitable[None]] | None = None
    ) -> None:
        self._db, self._announce_revoked = db, announce_revoked
        self._operators: dict[bytes, Identity] = {}

    async def ensure(self, name: str) -> UUID:
        """Create the user if need be, and return the secret that their pair tokens derive from."""
        new = insert(users).values(name=checked_user(name), salt=uuid4(), created=sa.func.now())
        kept = new.on_conflict_do_update(index_elements=["name"], set_={"salt": users.c.salt})
        salt: UUID = (await self._db.execute(kept.returning(users.c.salt))).scalar_one()
        return salt

    async def add_token(self, name: str, *, operator: bool = False) -> str:
        token = _new_secret()
        await self._add(name, operator=operator, hash=_hashed(token))
        return token

    async def add_link(self, name: str, *, operator: bool = False) -> str:
        """A secret that one device can exchange for a token of its own."""
        return (await self.add_device(name, operator=operator))[1]

    async def add_device(self, name: str, *, operator: bool = False) -> tuple[str, str]:
        """The id that the device will have, and its link's secret."""
        secret = _new_secret()
        return await self._add(name, operator=operator, link=_hashed(secret)), secret

    async def _add(self, name: str, **columns: object) -> str:
        await self.ensure(name)
        device = secrets.token_hex(6)
        row = {"id": device, "user": checked_user(name), **columns}
        await self._db.execute(tokens.insert().values(**row, created=sa.func.now()))
        return device

    async def redeem(self, secret: str, device: str) -> str:
        """Spend a link, and return the device's token. Raises `DeadLink`."""
        token, linked = _new_secret(), tokens.c.link == _hashed(secret)
        unspent = tokens.update().where(linked, tokens.c.hash.is_(None), _USABLE)
        if (await self._db.execute(unspent.values(hash=_hashed(token), device=device))).rowcount:
            return token
        row = (await self._db.execute(sa.select(tokens).where(linked))).first()
        if row is None:
            raise DeadLink("unknown")
        raise DeadLink("revoked" if row.revoked else "spent" if row.hash else "expired")

    async def identify(self, token: str) -> Identity:
        row = (await self._db.execute(_BY_HASH, {"hash": _hashed(token)})).first()
        if row is None or row.revoked:
            self._operators.pop(_hashed(token), None)
            cause = "was revoked" if row else "is unknown"
            raise Refused(
                "unauthorized", f"the token {cause}; get one with `novaberg user add NAME`"
            )
        identity = Identity(row.user, row.operator, row.id)
        if row.operator:
            self._operators[row.hash] = identity
        if not row.is_noted:
            # A full disk must not lock anyone out.
            with suppress(Unavailable):
                used = tokens.update().filter_by(id=row.id).values(used=sa.func.now())
                await self._db.execute(used)
        return identity

    def remembered_operator(self, token: str) -> Identity | None:
        """As Postgres last said, so that an operator can be told that it is down."""
        return self._operators.get(_hashed(token))

    async def remember_operators(self) -> None:
        valid = sa.select(tokens).where(tokens.c.operator, tokens.c.hash.is_not(None), _USABLE)
        rows = await self._db.execute(valid)
        self._operators = {row.hash: Identity(row.user, True, row.id) for row in rows}

    async def existing(self, name: str) -> str:
        name = checked_user(name)
        if not (await self._db.execute(sa.select(users).where(users.c.name == name))).first():
            raise Refused("not_found", f"there is no user {name!r}; see `novaberg user list`")
        return name

    async def remove(self, name: str) -> None:
        """Delete the user with all their credentials."""
        await self._db.execute(users.delete().where(users.c.name == name))

    async def revoke(self, name: str, device: str | None = None) -> int:
        """Revoke one or all of the user's tokens and links, and say how many. Their data stays."""
        chosen = tokens.update().where(tokens.c.user == await self.existing(name), _USABLE)
        if device is not None:
            chosen = chosen.where(tokens.c.id == device)
        else:
            await self._db.execute(feed_keys.delete().filter_by(user=checked_user(name)))
        count = await self._revoke(chosen)
        if device is not None and not count:
            raise Refused("not_found", "there is no such device; see `novaberg user devices NAME`")
        return count

    async def end_session(self, token: str) -> None:
        """Revoke the token of a browser that has got another."""
        own = tokens.update().where(tokens.c.hash == _hashed(token), tokens.c.link.is_not(None))
        await self._revoke(own.where(_USABLE))

    async def _revoke(self, chosen: sa.Update) -> int:
        revoking = chosen.values(revoked=sa.func.now()).returning(tokens.c.id, tokens.c.hash)
        rows = (await self._db.execute(revoking)).all()
        for row in rows:
            self._operators.pop(row.hash, None)
            if self._announce_revoked:
                await self._announce_revoked(row.id)
        return len(rows)

    async def devices(self, name: str) -> list[Device]:
        """The user's valid tokens, sessions and links, oldest first."""
        own = sa.select(tokens).where(tokens.c.user == await self.existing(name), _USABLE)
        return [
            Device(
                row.id, _kind(row.hash, row.link), row.device, row.operator, row.created, row.used
            )
            for row in await self._db.execute(own.order_by(tokens.c.created))
        ]

    async def all(self) -> list[Account]:
        active = sa.and_(tokens.c.user == users.c.name, _USABLE)
        operator = sa.func.coalesce(sa.func.bool_or(tokens.c.operator), False)
        query = (
            sa.select(users.c.name, users.c.created, sa.func.count(tokens.c.hash), operator)
            .outerjoin(tokens, active)
            .group_by(users.c.name)
            .order_by(users.c.name)
        )
        return [Account(*row) for row in await self._db.execute(query)]
