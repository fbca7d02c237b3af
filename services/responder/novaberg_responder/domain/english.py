"""People, facts and dates in English. Names, titles and values stay as they were told."""

from datetime import datetime

from novaberg_contracts.fakten import Fact
from novaberg_contracts.relations import RELATIONS
from novaberg_contracts.timeline import Entry, When
from novaberg_german.times.english_wording import render_when
from novaberg_responder.domain.german.moments import local
from novaberg_responder.domain.german.nouns import quoted
from novaberg_responder.domain.german.people import Someone, is_dead, link_word
from novaberg_responder.domain.phrasebook import entry as wording


def refer(who: Someone) -> str:
    if who.selbst or who.name or not who.link:
        return wording(f"english.pronouns.{who.selbst}") if who.selbst else who.name or "someone"
    link, owner = who.link, who.link.anker
    noun = link.rolle or wording("english.links").get(link.beziehung) or link_word(link)
    whose = wording(f"english.possessives.{owner.selbst}") if owner.selbst else f"{refer(owner)}'s"
    return f"{whose} {noun}"


def tell(fact: Fact, now: datetime) -> str:
    """ "Mira lives in Kiel", "you used to work at Zeiss"."""
    who, relation = fact.subjekt, RELATIONS[fact.beziehung]
    value = refer(fact.objekt) if fact.objekt else fact.wert or ""
    template = relation.wording.get("englisch", f"have {quoted(relation.label[0])}: {{}}")
    verb, _, rest = template.format(value).partition(" ")
    if fact.zustand == "kuenftig":
        start = f", starting {at_time(fact.ab, now)}" if fact.ab else ""
        return f"{refer(who)} will {verb} {rest}{start}"
    if fact.zustand == "vorbei" or (is_dead(who) and fact.beziehung != "gestorben"):
        return f"{refer(who)} used to {verb} {rest}"
    return f"{refer(who)} {conjugated(verb, who)} {rest}"


def conjugated(verb: str, who: Someone) -> str:
    if verb == "be":
        return str(wording(f"english.be.{who.selbst or 'other'}"))
    return verb if who.selbst else str(wording("english.third_person").get(verb, f"{verb}s"))


def tell_entry(entry: Entry, now: datetime) -> str:
    state = "kommt" if entry.zeit.upcoming(now) else "war"
    template = wording(f"english.entry.{state if entry.zustand == 'aktiv' else 'aus'}")
    others = [p.name for p in entry.personen if p.name not in entry.titel]
    was = quoted(entry.titel) + (f" ({', '.join(others)})" if others else "")
    return str(template.format(was=was, wann=at_time(entry.zeit, now)))


def at_time(when: When, now: datetime) -> str:
    start, end = local(when, now)
    return render_when(start, when.praezision, end, now)
