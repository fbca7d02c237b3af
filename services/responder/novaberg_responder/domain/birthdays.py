"""Birthdays and ages in words, from what was entered or worked out."""

from collections.abc import Sequence
from datetime import date

from novaberg_contracts.briefing import Age, Finding
from novaberg_contracts.timeline import EventResult
from novaberg_contracts.triples import BirthDate
from novaberg_german.birthdates import birth_date
from novaberg_german.meaning.lifetimes.mentions import celebrant_of
from novaberg_german.times.wording import MONTHS
from novaberg_responder.domain.german.clauses import conjugate
from novaberg_responder.domain.german.moments import on_day
from novaberg_responder.domain.german.nouns import listed, quoted
from novaberg_responder.domain.german.people import Someone, is_dead, person_of, refer
from novaberg_responder.domain.phrasebook import Voice, capitalised, entry

_NEAR_DAYS = {-1: "gestern", 0: "heute", 1: "morgen", 2: "übermorgen"}
_LONGEST_QUOTATION = 150


def entered_birthdays(results: Sequence[EventResult], voice: Voice) -> list[str]:
    """One sentence for each outcome, however many birthdays the message told."""
    briefing, told = voice.briefing, dict[str, list[str]]()
    ordered = {
        o.kalender.entry.id
        for o in briefing.ergebnis.auftraege
        if o.kalender and o.kalender.entry and o.text
    }
    entities = {objekt.entity.id: objekt.entity for objekt in briefing.objekte if objekt.entity}
    for result in results:
        if result.entry is None or (named := celebrant_of(result.entry)) is None:
            continue
        if result.entry.id in ordered and result.ausgang == "identisch":
            continue
        who = (named.entity_id and entities.get(named.entity_id)) or named
        born = birth_date(result.entry)
        year = _word("jahrgang", jahr=born.jahr) if born.jahr else ""
        told.setdefault(result.ausgang, []).append(
            _about(who, "hat", tag=f"am {_day(born)}") + year
        )
    return [voice.say(f"birthdays.{kind}", satz=listed(each)) for kind, each in told.items()]


def worked_out(finding: Finding, voice: Voice) -> list[str]:
    asked = finding.geburtsfrage
    assert asked is not None
    if not finding.alter:
        key = "niemand_dann" if asked.zeitausdruck else "niemand"
        return [voice.say(f"birthdays.{key}")]
    said = []
    for age in finding.alter:
        if asked.art in ("wer", "wann"):
            said.append(_birthday(age, voice.now.date()))
        else:
            said += _age(age, voice, is_next=asked.art == "wird", wann=asked.zeitausdruck)
    return [f"{capitalised(sentence)}." for sentence in said]


def _birthday(age: Age, today: date) -> str:
    assert age.geboren is not None and age.am is not None
    if is_dead(age.wer):
        year = _word("jahrgang", jahr=age.geboren.jahr) if age.geboren.jahr else ""
        return _about(age.wer, "hat", tag=f"am {_day(age.geboren)}") + year
    key = "hatte" if age.am < today else "hat"
    said = _about(age.wer, key, tag=_when(age, today))
    if not age.jahre:
        return said
    year = _word("jahrgang", jahr=age.geboren.jahr)
    return f"{said} {_about(age.wer, f'{key}_alter', jahre=age.jahre)}{year}"


def _age(age: Age, voice: Voice, *, is_next: bool, wann: str | None) -> list[str]:
    today, born = voice.now.date(), age.geboren
    jahre = f"{age.jahre} oder {age.bis}" if age.bis != age.jahre else str(age.jahre)
    if age.monate is not None:
        jahre = _word("monate" if age.monate > 1 else f"monate_{age.monate}", anzahl=age.monate)
    else:
        jahre = _word("ein_jahr" if jahre == "1" else "jahre", anzahl=jahre)
    if age.jahre is None:
        assert born is not None
        key = "geboren_tot" if is_dead(age.wer) else "geboren"
        return [_about(age.wer, key, tag=_day(born), jahr=born.jahr)]
    if is_dead(age.wer):
        said = _about(age.wer, "wurde", jahre=jahre)
    elif is_next:
        said = _about(age.wer, "wird", jahre=jahre, wann=_when(age, today) if born else "")
    else:
        said = _about(age.wer, "ist", jahre=jahre, wann=wann if wann and age.am != today else "")
    if age.quelle is None:
        assert born is not None
        return [said + _word("geboren_am", tag=_day(born), jahr=born.jahr)]
    zitat = quoted(age.quelle.inhalt, _LONGEST_QUOTATION)
    return [said, _word("quelle", wann=on_day(age.quelle.gesagt, voice.now), zitat=zitat)]


def _about(who: Someone, key: str, **values: object) -> str:
    key = "hatte" if key == "hat" and is_dead(who) else key
    verbs = ("haben", "hatten", "sein", "werden", "wurden")
    forms = {verb: conjugate(verb, person_of(who)) for verb in verbs}
    return " ".join(_word(key, wer=refer(who), **forms, **values).split())


def _word(key: str, **values: object) -> str:
    return str(entry(f"birthdays.{key}").format(**values))


def _day(born: BirthDate) -> str:
    return f"{born.tag}. {MONTHS[born.monat - 1]}"


def _when(age: Age, today: date) -> str:
    assert age.geboren is not None and age.am is not None
    near = _NEAR_DAYS.get((age.am - today).days)
    return f"{near} ({_day(age.geboren)})" if near else f"am {_day(age.geboren)}"
