"""Answers that are worked out: how old someone is, and whose birthday comes when."""

from collections.abc import Sequence
from datetime import date, timedelta
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta

from novaberg_contracts.briefing import Age, Finding
from novaberg_contracts.derivation import BirthQuestion, Question
from novaberg_contracts.fakten import Entity
from novaberg_contracts.gedaechtnis import Memory, Search
from novaberg_contracts.segments import UNASSERTED, questions_in
from novaberg_contracts.timeline import ListBirthdays
from novaberg_contracts.triples import BirthDate, Mention
from novaberg_german.birthdates import birth_date, birthdays_between, in_year
from novaberg_german.meaning.lifetimes.ages import told_age
from novaberg_german.text.words import words
from novaberg_german.times import Reading, resolve
from novaberg_sachlage.domain.answering.knowledge import Knowledge
from novaberg_sachlage.domain.reference.binding import Resolution
from novaberg_sachlage.domain.reference.mentions import same_reference
from novaberg_sachlage.domain.turn import Turn
from novaberg_sachlage.domain.writing.birthdays import Celebrant, celebrants, today

_NEXT, _MOST = 3, 12
_SOON = timedelta(days=45)
_HE_OR_SHE = ("er", "sie", "der", "die")


def birthday_lookups(turn: Turn, resolution: Resolution) -> list[ListBirthdays]:
    """The list of the nearest may end before the people or the period that are asked about."""
    queries = []
    for asked in turn.derivation.geburtsfragen:
        ids = tuple(match.entity.id for who in asked.personen for match in resolution.of(who))
        period = _period(asked.zeitausdruck, turn, is_past=asked.zurueck)
        ab = period[0] if period and asked.art == "wer" else None
        queries += [ListBirthdays(), ListBirthdays(personen=ids, ab=ab)]
    return queries


def with_ages(
    turn: Turn, findings: Sequence[Finding], resolution: Resolution, knowledge: Knowledge
) -> tuple[Turn, tuple[Finding, ...]]:
    """What can be worked out takes the place of what the search or the calendar's agent found."""
    result, known = list(findings), celebrants(knowledge)
    for asked in turn.derivation.geburtsfragen if knowledge.get(ListBirthdays()) else ():
        if asked.art == "wer":
            ages = _coming(asked, known, turn)
        else:
            meant = [(who, e) for who in asked.personen for e in _entities(who, resolution)]
            found = (_of_one(asked, who, e, known, turn, knowledge) for who, e in meant)
            ages = [age for age in found if age]
        own = [f for f in result if f.frage.text in asked.text or asked.text in f.frage.text]
        is_quoted = any(finding.memories for finding in own)
        is_told = any("birthday" in memory.marks for f in own for memory in f.memories)
        if asked.art == "wann" and not (ages or is_told) and all(p.selbst for p in asked.personen):
            # The calendar's search for "Geburtstag" finds everyone else's.
            unknown = Finding(frage=Question(art="wann", text=asked.text), status="unbekannt")
            result, turn = [unknown, *(f for f in result if f not in own)], _without_reads(turn)
        if any(f.status == "mehrdeutig" for f in own) or not (ages or asked.art == "wer"):
            continue
        if is_quoted and not (ages or known):
            continue
        frage = Question(art="offen", text=asked.text)
        finding = Finding(frage=frage, status="gedeckt", geburtsfrage=asked, alter=tuple(ages))
        is_only_question = len(questions_in(turn.derivation.segments, turn.text or "")) == 1
        others = (f for f in result if f not in own)
        result = [finding, *(f for f in others if f.status == "gedeckt" or not is_only_question)]
        turn = _without_reads(turn)
    return turn, tuple(result)


def _without_reads(turn: Turn) -> Turn:
    outcomes = turn.agenda.ergebnis.auftraege
    kept = (o for o in outcomes if (o.agent, o.action) != ("timeline", "read"))
    return turn.with_results(auftraege=tuple(kept))


def _entities(who: Mention, resolution: Resolution) -> list[Entity | None]:
    return [match.entity for match in resolution.of(who)] or [None]


