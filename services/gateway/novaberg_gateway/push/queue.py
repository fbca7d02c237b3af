"""Which reminders are still to be pushed. They come from the transcript, so no turn waits."""

from datetime import timedelta
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert

from novaberg_gateway.push.message import Push, checked_url
from novaberg_gateway.store.tables import push_addresses, pushes
from novaberg_mesh import Db

_COLLECT = sa.text("""
    WITH stale AS (
        DELETE FROM pushes WHERE replied <= now() - CAST(:patience AS interval)
        RETURNING next_try
    ), fresh AS (
        INSERT INTO pushes (pair, turn, "user", replied, attempts, next_try)
        SELECT pair, turn, "user", replied, 0, now()
        FROM turns JOIN pairs USING (pair) JOIN push_addresses USING ("user")
        WHERE outcome -> 'erinnert' IS NOT NULL
          AND replied > now() - CAST(:patience AS interval)
          AND (replied >= since OR since > now())
        ON CONFLICT DO NOTHING
    )
    SELECT count(next_try) FROM stale
""")
# Moving `next_try` is a lease: if this replica dies, any other takes the push when that ends.
_CLAIM = sa.text("""
    WITH claimed AS (
        UPDATE pushes SET attempts = attempts + 1, next_try = now() + CAST(:lease AS interval)
        WHERE (pair, turn) IN (
            SELECT pair, turn FROM pushes WHERE next_try <= now()
            ORDER BY next_try, turn LIMIT :limit FOR UPDATE SKIP LOCKED)
        RETURNING pair, turn, attempts
    )
    SELECT pair, turn, attempts, url, webhook, "user", character, at,
           outcome -> 'erinnert' AS titles, reply AS text, public_only
    FROM claimed JOIN turns USING (pair, turn) JOIN pairs USING (pair)
         JOIN push_addresses USING ("user")
    WHERE NOT withheld ORDER BY replied
""")


async def set_address(
    db: Db, user: str, url: str, *, webhook: bool = False, public_only: bool = False
) -> None:
    """Reminders go there from now on, and so do those that the old address did not take."""
    target = {"url": checked_url(url), "webhook": webhook, "public_only": public_only}
    new = insert(push_addresses).values(user=user, since=sa.func.now(), **target)
    await db.execute(new.on_conflict_do_update(index_elements=["user"], set_=target))


async def address_of(db: Db, user: str) -> sa.Row[*tuple[Any, ...]] | None:
    return (await db.execute(push_addresses.select().filter_by(user=user))).first()


async def remove_address(db: Db, user: str) -> bool:
    return bool((await db.execute(push_addresses.delete().filter_by(user=user))).rowcount)


async def collect(db: Db, patience: timedelta) -> int:
    """Queue the new reminders, drop those older than `patience`, and count the undelivered ones."""
    given_up: int = (await db.execute(_COLLECT, {"patience": patience})).scalar_one()
    return given_up


async def claim(db: Db, lease: timedelta, limit: int) -> list[Push]:
    rows = await db.execute(_CLAIM, {"lease": lease, "limit": limit})
    return [Push(*row) for row in rows]


async def finish(db: Db, push: Push, retry_in: timedelta | None) -> None:
    row = pushes.update().filter_by(pair=push.pair, turn=push.turn)
    await db.execute(row.values(next_try=None if retry_in is None else sa.func.now() + retry_in))
