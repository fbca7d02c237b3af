"""The briefing as the blocks of a prompt. Whatever a user once wrote appears only quoted."""

import tomllib
from collections.abc import Iterable, Iterator
from datetime import datetime
from enum import IntEnum
from functools import cache
from typing import Any

from novaberg_contracts.briefing import Briefing, Finding
from novaberg_contracts.gedaechtnis import Memory, Profiles
from novaberg_contracts.timeline import Entry
from novaberg_german.times import render_short
from novaberg_models.chat import Line, load_prompt, quote
from novaberg_responder.domain.draft import DraftRequest
from novaberg_responder.domain.german.moments import local
from novaberg_responder.domain.outcomes import report
from novaberg_responder.domain.phrasebook import Voice
from novaberg_responder.domain.question import ask
from novaberg_responder.engines.embedded.answers import answer

_DEEP_OR_CLOSE = 0.5
_LONGEST_OUTCOME = 400


class Keep(IntEnum):
    """When the prompt must be cut, the lowest goes first; old exchanges go before them all."""

    MEMORY = 1
    PROFILE = 2
    BACKGROUND = 3
    KNOWLEDGE = 4
    ASKED = 5
    ALWAYS = 6


@cache
def _wording() -> dict[str, Any]:
    return tomllib.loads(load_prompt("novaberg_responder.engines.llm", "blocks.toml"))


def _line(key: str, keep: Keep, **values: object) -> Line:
    return Line(_wording()[key].format(**values), keep)


def blocks(request: DraftRequest) -> dict[str, list[Line]]:
    briefing = request.briefing
    mikro = briefing.user.mikro if briefing.user else ()
    rules = briefing.standing.direktiven
    return {
        "[IDENTITAET]": list(_identity(briefing)),
        "[GEGENUEBER]": list(_counterpart(briefing)),
        "[GEDAECHTNIS]": list(_memory(briefing, request.now)),
        "[TERMINE]": list(_calendar(briefing, request.now)),
        "[LAGE]": list(_situation(request)),
        "[ERGEBNIS]": list(_outcomes(request)),
        "[EI-MIKRO]": [Line(text, Keep.ALWAYS) for text in mikro],
        "[DIREKTIVEN]": [Line(f"- {quote(rule.text)}", Keep.ALWAYS) for rule in rules],
    }


def _identity(briefing: Briefing) -> Iterator[Line]:
    nova, wording = briefing.nova, _wording()
    yield _line("name", Keep.ALWAYS, name=briefing.character.name)
    for description in briefing.standing.charakter:
        yield _line("charakter", Keep.ALWAYS, text=quote(description.text))
    yield from _profiles("eigenes_profil", briefing.recalled.nova)
    yield _line("stimmung", Keep.BACKGROUND, gefuehl=wording["gefuehle"][nova.emotion])
    if nova.konflikt:
        yield _line("konflikt", Keep.BACKGROUND)
    yield _line("tief" if nova.raum.tiefe >= _DEEP_OR_CLOSE else "leicht", Keep.BACKGROUND)
    yield _line("nah" if nova.raum.naehe >= _DEEP_OR_CLOSE else "fern", Keep.BACKGROUND)


def _profiles(key: str, profiles: Profiles) -> Iterator[Line]:
    return (_line(key, Keep.PROFILE, text=quote(text)) for _, text in profiles if text)


def _counterpart(briefing: Briefing) -> Iterator[Line]:
    yield from _profiles("profil", briefing.recalled.user)
    if (user := briefing.user) is None:
        return
    wording = _wording()
    if feelings := [wording["gefuehle"][w.emotion] for w in user.verlauf[:3]]:
        yield _line("verlauf", Keep.BACKGROUND, gefuehle=", ".join(feelings))
    for group, label in (("vektoren", user.vektor), ("stile", user.perception.sprach_stil)):
        if text := wording[group].get(label):
            yield Line(text, Keep.BACKGROUND)


