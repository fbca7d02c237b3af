"""What a message does besides stating and asking: greeting, thanking, wanting advice."""

from collections.abc import Iterator

from novaberg_contracts.derivation import Act
from novaberg_german.meaning.cues import cue_list, wording
from novaberg_german.meaning.dialogue.answers import yes_or_no
from novaberg_german.syntax.clauses import Clause

_SOCIAL: tuple[Act, ...] = ("gruss", "dank", "abschied", "entschuldigung", "lob")
_ABOUT_HER: tuple[Act, ...] = ("befinden", "faehigkeiten", "identitaet")
_ALONE: dict[str, Act] = {"morgen": "gruss", "abend": "gruss", "nacht": "abschied"}
_LONGEST_BARE_ANSWER, _GREETING_CLAUSES = 4, 2


def read_acts(spoken: list[Clause], unanswered: list[Clause], *, states: bool) -> tuple[Act, ...]:
    """`unanswered` are the questions and commands that are not about the user's own life."""
    message = wording(*spoken)
    acts = [act for act in (*_SOCIAL, "befinden") if message.has(f"acts.{act}")]
    if "gruss" in acts and not wording(*spoken[:_GREETING_CLAUSES]).has("acts.gruss"):
        acts.remove("gruss")
    if alone := _ALONE.get(" ".join(word for word in message.words if word.isalpha())):
        acts.append(alone)
    if "befinden" in acts and not any(c.question or c.predicate is None for c in spoken):
        acts.remove("befinden")
    if states and "entschuldigung" in acts:
        acts.remove("entschuldigung")
    acts += [act for clause in unanswered for act in _wanted(clause)]
    if "befinden" in acts and not message.has("acts.identitaet"):
        acts = [act for act in acts if act != "identitaet"]
    if "befinden" in acts or "identitaet" in acts or "faehigkeiten" in acts:
        acts = [act for act in acts if act != "weltwissen"]
    if not acts and len(message.words) <= _LONGEST_BARE_ANSWER and (answer := yes_or_no(message)):
        acts.append("zustimmung" if answer == "ja" else "ablehnung")
    return tuple(dict.fromkeys(acts))


def _wanted(clause: Clause) -> Iterator[Act]:
    words = wording(clause)
    subject = clause.subject.head if clause.subject else None
    requests = clause.mood == "imperative" or (subject == "du" and clause.modal is not None)
    if about_her := next((act for act in (*_ABOUT_HER, "rat") if words.has(f"acts.{act}")), None):
        yield about_her
    elif requests and clause.predicate in cue_list("requests.writing"):
        yield "freitext"
    elif requests and clause.predicate in cue_list("requests.explaining"):
        yield "weltwissen"
    elif subject == "du" and clause.predicate in cue_list("requests.judging"):
        yield "rat"
    elif (
        clause.predicate not in {None, "stehen"}
        and not requests
        and subject not in {"du", "ich", "wir"}
    ):
        yield "weltwissen"
    elif subject == "ich" and clause.modal:
        yield "rat"
