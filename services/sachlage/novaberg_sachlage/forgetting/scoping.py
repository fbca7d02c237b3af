"""Gathers every copy of what is meant."""

from collections import Counter
from zoneinfo import ZoneInfo

from novaberg_contracts.conversation import Language
from novaberg_contracts.forgetting import FindEchoes, Forgotten, Meant, Sieve, SiftFacts
from novaberg_german.forgetting.pieces import holding
from novaberg_sachlage.domain.forgetting import copies
from novaberg_sachlage.domain.forgetting.accounts import Scope, lines_of, sample
from novaberg_sachlage.domain.forgetting.candidates import (
    Verdict,
    lines_holding,
    parts_writing,
    together,
)
from novaberg_sachlage.domain.forgetting.copies import Going
from novaberg_sachlage.domain.forgetting.messages import united
from novaberg_sachlage.forgetting.stores import Stores
from novaberg_sachlage.store import properties

_COUNTED_AS = {
    "termin": ("eintraege", "eintragsteile"),
    "ereignis": ("eintraege", "eintragsteile"),
    "notiz": ("notizen", "notizteile"),
    "regel": ("regeln", "regeln"),
}


async def scope_of_verdict(verdict: Verdict, stores: Stores) -> Scope:
    """Of what is sure. Its mentions wait for the answer, if anything is in doubt."""
    if not verdict.sure:
        return Scope(Forgotten())
    meant, mentions = together(verdict.sure), () if verdict.doubtful else verdict.mentions
    parts = united((*meant.parts, *mentions))
    return await scope_of(meant.model_copy(update={"parts": parts}), stores)


async def scope_of(meant: Meant, stores: Stores) -> Scope:
    ctx, going = stores.ctx, await _with_codes(await _with_origins(meant, stores), stores)
    ids = (*meant.facts, *meant.people, *meant.things)
    sieve = Sieve(clues=going.codes, turns=going.turns, ids=ids)
    known, things = await ctx.ask(SiftFacts(sieve=sieve)), await stores.things(sieve)
    removed = [(thing, removal) for thing in things if (removal := copies.removal_of(thing, going))]
    named = copies.named_facts(going, known)
    stated = [(f, copies.stated_in(f, going, known)) for f in known.facts if f not in named]
    drawn = [fact for fact, goes in stated if all(goes)]
    given = copies.names_given(going, known)
    clues = copies.echo_clues(going, (*named, *(f for f in drawn if not f.is_name)), known, removed)
    names = tuple(entity.name for entity in given if entity.name)
    echoes = await stores.echoes(FindEchoes(parts=going.parts, clues=clues, names=names))
    drawn = [fact for fact in drawn if not (fact.is_name and fact.wert in echoes.still_said)]
    nameless = [e for e in given if e.name not in echoes.still_said and e.turn in going.turns]
    if nameless:
        clues = (*clues, *(clue for entity in nameless for clue in copies.name_clues(entity)))
        echoes = await stores.echoes(FindEchoes(parts=going.parts, clues=clues))
    cited = (turn for fact in (*named, *drawn) for turn in fact.cited)
    replies = {*echoes.replies, *cited} - {part.turn for part in going.parts}
    forgotten = Forgotten(
        messages=going.parts,
        replies=tuple(sorted(replies)),
        recalls=tuple(turn for turn in echoes.recalls if turn not in replies),
        facts=tuple(dict.fromkeys((*(fact.id for fact in named), *meant.facts, *meant.people))),
        drawn=tuple(fact.id for fact in drawn),
        nameless=tuple(entity.id for entity in nameless),
        entries=tuple(r for thing, r in removed if thing.art in ("termin", "ereignis")),
        items=tuple(r for thing, r in removed if thing.art in ("notiz", "regel")),
    )
    gone = Counter("stellen" if part.spans else "nachrichten" for part in going.meant.parts)
    gone.update(_COUNTED_AS[thing.art][removal.umfang != "ganz"] for thing, removal in removed)
    gone.update(fakten=len(named) + len(drawn), antworten=len(replies))
    spared = [t for t in things if t.is_active and copies.is_spared(t, going)]
    stays = {
        "rest": gone["stellen"],
        "fakten": sum(any(goes) and not all(goes) for _, goes in stated),
        "auftraege": len(spared),
    }
    stored = await properties.read_all(ctx.db, ctx.pair)
    dropped = copies.properties_among(stored, going, (*named, *drawn))
    lines = tuple(lines_of(thing, removal) for thing, removal in removed)
    return Scope(forgotten, dropped, clues, gone, stays, lines)


async def sample_of(meant: Meant, stores: Stores, zone: str, language: Language) -> str:
    """The words by which the user can tell what she has found."""
    await stores.read(part.turn for part in meant.parts[-3:])
    read = [(m, part) for part in meant.parts if (m := stores.messages.get(part.turn))]
    if read:
        message, part = max(read, key=lambda each: (each[0].tells, each[0].turn))
        hits = holding(message.pieces, meant.clues) & message.within(part.spans or [(0, 1 << 30)])
        said = message.pieces[min(hits)].text if hits else message.words(part)
        return sample(said, language, message.at.astimezone(ZoneInfo(zone)))
    sieve = Sieve(ids=(*meant.facts, *meant.things, *meant.people))
    titles = [thing.lines[0] for thing in await stores.things(sieve)]
    known = await stores.ctx.ask(SiftFacts(sieve=sieve))
    titles += [fact.beleg or f"{fact.subjekt} {fact.wert}" for fact in known.facts]
    names = " ".join(entity.label for entity in known.entities)
    return sample(next(iter(titles), names), language)


async def _with_origins(meant: Meant, stores: Stores) -> Meant:
    """A note or entry that goes whole takes along the words that dictated it."""
    things = await stores.things(Sieve(ids=meant.things)) if meant.things else []
    whole = [t for t in things if not meant.clues or 0 in lines_holding(t, meant.clues)]
    await stores.read(turn - back for thing in whole for turn in thing.turns for back in (0, 1))
    parts = (part for thing in whole for part in parts_writing(thing, stores.messages))
    return meant.model_copy(update={"parts": united((*meant.parts, *parts))})


async def _with_codes(meant: Meant, stores: Stores) -> Going:
    """A password is the same secret in every message that holds it."""
    await stores.read((part.turn for part in meant.parts), with_next=True)
    going = Going(meant, stores.messages)
    sightings = await stores.sightings(going.codes)
    await stores.read(sighting.part.turn for sighting in sightings)
    parts = (
        message.part(holding(message.pieces, going.codes), None)
        if (message := stores.messages.get(sighting.part.turn))
        else sighting.part
        for sighting in sightings
    )
    more = meant.model_copy(update={"parts": tuple(parts)})
    return Going(together([meant, more]), stores.messages)
