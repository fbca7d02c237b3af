"""What code says to someone who writes English, in a turn that is not the model's."""

from novaberg_contracts.briefing import Finding
from novaberg_contracts.gedaechtnis import Memory
from novaberg_responder.domain.draft import Draft, DraftRequest
from novaberg_responder.domain.german.nouns import quoted
from novaberg_responder.domain.outcomes import report
from novaberg_responder.domain.phrasebook import Voice
from novaberg_responder.domain.tasks import is_order
from novaberg_responder.engines.llm.notes import wording


def in_english(request: DraftRequest) -> Draft | None:
    """None where she has only German words for it."""
    briefing, words = request.briefing, wording()["english"]
    if request.perception.gefahr:
        return Draft(saetze=(words["danger"],))
    if briefing.frage or report(Voice(request)):
        return None
    answers = [_answer(finding, request) for finding in briefing.befunde]
    if answers and all(answers):
        return Draft(saetze=tuple(dict.fromkeys(text for each in answers for text in each)))
    not_done = Voice(request).say("outcomes.nicht_getan_englisch")
    return Draft(saetze=(not_done,)) if is_order(briefing) and not answers else None


def _answer(finding: Finding, request: DraftRequest) -> list[str]:
    words = wording()["english"]
    if finding.status in ("unbekannt", "wer_unbekannt") and not finding.facts:
        return [words["unknown"]]
    if finding.facts or finding.entries or finding.notizen:
        return []
    return [_quote(memory, request) for memory in finding.memories]


def _quote(memory: Memory, request: DraftRequest) -> str:
    words, day = wording()["english"], memory.gesagt.astimezone(request.now.tzinfo)
    template: str = words.get(memory.quelle, words["imported"]) if memory.quelle else words["quote"]
    date = f"{day.day} {day:%B}" + (f" {day.year}" if day.year != request.now.year else "")
    return template.format(day=date, quelle=memory.quelle, text=quoted(memory.inhalt, 250))
