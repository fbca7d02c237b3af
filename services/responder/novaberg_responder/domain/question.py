"""The one question of a reply. Code words it, so that its options keep their frozen order."""

from novaberg_contracts.briefing import Clarification
from novaberg_contracts.fakten import Fact
from novaberg_responder.domain import english
from novaberg_responder.domain.german.clauses import asking, clause
from novaberg_responder.domain.german.moments import mid_sentence
from novaberg_responder.domain.german.nouns import listed, quoted
from novaberg_responder.domain.german.people import introduce, refer
from novaberg_responder.domain.german.stated import retell, subordinated
from novaberg_responder.domain.german.statements import tell, value_of
from novaberg_responder.domain.phrasebook import RELATION_WORDS, Voice, table
from novaberg_responder.domain.stance import is_heavy


def ask(frage: Clarification, voice: Voice) -> list[str]:
    again = [voice.say("questions.wiederholt")] if frage.wiederholt else []
    is_shared = frage.art in ("rueckfrage", "bestimmung")
    worder = _in_english if voice.is_english and not is_shared else _WORDERS[frage.art]
    question = worder(frage, voice)
    if frage.art == "merkangebot" and is_heavy(voice.briefing):
        question = voice.say("questions.behutsam", frage=question)
    return [*again, question]


def _numbered(question: str, options: tuple[str, ...]) -> str:
    lines = (f"{place}. {' '.join(option.split())}" for place, option in enumerate(options, 1))
    return "\n".join((question, *lines))


def _of_agent(frage: Clarification, voice: Voice) -> str:
    is_complete = all(option in frage.text for option in frage.optionen)
    is_yes_or_no = {option.lower() for option in frage.optionen} == {"ja", "nein"}
    return frage.text if is_complete or is_yes_or_no else _numbered(frage.text, frage.optionen)


def _which_one(frage: Clarification, voice: Voice) -> str:
    name = frage.mention.name if frage.mention else None
    key = "questions.bestimmung_name" if name else "questions.bestimmung"
    return _numbered(voice.say(key, name=name), frage.optionen)


def _deviation(frage: Clarification, voice: Voice) -> str:
    stored = frage.facts[0]
    known = clause([stored.subjekt], stored.beziehung, [value_of(stored)])
    assumed = clause([stored.subjekt], stored.beziehung, [frage.wert or ""])
    return voice.say("questions.abweichung", bekannt=known.inverted, neu=assumed.subordinate)


def _gap(frage: Clarification, voice: Voice) -> str:
    event = frage.kandidat.ereignis if frage.kandidat else None
    if event and frage.wert in ("zeitpunkt", "tag"):
        return voice.say(f"questions.{frage.wert}", was=table("questions")["ereignis"][event.art])
    wert = frage.wert or ""
    known = table("questions")["eigenschaft"]
    if wert.lower() in known:
        return voice.say(f"questions.eigenschaft.{wert.lower()}")
    if frage.mention and (row := RELATION_WORDS.get(wert)):
        return voice.say("questions.beziehung", frage=asking(row["frage"], frage.mention))
    return voice.say("questions.luecke", was=quoted(wert.replace("_", " ")))


def _merge(frage: Clarification, voice: Voice) -> str:
    records = frage.optionen if len(frage.optionen) == len(frage.matches) else ()
    both = listed(records or (introduce(match.entity) for match in frage.matches))
    question = voice.say("questions.zusammenlegen", beide=both)
    if not frage.facts:
        return question
    values = listed((_complement(fact, voice) for fact in frage.facts), "und einmal")
    return f"{voice.say('questions.uneinig', werte=values)} {question}"


def _complement(fact: Fact, voice: Voice) -> str:
    told = tell([fact], voice.now)
    return quoted(told[0].predicate if told else fact.wert or refer(fact.subjekt))


def _offer(frage: Clarification, voice: Voice) -> str:
    if frage.weitere_termine:
        dates = (f"{quoted(t.titel)} ({mid_sentence(t.zeitausdruck)})" for t in frage.termine)
        return voice.say("questions.alle_eintragen", was=listed(dates))
    if frage.termin:
        was, wann = quoted(frage.termin.titel), mid_sentence(frage.termin.zeitausdruck)
        is_life_event = any(
            c.ereignis and c.ereignis.person.selbst for c in voice.briefing.aussagen
        )
        key = "vormerken" if is_life_event else "eintragen"
        return voice.say(f"questions.{key}", was=was, wann=wann)
    kandidat = frage.kandidat
    triples = [t for t in kandidat.tripel if t.modus == "aussage"] if kandidat else []
    if told := retell(triples):
        return voice.say("questions.merken", dass=subordinated(told))
    words = " ".join(kandidat.belege) if kandidat else ""
    return voice.say("questions.merken_zitat", zitat=quoted(words))


def _in_english(frage: Clarification, voice: Voice) -> str:
    dates = (f"{quoted(t.titel)} ({t.zeitausdruck})" for t in frage.termine)
    is_for_a_time = frage.art == "luecke" and frage.wert in ("zeitpunkt", "tag")
    people = frage.optionen or (english.refer(match.entity) for match in frage.matches)
    return voice.say(
        f"english.asks.{'termin' if frage.termin else 'wann' if is_for_a_time else frage.art}",
        dates=listed(dates, "and"),
        people=listed(people, "and"),
        known=listed((english.tell(fact, voice.now) for fact in frage.facts), "and"),
        value=quoted((frage.wert or "").replace("_", " ")),
        said=quoted(" ".join(frage.kandidat.belege) if frage.kandidat else ""),
    )


_WORDERS = {
    "rueckfrage": _of_agent,
    "bestimmung": _which_one,
    "abweichung": _deviation,
    "luecke": _gap,
    "zusammenlegen": _merge,
    "merkangebot": _offer,
}
