"""A small service that uses every part of the mesh."""

import asyncio
from pathlib import Path

import sqlalchemy as sa

from novaberg_contracts import EVENT_TYPES, Event, Query, Value
from novaberg_mesh import Port, Service, Store


class Asked(Event, type="test.asked"):
    amount: int
    how: str = "plain"


class Added(Event, type="test.added"):
    amount: int
    total: int = 0


class Refused(Event, type="test.refused"):
    pass


class Left(Event, type="test.left"):
    poison: bool = False


class Right(Event, type="test.right"):
    pass


class Met(Event, type="test.met"):
    missing: tuple[str, ...]


class Total(Value):
    total: int = 0


class ReadTotal(Query[Total], type="test.total"):
    pass


# The catalogue of the product must not list these; the `registered` fixture lends them to it.
TEST_EVENTS = {
    name: EVENT_TYPES.pop(name) for name in list(EVENT_TYPES) if name.startswith("test.")
}

amounts = sa.Table(
    "amounts", sa.MetaData(), sa.Column("pair", sa.Text), sa.Column("amount", sa.Integer)
)
store = Store(amounts.metadata, Path(__file__).parent / "migrations")
gates = {}


@store.on(Added)
async def add_row(event, envelope, db):
    await db.execute(amounts.insert().values(pair=envelope.pair, amount=event.amount))


def evolve(state, envelope):
    if isinstance(envelope.data, Added):
        return Total(total=state.total + envelope.data.amount)
    return state


async def stored(db, pair):
    rows = await db.execute(sa.select(amounts.c.amount).where(amounts.c.pair == pair))
    return sorted(rows.scalars())


async def double_with_model(model, request):
    return await model.ask([], Total, temperature=0, max_tokens=20)


DOUBLE = Port("double", Total, lambda request: Total(total=2 * request.total), double_with_model)
service = Service("tally", state=Total, evolve=evolve, store=store)


@service.on(Asked)
async def add(asked, ctx):
    amount = asked.amount
    match asked.how:
        case "poison":
            raise ValueError(f"secret {amount}")
        case "paused" if gate := gates.pop(ctx.pair, None):
            await gate.wait()
            await gate.wait()
        case "read":
            before = await ctx.ask(ReadTotal())
            amount = before.total + (await ctx.read(DOUBLE, Total(total=amount))).answer.total
        case "verified":

            async def only_small_amounts():
                return max(await stored(ctx.db, ctx.pair)) < 10

            kept = [await ctx.write([Added(amount=n)], only_small_amounts) for n in (1, amount, 2)]
            return [] if all(kept) else [Refused()]
        case "expect":
            ctx.expect(meet)
    return [Added(amount=amount, total=ctx.state.total + amount)]


@service.join(Left, Right, within=1.5)
async def meet(joined, ctx):
    if joined.get(Left) == Left(poison=True):
        raise ValueError("poison")
    return [Met(missing=joined.missing)]


@service.late(Right)
async def count_anyway(_, ctx):
    return [Added(amount=100)]


@service.answer(ReadTotal)
async def total(_, view):
    return await view.state()


def pause(pair):
    """Hold the pair's next `paused` input between two waits on the barrier returned."""
    return gates.setdefault(pair, asyncio.Barrier(2))
