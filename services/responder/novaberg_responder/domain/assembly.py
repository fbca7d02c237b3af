"""From a draft to the reply: check each sentence, then add what only code may word."""

import re
from dataclasses import dataclass
from uuid import UUID

from novaberg_contracts.briefing import Briefing
from novaberg_contracts.conversation import Frage
from novaberg_contracts.envelope import Engine
from novaberg_contracts.frames import gap_after
from novaberg_contracts.responder import Reply, ReplyComposed, Task
from novaberg_contracts.timeline import Reminder
from novaberg_responder.domain.claims import claims_in, lexicon, words_of
from novaberg_responder.domain.draft import Draft, DraftRequest
from novaberg_responder.domain.evidence import evidence, supports
from novaberg_responder.domain.follow_ups import follow_up
from novaberg_responder.domain.german.polite import polite
from novaberg_responder.domain.grounds import grounds_of, sources_of
from novaberg_responder.domain.manner import manner_of
from novaberg_responder.domain.outcomes import report
from novaberg_responder.domain.phrasebook import Voice, table
from novaberg_responder.domain.question import ask
from novaberg_responder.domain.reminders import remind
from novaberg_responder.domain.sentences import is_question
from novaberg_responder.domain.stance import conveyed
from novaberg_responder.domain.tasks import starts_anew, task_of

_QUOTATION = re.compile("„[^“]*“")


def may_ask(request: DraftRequest) -> bool:
    """A reply asks one question, and code's comes first."""
    due = request.briefing.recalled.follow_up
    asks_how = due is not None and due.phase == "nachher"
    return not (request.briefing.frage or request.perception.gefahr or asks_how)


class Censor:
    """Decides whether a drafted sentence may be shown. It takes a reply's sentences in order."""

    def __init__(self, request: DraftRequest) -> None:
        self._briefing, self._message = request.briefing, request.briefing.text or ""
        self._evidence = evidence(request.briefing, request.now)
        self._may_ask = may_ask(request)
        self._task = task_of(request)
        self._is_in_letter = False

    def objection(self, sentence: str) -> str | None:
        if self._is_users_text(sentence):
            return None
        own_words = _QUOTATION.sub("", sentence)
        for reason, pattern in table("claims")["verboten"].items():
            if re.search(pattern, own_words):
                return str(reason)
        if not self._may_ask and is_question(own_words) and self._task != "write":
            return "frage"
        return "unbelegt" if self._is_unfounded(sentence) else None

    def _is_users_text(self, sentence: str) -> bool:
        """In a letter that she drafts, "ich" is the user."""
        letter, was_in = table("claims")["brief"], self._is_in_letter
        if self._task not in (None, "talk") and re.search(letter["anrede"], sentence):
            self._is_in_letter = True
        elif re.search(letter["gruss"], sentence):
            self._is_in_letter = False
        return was_in

    def _is_unfounded(self, sentence: str) -> bool:
        has_done = any(item.actions for item in self._evidence)
        patterns = table("claims")["ohne_tat"]
        if not has_done and re.search(patterns["englisch"], sentence):
            return True
        is_undone_order = self._task == "talk" and not has_done and _orders(self._briefing)
        if is_undone_order and re.search(patterns["zusage"], sentence):
            return True
        claims = claims_in(sentence, self._message, is_prose=self._task not in (None, "talk"))
        return not all(supports(self._evidence, claim, sentence) for claim in claims)


