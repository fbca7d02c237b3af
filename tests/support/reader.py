"""A conversation with the embedded reader alone, and a short notation for what it derives.

Mira wohnt_in Kiel [ende]     a triple; "-" after the modus strikes it, "!" asks to keep it
ich.Bruder.Frau               a mention without a name, by its links
E Mira umzug im Mai           an event; "berichtet" and "abgesagt" follow where they apply
? wert Mira wohnt_in          a question; "#" marks its keyword
"""

from datetime import UTC, datetime
from uuid import uuid4

from novaberg_contracts.conversation import Exchange
from novaberg_contracts.derivation import Derivation, DerivationRequest
from novaberg_contracts.fakten import Entity, KnownName
from novaberg_german.meaning import derive

NOW = datetime(2027, 3, 24, 14, tzinfo=UTC)


class Conversation:
    """Carries over between turns what the Sachlage would: objects, names, triples, questions."""

    def __init__(self):
        self.request = DerivationRequest(text="", at=NOW, zone="Europe/Berlin")

    def say(self, text, **context) -> Derivation:
        before = self.request
        derived = derive(before.model_copy(update={"text": text, **context}))
        triples = [triple for candidate in derived.kandidaten for triple in candidate.tripel]
        mentioned = [o.mention for o in sorted(derived.objekte, key=lambda o: o.akut)]
        exchange = Exchange(turn=len(before.exchanges), at=NOW, text=text, reply="Aha.")
        self.request = before.model_copy(
            update={
                "objekte": (*reversed(mentioned), *before.objekte),
                "namen": (*before.namen, *_names(triples, before.namen)),
                "tripel": (*reversed(triples), *before.tripel),
                "fragen": derived.fragen or before.fragen,
                "rollenspiel": derived.rollenspiel,
                "exchanges": (*before.exchanges, exchange),
            }
        )
        return derived


def _names(triples, known):
    typed = [(t.subjekt, t.typ) for t in triples] + [(t.objekt, None) for t in triples]
    for mention, typ in typed:
        if (
            mention
            and mention.name
            and (mention.link or all(k.name != mention.name for k in known))
        ):
            typ = mention.typ or typ or "person"
            entity = Entity(id=uuid4(), name=mention.name, typ=typ, link=mention.link)
            yield KnownName(name=mention.name, entity=entity)


def who(mention):
    if mention is None or mention.selbst:
        return mention and "ich"
    return mention.name or f"{who(mention.link.anker)}.{mention.link.wort}"


def _line(*parts):
    return " ".join(filter(None, parts))


def _triple(triple, candidate):
    modus = _line(triple.modus + "-" * triple.verneint, triple.statt)
    return _line(
        "!" * (candidate.bitte == "merken") + who(triple.subjekt),
        triple.beziehung,
        who(triple.objekt) or triple.wert,
        triple.modus != "aussage" and f"[{modus}]",
        candidate.naehe == "fremd" and "(fremd)",
    )


def _event(event):
    marks = (event.zeitlage == "berichtet" and "berichtet", event.abgesagt and "abgesagt")
    return _line("E", who(event.person), event.art, event.zeitausdruck, *marks)


def _question(q):
    asked = (q.beziehung, q.rolle, who(q.objekt), q.wert, q.zeit != "jetzt" and q.zeit, q.ereignis)
    return _line("?", q.art, who(q.subjekt), *asked, q.stichwort and f"#{q.stichwort}")


def notation(derived: Derivation) -> list[str]:
    lines = []
    for candidate in derived.kandidaten:
        lines += [_triple(triple, candidate) for triple in candidate.tripel]
        lines += [_event(candidate.ereignis)] if candidate.ereignis else []
    lines += map(_question, derived.fragen)
    lines += [f"Termin {derived.termin.titel}"] if derived.termin else []
    return lines + ["vergiss_das"] * derived.vergiss_das
