"""Greetings, thanks, goodbyes, and what she says of herself."""

from datetime import timedelta

from novaberg_contracts.derivation import Act
from novaberg_contracts.emotions import group_of
from novaberg_german.times import render_spoken
from novaberg_responder.domain.claims import words_of
from novaberg_responder.domain.draft import DraftRequest
from novaberg_responder.domain.german.entries import tell_entry
from novaberg_responder.domain.german.moments import on_day
from novaberg_responder.domain.german.nouns import quoted
from novaberg_responder.domain.manner import Manner
from novaberg_responder.domain.phrasebook import Voice, capitalised, table
from novaberg_responder.domain.stance import has_just_asked, only_asks_about_her

SOON = timedelta(days=3)
_DAYTIMES = ("Morgen", "Tag", "Abend")
_NEEDS_MODEL: tuple[Act, ...] = ("weltwissen", "rat", "freitext")


def greet(request: DraftRequest, voice: Voice, manner: Manner, *, is_alone: bool) -> list[str]:
    """`is_alone`: the message holds nothing but the greeting, so she may bring something up."""
    briefing, hour = request.briefing, request.now.hour
    daytime = "Morgen" if 4 <= hour < 11 else "Tag" if 11 <= hour < 18 else "Abend"
    said = words_of((briefing.text or "").lower())[:2]
    daytime = next((word for word in _DAYTIMES if word.lower() in said), daytime)
    name = f", {manner.nickname}" if manner.nickname else ""
    is_known = briefing.zuletzt is not None or bool(briefing.exchanges)
    key = "gruss" if is_alone and is_known else "kurzer_gruss"
    # "Guten Tag" is a stiff answer to "hi".
    if "guten" in said or manner.siezen:
        key = "zur_tageszeit"
    hello = voice.say(f"courtesies.{key}", tageszeit=daytime, name=name)
    if not is_alone or briefing.recalled.follow_up or briefing.gratulieren:
        return [hello]
    if not is_known:
        return [hello, voice.say("courtesies.erstes_mal", name=briefing.character.name)]
    pause = timedelta(hours=request.tuning.pause_hours)
    is_back = briefing.zuletzt is not None and request.at - briefing.zuletzt >= pause
    if is_back and (taken_up := _taken_up(voice, manner)):
        return [hello, *taken_up]
    return [hello, voice.say("courtesies.offen")] if manner.fragen else [hello]


def _taken_up(voice: Voice, manner: Manner) -> list[str]:
    briefing, now = voice.briefing, voice.now
    worry = next((m for m in briefing.recalled.memories if m.grund == "offen"), None)
    if worry and manner.fragen:
        wann, zitat = on_day(worry.gesagt, now), quoted(worry.inhalt, 140)
        return [voice.say("courtesies.sorge", wann=wann, zitat=zitat)]
    termine = briefing.termine
    entries = (
        [*(e for e in termine.eigene if e.zeit.start - now < SOON), *termine.ereignisse]
        if termine
        else []
    )
    # An errand has its own reminder, and is nothing to talk about.
    upcoming = [
        e
        for e in entries
        if e.zeit.upcoming(now) and e.art != "todesfall" and e.typ != "erinnerung"
    ]
    if not upcoming:
        return []
    return [
        voice.say("courtesies.demnaechst", satz=capitalised(tell_entry(upcoming[0], briefing, now)))
    ]


def reply_to_acts(voice: Voice, manner: Manner, *, is_answered: bool) -> list[str]:
    """`is_answered`: the message got an answer or an outcome, so a bare yes meant that."""
    briefing, said = voice.briefing, []
    acts = set(briefing.akte)
    if is_answered or briefing.aussagen or "lob" in acts:
        acts -= {"entschuldigung", "dank"}
    for act in ("entschuldigung", "dank", "lob", "identitaet", "faehigkeiten", "verhaeltnis"):
        if act in acts:
            said.append(voice.say(f"courtesies.{act}", name=briefing.character.name))
    if "datum" in acts:
        now = voice.now
        tag, uhr = f"{render_spoken(now, 'day')} {now.year}", f"{now.hour}:{now:%M}"
        said.append(voice.say("courtesies.datum", tag=tag, uhr=uhr))
    if "persoenlich" in acts:
        said.append(voice.say("courtesies.persoenlich.antwort"))
        if manner.fragen and not has_just_asked(briefing) and only_asks_about_her(briefing):
            said.append(voice.say("courtesies.persoenlich.zurueck"))
    if "befinden" in acts:
        said.append(voice.say(f"courtesies.befinden.{group_of(briefing.nova.emotion)}"))
        if manner.fragen and not has_just_asked(briefing):
            said.append(voice.say("courtesies.befinden.zurueck"))
    if not is_answered and (wish := next((a for a in _NEEDS_MODEL if a in acts), None)):
        said.append(voice.say(f"courtesies.{wish}"))
    if not (said or is_answered or briefing.aussagen or "abschied" in acts):
        said += [_yes_or_no(act, voice) for act in ("zustimmung", "ablehnung") if act in acts]
    return said


def _yes_or_no(act: str, voice: Voice) -> str:
    """She may have invited the user to go on. Otherwise there is nothing that a yes could mean."""
    return voice.say(
        f"courtesies.{act}.{'eingeladen' if has_just_asked(voice.briefing) else 'frei'}"
    )


def take_leave(voice: Voice, manner: Manner) -> str:
    words = set(words_of((voice.briefing.text or "").lower()))
    is_night = not 4 <= voice.now.hour < 22 or not words.isdisjoint(table("courtesies")["nachts"])
    name = f", {manner.nickname}" if manner.nickname else ""
    return voice.say("courtesies.nacht" if is_night else "courtesies.abschied", name=name)
