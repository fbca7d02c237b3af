"""Takes back a part of an import: all that rests on its texts alone, and nothing that was told."""

from collections.abc import Sequence

from novaberg_contracts.forgetting import Forgotten, Meant, Part, Sieve, SiftEntries, SiftFacts
from novaberg_contracts.imports import is_imported
from novaberg_mesh import Unavailable
from novaberg_sachlage.domain.forgetting import aftermath
from novaberg_sachlage.domain.forgetting.copies import Going, removal_of
from novaberg_sachlage.domain.turn import Turn
from novaberg_sachlage.sources import Ctx


async def withdraw(ctx: Ctx, turn: Turn, texts: Sequence[int]) -> Turn:
    try:
        return aftermath.ordered(turn, await _scope(ctx, texts), "")
    except Unavailable:
        ctx.loud("an import could not be looked into")
        return turn.without("sachlage")


async def _scope(ctx: Ctx, texts: Sequence[int]) -> Forgotten:
    sieve, going = Sieve(turns=tuple(texts)), set(texts)
    parts = tuple(Part(turn=turn) for turn in texts)
    facts = [f for f in (await ctx.ask(SiftFacts(sieve=sieve))).facts if going.issuperset(f.turns)]
    people = tuple({fact.ends[0]: None for fact in facts if fact.is_name})
    around = (await ctx.ask(SiftFacts(sieve=Sieve(ids=people)))).facts if people else ()
    # Whoever has been spoken of since keeps their name.
    spoken_of = {end for f in around if not all(map(is_imported, f.turns)) for end in f.ends}
    entries = (await ctx.ask(SiftEntries(sieve=sieve))).things
    removals = (removal_of(entry, Going(Meant(parts=parts), {})) for entry in entries)
    return Forgotten(
        messages=parts,
        drawn=tuple(f.id for f in facts if not (f.is_name and f.ends[0] in spoken_of)),
        entries=tuple(filter(None, removals)),
    )