def _coming(asked: BirthQuestion, known: Sequence[Celebrant], turn: Turn) -> list[Age]:
    day = today(turn)
    period = _period(asked.zeitausdruck, turn, is_past=asked.zurueck)
    first, last = period or (day, day + timedelta(days=366))
    found = []
    for each in {c.entry.id: c for c in known if not c.is_dead}.values():
        born = birth_date(each.entry)
        am = _next(born, first)
        if am <= last:
            jahre = am.year - born.jahr if born.jahr else None
            wer = each.entity or each.mention or Mention(name=each.entry.titel)
            found.append((am, Age(wer=wer, geboren=born, am=am, jahre=jahre)))
    found.sort(key=lambda dated: dated[0])
    shown = (age for n, (am, age) in enumerate(found) if period or n < _NEXT or am <= day + _SOON)
    return list(shown)[:_MOST]


def _of_one(
    asked: BirthQuestion,
    who: Mention,
    entity: Entity | None,
    known: Sequence[Celebrant],
    turn: Turn,
    knowledge: Knowledge,
) -> Age | None:
    born = next((birth_date(c.entry) for c in known if _is_theirs(c, who, entity)), None)
    day, died = today(turn), entity.gestorben if entity else None
    age = Age(wer=entity or who, geboren=born, am=born and _next(born, day))
    if asked.art == "wann":
        jahre = _next(born, day).year - born.jahr if born and born.jahr and not died else None
        return age.model_copy(update={"jahre": jahre}) if born else None
    period = _period(died or asked.zeitausdruck, turn, is_past=bool(died))
    first, last = period or (day, day)
    if asked.art == "wird" and born and not died:
        first = last = _next(born, first)
    if born and born.jahr:
        birth = in_year(born, born.jahr)
        least, most = (relativedelta(end, birth) for end in (first, last))
        if first < birth or (died and not period):
            return age
        monate = least.months if least.years == 0 and first == last else None
        return age.model_copy(
            update={"am": first, "jahre": least.years, "bis": most.years, "monate": monate}
        )
    told = _told(who, entity, knowledge)
    if told is None:
        return None
    memory, years = told
    said = memory.gesagt.astimezone(ZoneInfo(turn.zone)).date()
    first, last = (said, said) if died and not period else (max(first, said), max(last, said))
    if born:
        fewest, utmost = (birthdays_between(born, said, end) for end in (first, last))
    else:
        fewest = relativedelta(first, said).years + (asked.art == "wird" and not died)
        utmost = fewest + (last - said > timedelta(days=30))
    worked_out = {"am": first, "jahre": years + fewest, "bis": years + utmost, "quelle": memory}
    return age.model_copy(update=worked_out)


def _is_theirs(celebrant: Celebrant, who: Mention, entity: Entity | None) -> bool:
    if entity or celebrant.entity:
        return (
            entity is not None and celebrant.entity is not None and celebrant.entity.id == entity.id
        )
    if celebrant.mention is None:
        return False
    genitive = who.model_copy(update={"name": f"{who.name}s"}) if who.name else who
    return any(same_reference(celebrant.mention, each) for each in (who, genitive))


def _told(who: Mention, entity: Entity | None, knowledge: Knowledge) -> tuple[Memory, int] | None:
    """The newest passage that tells their age. A pronoun counts only in one that answers."""
    name = (entity and entity.name) or who.name or ""
    called = words(name or (who.link.wort if who.link else ""))
    called += (
        ["ich", "bin"] if who.selbst else words(who.link.wort) if who.link and not who.name else []
    )
    told = []
    for found in knowledge.of_kind(Search):
        answering = {memory.id for memory in found.answers[:1] if not who.selbst}
        for memory in (m for m in found.passages if UNASSERTED.isdisjoint(m.marks)):
            years = told_age(memory.inhalt, called)
            if years is None and memory.id in answering:
                years = told_age(memory.inhalt, _HE_OR_SHE)
            told += [(memory, years)] if years else []
    return max(told, key=lambda each: each[0].turn, default=None)


def _next(born: BirthDate, since: date) -> date:
    day = in_year(born, since.year)
    return day if day >= since else in_year(born, since.year + 1)


def _period(expression: str | None, turn: Turn, *, is_past: bool) -> tuple[date, date] | None:
    zeitlage = "berichtet" if is_past else "angekuendigt"
    reading = resolve(expression or "", turn.at, turn.zone, zeitlage=zeitlage, typ="ereignis")
    if not isinstance(reading, Reading):
        return None
    first, last = reading.start.date(), (reading.end or reading.start).date()
    if reading.precision == "month":
        last += relativedelta(day=31)
    return (today(turn) if reading.until else first), last
