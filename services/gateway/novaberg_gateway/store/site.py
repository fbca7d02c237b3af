"""The address at which people reach the gateway."""

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert

from novaberg_gateway.store.tables import site
from novaberg_mesh import Db


async def remember_url(db: Db, url: str) -> None:
    row = insert(site).values(id=1, url=url)
    await db.execute(row.on_conflict_do_update(index_elements=["id"], set_={"url": url}))


async def served_url(db: Db) -> str | None:
    """None if the gateway has never been served."""
    return (await db.execute(sa.select(site.c.url))).scalar()


def sign_in_link(url: str, secret: str) -> str:
    # A browser sends the fragment to nobody, so no proxy logs it and no preview spends it.
    return f"{url.rstrip('/')}/#anmelden={secret}"
