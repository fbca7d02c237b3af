"""Finds what a request means: a fact, a person, a topic, a time, or what was just said."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from uuid import UUID

from novaberg_contracts.forgetting import (
    Clue,
    KeptEntity,
    KeptFact,
    KeptFacts,
    LocatePassages,
    Meant,
    Part,
    Sieve,
    SiftFacts,
)
from novaberg_contracts.gateway import Edit
from novaberg_contracts.gedaechtnis import Search
from novaberg_german.forgetting.clues import clue_of, holds, telling_words
from novaberg_german.forgetting.nearness import near
from novaberg_german.forgetting.pieces import holding, nearest, refers_to
from novaberg_german.forgetting.requests import Period, Request, Topic
from novaberg_german.text.stems import stem
from novaberg_sachlage.domain.forgetting import candidates
from novaberg_sachlage.domain.forgetting.accounts import MOST_LISTED, WORDING
from novaberg_sachlage.domain.forgetting.asking import Asked
from novaberg_sachlage.domain.forgetting.candidates import Haul, Verdict, matters_in, together
from novaberg_sachlage.domain.turn import Turn
from novaberg_sachlage.forgetting.stores import Stores

_FITS, _FITS_IN_ITS_TIME, _REPEATS = 0.36, 0.15, 0.8
"""For a description: the share of its words plus the cosine, from which she asks "this one?"."""
_MOST_SUSPECTS = 12
_JUST_NOW = timedelta(hours=2)


async def meant_by(asked: Asked, turn: Turn, stores: Stores) -> Verdict:
    request = asked.request
    stated = tuple(tripel for tripel in asked.tripel if tripel.beziehung != "*")
    known = await stores.ctx.ask(SiftFacts(sieve=Sieve(), tripel=stated)) if stated else KeptFacts()
    facts = [fact for fact in known.facts if fact.is_named]
    # "Alles über Bosch" means more than the one fact that she has just heard of Bosch.
    is_wider = request.means_all and any(
        holds(f.wert, t.clue) for f in facts for t in request.topics
    )
    if facts and not is_wider:
        verdict = await _of_facts(facts, known, stores)
        is_clear = len({fact.ends[:1] for fact in facts}) == 1
        verdict = verdict if is_clear else verdict.in_doubt()
    elif request.topics:
        verdict = Verdict()
        for topic in request.topics:
            verdict += await _of_topic(topic, request, turn, stores)
    elif request.period:
        verdict = await _of_period(request.period, stores)
    elif asked.lead_in and request.back is None:
        verdict = await _of_lead_in(asked, turn, stores)
    else:
        verdict = await just_said(turn, stores, request.back or 1)
    return verdict if request.is_sure else verdict.in_doubt()


async def meant_by_edit(edit: Edit, stores: Stores) -> Verdict:
    """The page has asked already, and only about what it showed."""
    messages = Meant(parts=tuple(Part(turn=turn) for turn in edit.vergessen))
    sure = [messages] if edit.vergessen else []
    if edit.vergessene_passagen:
        parts = await _located(edit.vergessene_passagen, stores)
        sure.append(Meant(parts=tuple(parts), spares_orders=True))
    verdict = Verdict(sure)
    if ids := (*edit.vergessene_fakten, *edit.vergessene_entitaeten):
        known = await stores.ctx.ask(SiftFacts(sieve=Sieve(ids=ids)))
        if facts := [fact for fact in known.facts if fact.id in ids]:
            verdict += await _of_facts(facts, known, stores)
        for entity in (e for e in known.entities if e.id in ids and not e.is_self):
            verdict += Verdict([await _of_entity(entity, stores)])
    return replace(verdict, doubtful=(), spared=len(verdict.doubtful))


async def just_said(turn: Turn, stores: Stores, back: int = 1) -> Verdict:
    """The last message or, if that only asked, what she answered with."""
    spoken = [each for each in turn.agenda.eingang.exchanges if each.text]
    await stores.read(each.turn for each in spoken[-back - 1 :])
    earlier = [(e, stores.messages[e.turn]) for e in reversed(spoken) if e.turn in stores.messages]
    if len(earlier) < back:
        return Verdict()
    message = earlier[back - 1][1]
    is_clear = earlier[0][1].turn == turn.lage.letzte_nachricht
    if back == 1 and is_clear and turn.lage.gezeigt and (message.only_orders or not message.tells):
        shown = await _of_shown(turn.lage.gezeigt, stores)
        return Verdict(doubtful=shown, mentions=[Part(turn=message.turn)])
    if back == 1 and message.is_empty and len(earlier) > 1 and message.follows(earlier[1][1]):
        exchange, message = earlier[1]
        is_clear = is_clear and "?" in exchange.reply
    verdict = Verdict([Meant(parts=(Part(turn=message.turn),))])
    return verdict if is_clear else verdict.in_doubt()


async def _of_shown(ids: tuple[UUID, ...], stores: Stores) -> list[Meant]:
    known = await stores.ctx.ask(SiftFacts(sieve=Sieve(ids=ids)))
    shown = [Meant(parts=(part,)) for part in await _located(ids, stores)]
    for fact in (fact for fact in known.facts if fact.id in ids):
        shown += (await _of_facts([fact], known, stores)).sure
    things = await stores.things(Sieve(ids=ids))
    return [*shown, *(Meant(things=(thing.id,)) for thing in things if thing.id in ids)]


async def _located(ids: tuple[UUID, ...], stores: Stores) -> list[Part]:
    parts = (await stores.ctx.ask(LocatePassages(ids=ids))).parts
    await stores.read(part.turn for part in parts)
    return [
        message.just(part.spans)
        if part.spans and (message := stores.messages.get(part.turn))
        else part
        for part in parts
    ]


async def _of_facts(facts: Sequence[KeptFact], known: KeptFacts, stores: Stores) -> Verdict:
    """Their words go with them. Others that name the same value may mean something else."""
    await stores.read(turn for fact in facts for turn in fact.turns)
    sure = []
    for fact in facts:
        values = candidates.value_clues(fact, known)
        parts = tuple(candidates.parts_stating(fact, values, stores.messages))
        sure.append(Meant(parts=parts, facts=(fact.id,), only_facts=True))
    clues = [clue for fact in facts for clue in candidates.fact_clues(fact, known)]
    matters, mentions = matters_in(await stores.haul(clues), None)
    turns, ids = {part.turn for each in sure for part in each.parts}, {fact.id for fact in facts}
    others = [
        matter
        for matter in matters
        if ids.isdisjoint(matter.facts) and turns.isdisjoint(part.turn for part in matter.parts)
    ]
    return Verdict(sure, others, mentions)


async def _of_entity(entity: KeptEntity, stores: Stores) -> Meant:
    known = await stores.ctx.ask(SiftFacts(sieve=Sieve(ids=(entity.id,))))
    facts = [fact for fact in known.facts if entity.id in fact.ends]
    await stores.read({entity.turn, *(turn for fact in facts for turn in fact.turns)})
    haul = await stores.haul(candidates.clues_of_entity(entity))
    return candidates.of_entity(entity, haul, facts)


async def _of_topic(topic: Topic, request: Request, turn: Turn, stores: Stores) -> Verdict:
    known = await stores.ctx.ask(SiftFacts(sieve=Sieve(clues=(topic.clue,))))
    people = candidates.people_named(topic.clue, known.entities)
    is_narrowed = bool(request.means_one_matter or request.period or request.back)
    if people and not is_narrowed:
        return Verdict(doubtful=[await _of_entity(person, stores) for person in people])
    clues = [clue for person in people for clue in candidates.clues_of_entity(person)]
    haul = await stores.haul([candidates.as_name(topic.clue), *clues] if people else [topic.clue])
    is_person = bool(people) or candidates.is_someone(topic.clue, stores.messages.values())
    if is_person and not people:
        haul = await stores.haul([candidates.as_name(topic.clue)])
    is_whole_person = is_person and not is_narrowed
    if is_person and is_narrowed:
        # What is known of them in general is not that matter.
        haul = replace(haul, facts=(), things=())
    matters, mentions = await asyncio.to_thread(matters_in, haul, None if is_whole_person else near)
    if is_whole_person:
        everything = together([*matters, Meant(parts=tuple(mentions))])
        return Verdict(doubtful=[everything] if everything.parts else [])
    if not matters:
        period, least = request.period, _FITS
        if request.back:
            # It was said just now, so she offers whatever comes nearest.
            period, least = (turn.at - _JUST_NOW, turn.at), _FITS - _FITS_IN_ITS_TIME
        described = await _described(topic, period, turn, stores, least)
        asked_about = [Meant(parts=tuple(mentions))] if mentions and not described else []
        return Verdict(asked_about, described, mentions)
    meant = _in_its_time(matters, request, haul)
    is_guessed = not meant or (is_person and len(meant) > MOST_LISTED and not request.period)
    meant = (meant or matters)[-1:] if is_guessed else meant
    spared = len(matters) - len(meant)
    sequels = await asyncio.to_thread(_sequels, meant, stores) if len(meant) == 1 else []
    verdict = Verdict(meant, sequels, () if spared else mentions, spared)
    is_one = len(meant) == 1 and not candidates.takes_more(meant[0], haul.things)
    return verdict if is_one and not is_guessed else verdict.in_doubt()


def _in_its_time(matters: Sequence[Meant], request: Request, haul: Haul) -> Sequence[Meant]:
    if request.period is None:
        return matters[-1:] if request.back and not request.means_all else matters
    start, end = request.period
    turns = {sighting.part.turn for sighting in haul.sightings if start <= sighting.at < end}
    inside = [meant for meant in matters if any(part.turn in turns for part in meant.parts)]
    # The time may be that of the event, and the only matter with these words is still meant.
    return inside or (matters if len(matters) == 1 else [])


def _sequels(meant: Sequence[Meant], stores: Stores) -> list[Meant]:
    """The next sentence or message may go on about it without naming it."""
    parts = together(meant).parts
    turns, sequels = {part.turn for part in parts}, []
    for part in parts:
        earlier, later = map(stores.messages.get, (part.turn, part.turn + 1))
        if earlier and (rest := earlier.perhaps_more(part, near)):
            sequels.append(Meant(parts=(rest,)))
        if earlier and later and later.turn not in turns:
            more = later.goes_on_with(earlier, part)
            sequels += [Meant(parts=(more,))] if more else []
    return sequels


async def _described(
    topic: Topic, period: Period | None, turn: Turn, stores: Stores, least: float = _FITS
) -> list[Meant]:
    """No message has all the words, so the search and each word alone name suspects."""
    found = await stores.ctx.ask(
        Search(text=WORDING[turn.language]["suche"].format(was=topic.text), zone=turn.zone)
    )
    by_word = [Clue(words=(word,)) for word in topic.clue.words]
    sighted = [s.part.turn for s in (await stores.sightings(by_word))[-_MOST_SUSPECTS:]]
    in_time = [s.part.turn for s in (await stores.sightings((), period))[-2 * _MOST_SUSPECTS :]]
    turns = {*(passage.turn for passage in found.passages), *sighted, *in_time}
    await stores.read(turns)
    chances = {passage.turn: passage.naehe for passage in reversed(found.passages)}

    def best() -> list[Meant]:
        fits = []
        for message in (m for m in map(stores.messages.get, sorted(turns)) if m and m.tells):
            place, fit = nearest(message.pieces, topic.text, topic.clue, near)
            fit += chances.get(message.turn, 0) / 2
            fit += _FITS - _FITS_IN_ITS_TIME if message.turn in in_time else 0
            fits.append((fit, message.turn, place))
        fit, number, place = max(fits, default=(0, 0, 0))
        if fit < least:
            return []
        # "Die Sache mit Udo und dem Geld" may be spread over its sentences.
        message = stores.messages[number]
        holders = (holding(message.pieces, [clue]) for clue in by_word)
        places = {place}.union(*(each for each in holders if len(each) == 1))
        return [Meant(parts=(message.part(places, near),))]

    meant = await asyncio.to_thread(best)
    await stores.read((part.turn for each in meant for part in each.parts), with_next=True)
    return [*meant, *await asyncio.to_thread(_sequels, meant, stores)]


async def _of_period(period: Period, stores: Stores) -> Verdict:
    parts = [sighting.part for sighting in await stores.sightings((), period)]
    await stores.read(part.turn for part in parts)
    idle = [p for p in parts if (message := stores.messages.get(p.turn)) and not message.tells]
    meant = [Meant(parts=(part,)) for part in parts if part not in idle]
    if not meant:
        return Verdict(doubtful=[Meant(parts=tuple(idle))] if idle else [])
    verdict = Verdict(meant)
    return verdict if len(meant) == 1 else Verdict(doubtful=meant, mentions=idle)


async def _of_lead_in(asked: Asked, turn: Turn, stores: Stores) -> Verdict:
    """ "Vergiss das" means the words before it, and these may recall something told earlier."""
    said = " ".join(piece.text for piece in asked.lead_in)
    again = await _described(Topic(said, clue_of(said)), None, turn, stores, least=_REPEATS)
    if again or not any(refers_to(piece, "") for piece in asked.lead_in):
        return Verdict(doubtful=again)
    return (await just_said(turn, stores)).in_doubt()


async def is_an_order(asked: Asked, stores: Stores) -> bool:
    """Whether it names a rule or a reminder that is there to be deleted."""
    if not (asked.may_be_rule or asked.may_be_reminder):
        return False
    art = "regel" if asked.may_be_rule else "termin"
    clues = [Clue(words=(stem(w),)) for t in asked.request.topics for w in telling_words(t.text)]
    things = await stores.things(Sieve(clues=tuple(clues)))
    titles = [thing.lines[0] for thing in things if thing.art == art and thing.is_active]
    named = (
        Clue(words=tuple(word for word in topic.clue.words if not word.endswith("erinnerung")))
        for topic in asked.request.topics
    )
    return any(holds(title, clue) for clue in named for title in titles)