@dataclass(frozen=True)
class Assembled:
    sentences: tuple[str, ...]
    withheld: tuple[tuple[str, str], ...]
    """Each with its reason."""
    frage: Frage | None
    erinnert: tuple[Reminder, ...]
    wendungen: tuple[str, ...]
    shown_facts: tuple[UUID, ...]
    task: Task | None

    @property
    def text(self) -> str:
        return "".join(s + gap_after(s) for s in self.sentences).strip()

    def event(self, briefing: Briefing, engine: Engine | None) -> ReplyComposed:
        facts = [fact for finding in briefing.befunde for fact in finding.facts]
        facts += briefing.frage.facts if briefing.frage else ()
        cited = dict.fromkeys((*(fact.id for fact in facts), *self.shown_facts))
        reply = Reply(
            text=self.text,
            frage=self.frage,
            engine=engine,
            zitiert=tuple(cited) if self.sentences else (),
            erinnert=self.erinnert,
            follow_up=briefing.recalled.follow_up,
            gruende=grounds_of(briefing, model_spoke=self.task is not None),
            quellen=sources_of(briefing),
            gemeint=conveyed(briefing),
        )
        return ReplyComposed(
            reply=reply,
            zurueckgehalten=tuple(sentence for sentence, _ in self.withheld),
            user=briefing.user,
            nova=briefing.nova,
            recalled=tuple(memory.inhalt for memory in briefing.recalled.memories),
            failed=briefing.failed,
            wendungen=self.wendungen,
            aufgabe=self.task,
            neubeginn=starts_anew(briefing),
        )


def before_the_model(request: DraftRequest, draft: Draft) -> list[str]:
    """How the reply begins, whatever a model adds."""
    censor = Censor(request)
    answers = [sentence for sentence in draft.saetze if not censor.objection(sentence)]
    return [*answers, *_addressed(report(Voice(request)), request.briefing)]


def _addressed(sentences: list[str], briefing: Briefing) -> list[str]:
    is_polite = manner_of(briefing.standing.direktiven).siezen
    return list(map(polite, sentences)) if is_polite else sentences


def assemble(request: DraftRequest, draft: Draft) -> Assembled:
    briefing, voice, censor = request.briefing, Voice(request), Censor(request)
    is_message, gefahr = briefing.text is not None, request.perception.gefahr
    objections = {s: censor.objection(s) for s in (*draft.saetze, *draft.nachsaetze)}
    own = [(sentence, censor.objection(sentence)) for sentence in draft.frei]
    judged = (*objections.items(), *own, *((sentence, "erfunden") for sentence in draft.erfunden))
    withheld = tuple((sentence.strip(), reason) for sentence, reason in judged if reason)
    drafted = [sentence for sentence in draft.saetze if not objections[sentence]]

    outcomes = report(voice) if is_message else []
    afterwards = [sentence for sentence in draft.nachsaetze if not objections[sentence]]
    drafted += _addressed([*outcomes, *afterwards], briefing)
    drafted += [sentence for sentence, reason in own if not reason]
    added = []
    has_claimed = any(reason == "unbelegt" for _, reason in withheld)
    if has_claimed and not (outcomes or briefing.frage) and _orders(briefing):
        added.append(voice.say("outcomes.nicht_getan"))
    if briefing.gratulieren:
        added.append(voice.say("birthdays.glueckwunsch"))
    erinnert = briefing.termine.erinnerungen if briefing.termine and not gefahr else ()
    added += [remind(reminder, voice) for reminder in erinnert]
    if briefing.recalled.follow_up:
        added += follow_up(briefing.recalled.follow_up, voice, " ".join(drafted))
    frage = briefing.frage if is_message and not gefahr else None
    if frage:
        added += ask(frage, voice)
    if is_message and not (drafted or added):
        filler = "outcomes.gestoert" if draft.abbruch else "outcomes.sprachlos"
        added.append(voice.say("reactions.gefahr" if gefahr else filler))
    added = _addressed(added, briefing)
    if gefahr:
        added.append(request.tuning.help_line)
    return Assembled(
        sentences=(*drafted, *added),
        withheld=withheld,
        frage=Frage(art=frage.art, optionen=frage.optionen) if frage else None,
        erinnert=erinnert,
        wendungen=(*draft.wendungen, *voice.used),
        shown_facts=draft.zitiert,
        task=task_of(request) if draft.frei else None,
    )


def _orders(briefing: Briefing) -> bool:
    """Whether the message sounds like an order, although no agent took it."""
    return not lexicon("bitten").isdisjoint(words_of((briefing.text or "").lower()))
