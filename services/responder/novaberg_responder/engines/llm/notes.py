"""What this turn needs the model to know. Whatever a user once wrote appears only quoted."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import IntEnum
from functools import cache
from typing import Any
from uuid import UUID

from novaberg_contracts.fakten import Entity, Fact
from novaberg_contracts.gedaechtnis import Memory
from novaberg_contracts.relations import RELATIONS
from novaberg_contracts.responder import Task
from novaberg_german.text.language import is_english
from novaberg_german.times.wording import MONTHS
from novaberg_models.chat import Line, defuse, load_prompt, quote
from novaberg_responder.domain.draft import DraftRequest
from novaberg_responder.domain.german.moments import at_time
from novaberg_responder.domain.phrasebook import capitalised
from novaberg_responder.domain.stance import sure_group
from novaberg_responder.domain.tasks import SAME_TALK

_CAUTIONS = ("hat_allergie", "ernaehrt_sich", "gestorben")
_LONGEST_QUOTATION = 240
_MOST_FACTS = 6
_SOON = timedelta(days=3)
_NEAR = 0.55
"""The cosine from which a memory belongs to the talk. A small model takes up all that it sees."""
_SAID_ELSEWHERE = ("laenge_", "anti_therapeut")
_INVITES_A_QUESTION = ("haltung_einbruch",)


class Keep(IntEnum):
    """When the notes must be cut, the lowest goes first."""

    BACKGROUND = 1
    MEMORY = 2
    KNOWLEDGE = 3
    MANNER = 4
    ALWAYS = 5


@dataclass(frozen=True)
class Note(Line):
    facts: tuple[UUID, ...] = ()
    """Those that it shows."""


@cache
def wording() -> dict[str, Any]:
    return tomllib.loads(load_prompt(__package__, "prompt.toml"))


@dataclass(frozen=True)
class Setting:
    task: Task
    said: Sequence[str] = ()
    """What code says before the model."""
    may_ask: bool = True
    is_slow: bool = False
    """The model runs on a CPU. It is small then, and repeats in talk whatever it is shown."""
    infers: bool = False
    """A model that is trusted to read may work out an answer that code could not find."""


def notes(
    request: DraftRequest, setting: Setting, household: Sequence[Fact], shown_from: int
) -> Iterator[Note]:
    """`shown_from` is the first turn whose words stand in the prompt anyway."""
    briefing, task = request.briefing, setting.task
    if setting.infers:
        yield from _all_that_is_known(request)
        yield from [_note("englisch", Keep.ALWAYS)] * request.is_english
        return
    yield from _household(request, setting, household)
    if task == "talk" and setting.is_slow:
        if (group := sure_group(briefing)) != "neutral":
            yield _note(group, Keep.MANNER)
    else:
        yield from _people(request, shown_from)
        if task != "explain":
            yield from _past_and_plans(request, task, shown_from)
        yield from (_note("erledigt", Keep.ALWAYS, text=_quoted(text)) for text in setting.said)
    if "befinden" in briefing.akte:
        yield _note("stimmung", Keep.ALWAYS, gefuehl=wording()["gefuehle"][briefing.nova.emotion])
    if task == "talk" and not setting.is_slow:
        yield from _manner(request, may_ask=setting.may_ask)
    if briefing.rollenspiel:
        yield _note("rollenspiel", Keep.ALWAYS)
    elif task != "talk":
        yield Note(wording()["aufgabe"][task], Keep.ALWAYS)
    if request.is_english:
        yield _note("englisch", Keep.ALWAYS)
    elif any(is_english(exchange.reply) for exchange in briefing.exchanges):
        yield _note("deutsch", Keep.ALWAYS)


def _note(key: str, keep: Keep, *facts: Fact, **values: object) -> Note:
    text = capitalised(wording()[key].format(**values))
    return Note(text, keep, tuple(fact.id for fact in facts))


def _quoted(text: str) -> str:
    return quote(text if len(text) <= _LONGEST_QUOTATION else f"{text[:_LONGEST_QUOTATION]} …")


def _all_that_is_known(request: DraftRequest) -> Iterator[Note]:
    for fact in (fact for mappe in request.briefing.mappen for fact in mappe.facts):
        yield Note(f"{quote(fact.text.replace('_', ' '))}.", Keep.KNOWLEDGE, (fact.id,))
    memories = (m for m in request.briefing.recalled.memories if m.beobachter == "user")
    yield from (_remembered(memory, request) for memory in memories)
    yield _note("folgern", Keep.ALWAYS)


def _remembered(memory: Memory, request: DraftRequest) -> Note:
    day = memory.gesagt.astimezone(request.now.tzinfo)
    tag = f"{day.day}. {MONTHS[day.month - 1]}"
    return _note("erinnerung", Keep.MEMORY, tag=tag, text=_quoted(memory.inhalt))


def _household(request: DraftRequest, setting: Setting, facts: Sequence[Fact]) -> Iterator[Note]:
    """Who belongs to the user, what anyone must not eat, and who is dead, where it matters."""
    briefing, task = request.briefing, setting.task
    # A small model works every name that it sees into its advice.
    is_all_wanted = task == "advise" and not setting.is_slow
    # "Und zum Nachtisch?" goes on from the message before.
    before = [
        e.text or ""
        for e in briefing.exchanges[-1:]
        if request.at - e.at < SAME_TALK and task != "talk"
    ]
    text = " ".join([*before, briefing.text or ""]).lower()
    is_about = {name: bool(re.search(cue, text)) for name, cue in wording()["anlass"].items()}
    dead = {fact.subjekt.id for fact in facts if fact.beziehung == "gestorben"}
    ties = [f for f in facts if f.objekt and f.beziehung not in _CAUTIONS]
    family = {e.id: e for f in ties for e in (f.subjekt, f.objekt) if e and not e.selbst}
    living = [_who(entity) for entity in family.values() if entity.id not in dead]
    if living and (is_all_wanted or (task != "talk" and any(is_about.values()))):
        yield _note("familie", Keep.ALWAYS, *ties, wer=", ".join(living))
    acute = {objekt.entity.id for objekt in briefing.objekte if objekt.entity}
    for fact in (fact for fact in facts if fact.beziehung in _CAUTIONS):
        if fact.beziehung == "gestorben":
            is_meant = fact.subjekt.id in acute or _is_named(fact.subjekt, text)
            bears = is_meant or is_about["familie"]
        else:
            bears = is_about["essen"] and fact.subjekt.id not in dead
        if bears or is_all_wanted:
            yield _note(fact.beziehung, Keep.ALWAYS, fact, wer=_who(fact.subjekt), was=_value(fact))
    if task == "write":
        names = (f for f in facts if f.beziehung == "heisst")
        yield from (_note("name", Keep.KNOWLEDGE, f, name=_value(f)) for f in names)


def _is_named(entity: Entity, text: str) -> bool:
    names = (entity.name or "").split()
    if link := entity.link:
        names += [link.wort, *wording()["kosenamen"].get(link.beziehung, "").split()]
    return any(re.search(rf"\b{re.escape(name.lower())}s?\b", text) for name in names if name)


def _who(entity: Entity) -> str:
    if entity.selbst == "user":
        return str(wording()["gegenueber"])
    link = entity.link
    if link is None:
        return defuse(entity.anzeige)
    role = link.wort if link.anker.selbst else f"{link.wort} von {link.anker.name or 'jemandem'}"
    return defuse(f"{entity.name} ({role})" if entity.name else role)


def _value(fact: Fact) -> str:
    return defuse(fact.objekt.anzeige if fact.objekt else fact.wert or "")


def _people(request: DraftRequest, shown_from: int) -> Iterator[Note]:
    for mappe in request.briefing.mappen:
        if (person := mappe.entity) is None or person.selbst:
            continue
        facts = [
            fact
            for fact in mappe.facts
            if fact.subjekt.id == person.id and fact.zustand == "gilt" and fact.turn < shown_from
            if fact.beziehung not in (*_CAUTIONS, "typ", "heisst", "kennt")
        ]
        if facts:
            known = (f"{RELATIONS[f.beziehung].label[0]}: {_value(f)}" for f in facts[:_MOST_FACTS])
            yield _note("person", Keep.KNOWLEDGE, *facts, wer=_who(person), was="; ".join(known))


def _past_and_plans(request: DraftRequest, task: Task, shown_from: int) -> Iterator[Note]:
    briefing, now = request.briefing, request.now
    for memory in briefing.recalled.memories:
        is_near = memory.naehe >= _NEAR or memory.grund == "offen"
        is_wanted = is_near or (task != "talk" and memory.grund == "entitaet")
        if is_wanted and memory.beobachter == "user" and memory.turn < shown_from:
            yield _remembered(memory, request)
    if task == "advise" or "gruss" in briefing.akte:
        for entry in briefing.termine.eigene if briefing.termine else ():
            if entry.zeit.upcoming(now) and entry.zeit.start - now < _SOON:
                titel, wann = _quoted(entry.titel), at_time(entry.zeit, now)
                yield _note("termin", Keep.BACKGROUND, titel=titel, wann=wann)
    if task == "advise" and briefing.recalled.user.kern:
        yield _note("profil", Keep.BACKGROUND, text=_quoted(briefing.recalled.user.kern))


def _manner(request: DraftRequest, *, may_ask: bool) -> Iterator[Note]:
    user, nova = request.briefing.user, request.briefing.nova
    if nova.konflikt:
        yield _note("konflikt", Keep.BACKGROUND, gefuehl=wording()["gefuehle"][nova.emotion])
    if not may_ask:
        yield _note("keine_frage", Keep.MANNER)
    hints = zip(user.mikro_bloecke, user.mikro, strict=False) if user else ()
    left_out = (*_SAID_ELSEWHERE, *(() if may_ask else _INVITES_A_QUESTION))
    own = (line for key, line in hints if not key.startswith(left_out))
    yield from (Note(line, Keep.BACKGROUND if n else Keep.MANNER) for n, line in enumerate(own))
