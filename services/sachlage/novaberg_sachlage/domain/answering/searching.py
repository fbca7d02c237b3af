"""Every question goes to the passages too. This decides what answers: they, or what is exact."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import pairwise
from typing import Any, Literal

from novaberg_contracts import Query
from novaberg_contracts.auftraege import FindNotes, Note, Outcome
from novaberg_contracts.briefing import Finding
from novaberg_contracts.derivation import Question, QuestionArt
from novaberg_contracts.fakten import Fact, ReadMappe
from novaberg_contracts.gedaechtnis import Found, Memory, Search
from novaberg_contracts.imports import is_imported
from novaberg_contracts.segments import ASKING, UNASSERTED, SegmentAct, questions_in
from novaberg_contracts.timeline import Entry, FindEntries
from novaberg_german.people import speaks_of_self
from novaberg_german.text.names import fold
from novaberg_german.text.stems import stem
from novaberg_german.text.words import content_words, word_class, words
from novaberg_sachlage.domain.answering.facts import value_of
from novaberg_sachlage.domain.answering.knowledge import Knowledge
from novaberg_sachlage.domain.reference.objects import acute_entities
from novaberg_sachlage.domain.turn import Turn
from novaberg_sachlage.domain.words import WORDING, names_all

_MOST_SEARCHES, _MOST_KEYWORDS = 3, 3
_PLAIN_QUESTION = 3
"""In content words, apart from its people."""
_OF_TIME, _ASKING_WORDS = word_class("of_time"), word_class("asking")
_LIKELY = 0.7
"""From this chance, a passage counts although the grammar has an answer or sees no question."""


def searches(turn: Turn) -> list[Search]:
    """One for each question of the message."""
    said, text = turn.derivation, turn.text or ""
    groups = questions_in(said.segments, text)
    if not (groups or said.fragen or "weltwissen" in said.akte):
        return []
    before = next((e.text for e in reversed(turn.agenda.eingang.exchanges) if e.text), "")
    return [
        Search(
            text=text,
            zone=turn.zone,
            segments=tuple(s for s in said.segments if s.act not in ASKING or s in group),
            before=before,
            namen=tuple(e.name for e in acute_entities(turn.lage) if e.name and not e.selbst),
        )
        for group in groups[:_MOST_SEARCHES] or [[]]
        if text
    ]


def keyword_lookups(search: Search, turn: Turn) -> list[Query[Any]]:
    """Notes and entries that share a word with the question, unless their agent has looked."""
    act, text = act_of(search), asked_in(search)
    if any(map(_has_found, turn.agenda.ergebnis.auftraege)):
        return []
    if act == "agenda" and not any(o.agent == "timeline" for o in turn.agenda.ergebnis.auftraege):
        times = (time for s in search.segments or () for time in s.spanned("time", search.text))
        return [FindEntries(zone=turn.zone, zeitausdruck=next(times, WORDING["demnaechst"]))]
    if act not in ("ask", "when", "about"):
        return []
    keywords = sorted(content_words(text), key=len, reverse=True)[:_MOST_KEYWORDS]
    return [
        query
        for word in keywords
        for query in (FindNotes(text=word), FindEntries(zone=turn.zone, stichwort=word, limit=3))
    ]


def act_of(search: Search) -> SegmentAct | None:
    acts = [segment.act for segment in search.segments or () if segment.act in ASKING]
    return next((act for act in acts if act != "ask"), acts[0] if acts else None)


def asked_in(search: Search) -> str:
    asking = (s.words(search.text) for s in search.segments or () if s.act in ASKING)
    return " ".join(asking) or search.text


def exact_sources(knowledge: Knowledge) -> Iterator[Note | Entry | Fact]:
    """What else may answer a question that the grammar could not parse."""
    yield from (note for found in knowledge.of_kind(FindNotes) for note in found.notes)
    yield from (entry for found in knowledge.of_kind(FindEntries) for entry in found.entries)
    facts = (fact for mappe in knowledge.of_kind(ReadMappe) for fact in mappe.facts)
    # What came from a message has its passage, which says it better.
    unquoted = (f for f in facts if not (f.beleg and f.herkunft == "mensch"))
    yield from (f for f in unquoted if f.grad == 1 and not is_imported(f.turn))


def with_passages(
    turn: Turn, findings: Sequence[Finding], knowledge: Knowledge
) -> tuple[Turn, tuple[Finding, ...]]:
    result = list(findings)
    asked = searches(turn) if turn.derivation.fragen or turn.derivation.akte else []
    for search in asked:
        said = asked_in(search)
        own = [f for f in result if len(asked) == 1 or f.frage.text in said or said in f.frage.text]
        answered = _answered(own, search, turn, knowledge)
        place = result.index(own[0]) if own else len(result)
        result = [*result[:place], *answered, *(f for f in result[place:] if f not in own)]
        if any(finding.status == "gedeckt" for finding in answered) and act_of(search) != "agenda":
            turn = _without_empty_reads(turn)
    return turn, tuple(result)


def _answered(
    own: Sequence[Finding], search: Search, turn: Turn, knowledge: Knowledge
) -> Sequence[Finding]:
    found, act = knowledge.get(search), act_of(search)
    own = [_unparsed(f) if _is_misparsed(f, search, found, turn.at) else f for f in own]
    covered = [finding for finding in own if finding.status == "gedeckt"]
    if any(finding.status == "mehrdeutig" for finding in own):
        return own
    if found is None or not (found.complete or found.answers):
        return covered or [finding.model_copy(update={"status": "ausfall"}) for finding in own]
    frage = own[0].frage if own else Question(art="offen", text=search.text)
    if act in ("agenda", "mood"):
        return _of_period(Question(art="offen", text=frage.text), search, found, turn, knowledge)
    if len(covered) == 1 and covered[0].facts and _asks_twice(search) and found.answers:
        return [covered[0].model_copy(update={"memories": found.answers[:1]})]
    if covered:
        first = own.index(covered[0])
        return [*own[:first], *_beside_exact(covered[0], found, act), *own[first + 1 :]]
    outcomes = turn.agenda.ergebnis.auftraege
    exact = [] if act is None else _exact(search, knowledge)
    memories = [m for m in found.answers if own or m.naehe >= _LIKELY]
    if any(map(_has_found, outcomes)) or any(isinstance(each, Entry | Note) for each in exact):
        # The calendar and the notes are up to date, and an order or a plan may not be.
        memories = [m for m in memories if m.art == "erzaehlt" and m.naehe >= _LIKELY][:1]
    if not (memories or exact):
        is_handled = any(outcome.text for outcome in outcomes)
        return [f for f in own if not (is_handled and _is_unparsed(f.frage))]
    finding = Finding(
        frage=Question(art=_art(act, frage), text=frage.text, subjekt=frage.subjekt),
        status="gedeckt",
        entities=own[0].entities if own else (),
        memories=tuple(memories),
        facts=tuple(each for each in exact if isinstance(each, Fact)),
        entries=tuple(each for each in exact if isinstance(each, Entry)),
        notizen=tuple(each for each in exact if isinstance(each, Note)),
    )
    return [finding]


def _asks_twice(search: Search) -> bool:
    """ "Wer ist sein Arzt und wie ist die Nummer?" asks for more than one fact."""
    return any(a == "und" and b in _ASKING_WORDS for a, b in pairwise(words(asked_in(search))[1:]))


def _is_misparsed(finding: Finding, search: Search, found: Found | None, at: datetime) -> bool:
    """The grammar may seize on one word, such as "Job", and answer another question."""
    frage, said = finding.frage, asked_in(search)
    is_of_user = frage.subjekt is not None and frage.subjekt.selbst == "user"
    asking = (segment for segment in search.segments or () if segment.act in ASKING)
    people = " ".join(p for segment in asking for p in segment.spanned("person", search.text))
    matter = set(content_words(said)) - set(words(people))
    if finding.status == "wer_unbekannt":
        return _is_told_of(frage, found)
    if finding.entries and act_of(search) == "when":
        is_past = not any(entry.zeit.upcoming(at) for entry in finding.entries)
        return is_past and not finding.facts and _is_another_day(finding, matter, found)
    if not finding.facts or act_of(search) != "ask":
        return False
    if frage.beziehung == "heisst" and _is_another_name(finding, matter):
        return True
    if frage.art != "wert":
        return frage.art == "auskunft" and is_of_user and not (frage.stichwort or frage.beziehung)
    if people and is_of_user and not speaks_of_self(said):
        return True
    quoted = " ".join(memory.inhalt for memory in found.answers) if found else ""
    is_elaborate = len(matter) > _PLAIN_QUESTION
    is_confirmed = any(names_all(quoted, value_of(fact, None)) for fact in finding.facts)
    return is_elaborate and bool(quoted) and not is_confirmed


def _is_told_of(frage: Question, found: Found | None) -> bool:
    """Someone of whom there is no fact is no stranger, if a passage names them."""
    who = frage.subjekt
    name = who and (who.name or (who.link and who.link.wort))
    return bool(name and found and any(names_all(m.inhalt, name) for m in found.passages))


def _is_another_day(finding: Finding, matter: set[str], found: Found | None) -> bool:
    """An entry may share the person or one word with a question about something else."""
    titles = fold(" ".join(f"{entry.titel} {entry.art or ''}" for entry in finding.entries))
    asked = matter - _OF_TIME
    missing = {word for word in asked if stem(word) not in titles}
    told = (memory.inhalt for memory in found.answers) if found else ()
    is_told = any(names_all(text, word) for text in told for word in missing)
    return is_told or (bool(asked) and missing == asked and not finding.frage.ereignis)


def _is_another_name(finding: Finding, matter: set[str]) -> bool:
    """A first name is no surname, and neither is a maiden name or a nickname."""
    kinds = {word.removesuffix("n") for word in matter if word.endswith(("name", "namen"))}
    has_surname = all(" " in (entity.name or "") for entity in finding.entities)
    return bool(kinds - {"name", "vorname", *(("nachname", "familienname") * has_surname)})


def _unparsed(finding: Finding) -> Finding:
    return Finding(frage=Question(art="offen", text=finding.frage.text), status="unbekannt")


def _beside_exact(finding: Finding, found: Found, act: SegmentAct | None) -> list[Finding]:
    """A fact answers, unless a newer passage asserts a change of it. A list takes both."""
    if act in ("all", "about") or finding.frage.art == "auskunft":
        told = tuple(m for m in found.answers if not _merely_states(m, finding.facts))
        return [finding.model_copy(update={"memories": told})]
    best = next((m for m in found.answers if m.naehe >= _LIKELY), None)
    if best is None or finding.entries or finding.frage.art == "herkunft":
        return [finding]
    if any(names_all(best.inhalt, value_of(fact, None)) for fact in finding.facts):
        return [finding]
    is_newer = all(best.turn > fact.turn for fact in finding.facts)
    is_change = "change" in best.marks and UNASSERTED.isdisjoint(best.marks)
    if not finding.facts or (is_newer and is_change and finding.frage.zeit == "jetzt"):
        frage = Question(art=_art(act, finding.frage), text=finding.frage.text)
        return [Finding(frage=frage, status="gedeckt", memories=found.answers)]
    return [finding]


def _of_period(
    frage: Question, search: Search, found: Found, turn: Turn, knowledge: Knowledge
) -> list[Finding]:
    if act_of(search) == "mood":
        return [
            Finding(
                frage=frage,
                status="gedeckt" if found.mood else "unbekannt",
                zeitraum="stimmung",
                memories=found.answers,
                mood=found.mood,
            )
        ]
    lookups = [knowledge.get(query) for query in keyword_lookups(search, turn)]
    entries = tuple(entry for each in lookups if each for entry in each.entries)
    read = (o.kalender for o in turn.agenda.ergebnis.auftraege if o.kalender)
    entered = (*entries, *(entry for check in read for entry in check.andere))
    plans = tuple(m for m in found.answers if not any(_is_entered(m, e) for e in entered))
    if not (entries or plans or lookups):
        return []
    empty: Literal["ausfall", "unbekannt"] = "ausfall" if None in lookups else "unbekannt"
    status = "gedeckt" if entries or plans else empty
    return [Finding(frage=frage, status=status, zeitraum="plaene", entries=entries, memories=plans)]


def _exact(search: Search, knowledge: Knowledge) -> list[Note | Entry | Fact]:
    answering = knowledge.answering.get(asked_in(search), ())
    return list({s.id: s for s in exact_sources(knowledge) if s.id in answering}.values())


def _art(act: SegmentAct | None, frage: Question) -> QuestionArt:
    if act in ("all", "about", "recap"):
        return "auskunft"
    return "wann" if act == "when" or (act is None and frage.art == "wann") else "offen"


def _is_unparsed(frage: Question) -> bool:
    return frage.art == "offen" and not frage.stichwort


def _merely_states(memory: Memory, facts: Sequence[Fact]) -> bool:
    """Whether the facts drawn from it say nearly all that it says."""
    drawn = " ".join(fact.text for fact in facts if fact.turn == memory.turn)
    left = set(content_words(memory.inhalt)) - set(content_words(drawn))
    return bool(drawn) and len(left) <= 3 and memory.emotion == "neutral"


def _is_entered(plan: Memory, entry: Entry) -> bool:
    if plan.zeit is None or plan.zeit.local_start.date() != entry.zeit.local_start.date():
        return False
    is_same_hour = plan.zeit.praezision == "minute" and plan.zeit.start == entry.zeit.start
    return is_same_hour or any(names_all(plan.inhalt, word) for word in content_words(entry.titel))


def _has_found(outcome: Outcome) -> bool:
    found = outcome.notizen or (outcome.kalender and outcome.kalender.andere)
    return outcome.action == "read" and outcome.ausgang == "abgeschlossen" and bool(found)


def _without_empty_reads(turn: Turn) -> Turn:
    """Nobody needs to hear that the calendar has nothing on it, when a passage has."""
    outcomes = (o for o in turn.agenda.ergebnis.auftraege if o.action != "read" or _has_found(o))
    akte = tuple(act for act in turn.derivation.akte if act != "weltwissen")
    return turn.with_results(auftraege=tuple(outcomes)).with_derivation(akte=akte)