def _memory(briefing: Briefing, now: datetime) -> Iterator[Line]:
    for mappe in briefing.mappen:
        name = quote(mappe.entity.anzeige) if mappe.entity else ""
        if mappe.status == "ausfall":
            yield _line("mappe_ausfall", Keep.ALWAYS, name=name)
        for fact in mappe.facts:
            yield Line(f"- {quote(fact.text)}", Keep.KNOWLEDGE)
        if mappe.gekuerzt:
            yield _line("mappe_gekuerzt", Keep.KNOWLEDGE, name=name)
    yield from (_remembered(memory, now) for memory in briefing.recalled.memories)


def _remembered(memory: Memory, now: datetime) -> Line:
    day = render_short(memory.gesagt.astimezone(now.tzinfo), "day")
    text = quote(memory.inhalt)
    if zeit := memory.zeit:
        text += _wording()["betrifft"].format(zeit=render_short(zeit.local_start, zeit.praezision))
    return _line(f"erinnerung_{memory.beobachter}", Keep.MEMORY, tag=day, text=text)


def _calendar(briefing: Briefing, now: datetime) -> Iterator[Line]:
    yield _line("jetzt", Keep.ALWAYS, jetzt=render_short(now, "minute"))
    if (termine := briefing.termine) is None:
        yield _line("kalender_ausfall", Keep.ALWAYS)
        return
    if not termine.eigene:
        yield _line("kalender_leer", Keep.ALWAYS)
    for entry in termine.eigene:
        yield Line(f"- {_when(entry, now)} · {entry.typ} · {quote(entry.titel)}", Keep.KNOWLEDGE)
    if termine.ausgelassen:
        yield _line("kalender_gekuerzt", Keep.ALWAYS, anzahl=termine.ausgelassen)
    if termine.ereignisse:
        yield _line("ereignisse", Keep.KNOWLEDGE)
    for entry in termine.ereignisse:
        who = quote(", ".join(person.name for person in entry.personen))
        yield Line(
            f"- Ereignis · {who} · {quote(entry.titel)} · {_when(entry, now)}", Keep.KNOWLEDGE
        )


def _when(entry: Entry, now: datetime) -> str:
    start, end = local(entry.zeit, now)
    past = "" if entry.zeit.upcoming(now) else " (vergangen)"
    return render_short(start, entry.zeit.praezision, end) + past


def _situation(request: DraftRequest) -> Iterator[Line]:
    briefing = request.briefing
    for objekt in briefing.objekte:
        yield _line("objekt", Keep.BACKGROUND, name=quote(objekt.name))
        for known in objekt.eigenschaften:
            wert = quote(known.wert) if known.wert else _wording()["offen"]
            about = quote(f"{objekt.name}: {known.name}")
            yield Line(f"- {about}: {wert}", Keep.BACKGROUND)
    yield from (_line("angebot", Keep.BACKGROUND, text=quote(o.text)) for o in briefing.angebot)
    yield from _findings(briefing.befunde, Voice(request))
    if briefing.rollenspiel:
        yield _line("rollenspiel", Keep.BACKGROUND)
    sources = _wording()["quellen"]
    for source in (sources[service] for service in briefing.failed if service in sources):
        yield _line("ausfall", Keep.ALWAYS, quelle=source)


def _findings(findings: Iterable[Finding], voice: Voice) -> Iterator[Line]:
    """Small models misread a graph, so they also get the answer that code would give."""
    for finding in findings:
        if said := " ".join(answer(finding, voice)):
            yield _line("befund", Keep.ASKED, frage=quote(finding.frage.text), antwort=quote(said))


def _outcomes(request: DraftRequest) -> Iterator[Line]:
    voice, frage = Voice(request), request.briefing.frage
    outcomes = report(voice)
    for text in outcomes:
        # The reply gets the whole text from code, so the model needs no long list.
        yield _line("ergebnis", Keep.ALWAYS, text=quote(text[:_LONGEST_OUTCOME]))
    if request.perception.gefahr:
        yield _line("gefahr", Keep.ALWAYS)
    elif frage:
        yield _line("frage", Keep.ALWAYS, text=quote(" ".join(ask(frage, voice))))
