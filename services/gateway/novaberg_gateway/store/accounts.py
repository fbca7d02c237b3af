"""Users and their tokens. These are credentials, so they are not in the log."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID, uuid4

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert

from novaberg_gateway.domain.checks import checked_user
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.store.tables import tokens, users
from novaberg_mesh import Db


@dataclass(frozen=True)
class Identity:
    user: str
    operator: bool


@dataclass(frozen=True)
class Account:
    name: str
    created: datetime
    tokens: int
    operator: bool


def _hashed(token: str) -> bytes:
    # A token is 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(token.encode(errors="replace")).digest()


class Accounts:
    def __init__(self, db: Db) -> None:
        self._db = db

    async def ensure(self, name: str) -> UUID:
        """Create the user if need be, and return the secret that their pair tokens derive from."""
        new = insert(users).values(name=checked_user(name), salt=uuid4(), created=sa.func.now())
        kept = new.on_conflict_do_update(index_elements=["name"], set_={"salt": users.c.salt})
        salt: UUID = (await self._db.execute(kept.returning(users.c.salt))).scalar_one()
        return salt

    async def add_token(self, name: str, *, operator: bool = False) -> str:
        await self.ensure(name)
        token = f"nb_{secrets.token_urlsafe(32)}"
        row = {"hash": _hashed(token), "user": checked_user(name), "operator": operator}
        await self._db.execute(tokens.insert().values(**row, created=sa.func.now()))
        return token

    async def identify(self, token: str) -> Identity:
        query = sa.select(tokens).where(tokens.c.hash == _hashed(token))
        row = (await self._db.execute(query)).first()
        if row is None or row.revoked:
            cause = "was revoked" if row else "is unknown"
            raise Refused(
                "unauthorized", f"the token {cause}; get one with `novaberg user add NAME`"
            )
        return Identity(row.user, row.operator)

    async def existing(self, name: str) -> str:
        name = checked_user(name)
        if not (await self._db.execute(sa.select(users).where(users.c.name == name))).first():
            raise Refused("not_found", f"there is no user {name!r}; see `novaberg user list`")
        return name

    async def remove(self, name: str) -> None:
        """Delete the user with all their credentials."""
        await self._db.execute(users.delete().where(users.c.name == name))

    async def revoke(self, name: str) -> int:
        """Revoke all of the user's tokens, and say how many those were. Their data stays."""
        name = await self.existing(name)
        active = tokens.update().where(tokens.c.user == name, tokens.c.revoked.is_(None))
        return (await self._db.execute(active.values(revoked=sa.func.now()))).rowcount

    async def all(self) -> list[Account]:
        active = sa.and_(tokens.c.user == users.c.name, tokens.c.revoked.is_(None))
        operator = sa.func.coalesce(sa.func.bool_or(tokens.c.operator), False)
        query = (
            sa.select(users.c.name, users.c.created, sa.func.count(tokens.c.hash), operator)
            .outerjoin(tokens, active)
            .group_by(users.c.name)
            .order_by(users.c.name)
        )
        return [Account(*row) for row in await self._db.execute(query)]
