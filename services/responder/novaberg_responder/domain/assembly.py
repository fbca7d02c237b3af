"""From a draft to the reply: check each sentence, then add what only code may word."""

import re
from dataclasses import dataclass

from novaberg_contracts.briefing import Briefing
from novaberg_contracts.conversation import Frage
from novaberg_contracts.envelope import Engine
from novaberg_contracts.responder import Reply, ReplyComposed
from novaberg_contracts.timeline import Reminder
from novaberg_responder.domain.claims import claims_in, lexicon, words_of
from novaberg_responder.domain.draft import Draft, DraftRequest
from novaberg_responder.domain.evidence import evidence, supports
from novaberg_responder.domain.follow_ups import follow_up
from novaberg_responder.domain.german.polite import polite
from novaberg_responder.domain.manner import manner_of
from novaberg_responder.domain.outcomes import report
from novaberg_responder.domain.phrasebook import Voice, table
from novaberg_responder.domain.question import ask
from novaberg_responder.domain.reminders import remind

_QUOTATION = re.compile("„[^“]*“")
_QUESTION = re.compile(r"\?\W*$")


class Censor:
    """Decides whether a drafted sentence may be shown."""

    def __init__(self, request: DraftRequest) -> None:
        self._briefing = request.briefing
        self._evidence = evidence(request.briefing, request.now)
        due = request.briefing.recalled.follow_up
        asks_how = due is not None and due.phase == "nachher"
        self._may_ask = not (request.briefing.frage or request.perception.gefahr or asks_how)

    def objection(self, sentence: str) -> str | None:
        own_words = _QUOTATION.sub("", sentence)
        for reason, pattern in table("claims")["verboten"].items():
            if re.search(pattern, own_words):
                return str(reason)
        if not self._may_ask and _QUESTION.search(own_words):
            return "frage"
        claims = claims_in(sentence, self._briefing.text or "")
        if not all(supports(self._evidence, claim, sentence) for claim in claims):
            return "unbelegt"
        return None


@dataclass(frozen=True)
class Assembled:
    sentences: tuple[str, ...]
    withheld: tuple[tuple[str, str], ...]
    """Each with its reason."""
    frage: Frage | None
    erinnert: tuple[Reminder, ...]
    wendungen: tuple[str, ...]

    @property
    def text(self) -> str:
        """A list keeps its last line to itself."""
        return "".join(s + ("\n" if "\n" in s else " ") for s in self.sentences).strip()

    def event(self, briefing: Briefing, engine: Engine | None) -> ReplyComposed:
        facts = [fact for finding in briefing.befunde for fact in finding.facts]
        facts += briefing.frage.facts if briefing.frage else ()
        if engine == "llm":
            facts += [fact for mappe in briefing.mappen for fact in mappe.facts]
        reply = Reply(
            text=self.text,
            frage=self.frage,
            engine=engine,
            zitiert=tuple(dict.fromkeys(fact.id for fact in facts)) if self.sentences else (),
            erinnert=self.erinnert,
            follow_up=briefing.recalled.follow_up,
        )
        return ReplyComposed(
            reply=reply,
            zurueckgehalten=tuple(sentence for sentence, _ in self.withheld),
            user=briefing.user,
            nova=briefing.nova,
            recalled=tuple(memory.inhalt for memory in briefing.recalled.memories),
            failed=briefing.failed,
            wendungen=self.wendungen,
        )


def assemble(request: DraftRequest, draft: Draft) -> Assembled:
    briefing, voice, censor = request.briefing, Voice(request), Censor(request)
    is_message, gefahr = briefing.text is not None, request.perception.gefahr
    objections = {s: censor.objection(s) for s in (*draft.saetze, *draft.nachsaetze)}
    withheld = tuple((sentence, reason) for sentence, reason in objections.items() if reason)
    drafted = [sentence for sentence in draft.saetze if not objections[sentence]]

    added = report(voice) if is_message else []
    if "unbelegt" in objections.values() and not (added or briefing.frage) and _orders(briefing):
        added.append(voice.say("outcomes.nicht_getan"))
    added += [sentence for sentence in draft.nachsaetze if not objections[sentence]]
    if briefing.gratulieren:
        added.append(voice.say("birthdays.glueckwunsch"))
    erinnert = briefing.termine.erinnerungen if briefing.termine and not gefahr else ()
    added += [remind(reminder, voice) for reminder in erinnert]
    if briefing.recalled.follow_up:
        added.append(follow_up(briefing.recalled.follow_up, voice))
    frage = briefing.frage if is_message and not gefahr else None
    if frage:
        added += ask(frage, voice)
    if is_message and not (drafted or added):
        filler = "outcomes.gestoert" if draft.abbruch else "outcomes.sprachlos"
        added.append(voice.say("reactions.gefahr" if gefahr else filler))
    if manner_of(briefing.standing.direktiven).siezen:
        added = list(map(polite, added))
    if gefahr:
        added.append(request.tuning.help_line)
    return Assembled(
        sentences=(*drafted, *added),
        withheld=withheld,
        frage=Frage(art=frage.art, optionen=frage.optionen) if frage else None,
        erinnert=erinnert,
        wendungen=(*draft.wendungen, *voice.used),
    )


def _orders(briefing: Briefing) -> bool:
    """Whether the message sounds like an order, although no agent took it."""
    return not lexicon("bitten").isdisjoint(words_of((briefing.text or "").lower()))
