from novaberg.history.figures import Figures
from novaberg.history.upkeep import rebuild_all
from tests.history.lives import log_of


async def differences(home):
    results = await rebuild_all(home.door, check=True)
    return {f"{each.service}.{table}" for each in results for table in each.differences}


async def events_of(life):
    return await log_of(life.nova, (await life.talk.address()).pair)


def counted(events):
    """What `measure` says, but for the timings."""
    figures = Figures()
    for envelope in events:
        figures.add(envelope)
    return {name: n for name, n in figures.summary().items() if name not in ("events", "stages")}
