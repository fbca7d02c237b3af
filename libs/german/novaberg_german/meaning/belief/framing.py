"""Where a message is not the user speaking of real life: role play and pasted text."""

import re
from itertools import pairwise

from novaberg_german.meaning.cues import cue_list, wording
from novaberg_german.syntax.clauses import Clause
from novaberg_german.syntax.verbs import verb_form

_LONGEST_CHAT = 500
"""A longer text that never says "ich" is taken for a pasted one."""
_STARRED = re.compile(r"(?:^|[.!?\n\"“] *)\*(?P<verb>[a-zäöüß]+)(?: [^\s*]+){2,30}\*")


def role_play(clauses: list[Clause], text: str, *, running: bool) -> tuple[list[bool], bool]:
    """For each clause whether it is play, and whether the play goes on afterwards."""
    playing = []
    # People act out "*fällt aufs Sofa*" in any chat, so it starts nothing that lasts.
    is_acted = _has_stage_direction(text)
    for index, clause in enumerate(clauses):
        stretch = clauses[max(index - 1, 0) : index + 2]
        nearby = [c for c in stretch if c.sentence == clause.sentence]
        ends = not clause.quoted and _ends_play(clause, running=running)
        running = not ends and (running or (not clause.quoted and _starts_play(clause, nearby)))
        playing.append(running or is_acted)
    return playing, running


def _has_stage_direction(text: str) -> bool:
    """ "*zieht das Schwert*", but not a mere "*lacht*" or a word that is stressed."""
    forms = (verb_form(found["verb"]) for found in _STARRED.finditer(text))
    return any(form and form.can_be("3") for form in forms)


def _ends_play(clause: Clause, *, running: bool) -> bool:
    words = wording(clause)
    over = words.has("role_play.game") and words.has("role_play.over")
    return over or (running and words.has("role_play.end"))


def _starts_play(clause: Clause, nearby: list[Clause]) -> bool:
    own, around = wording(clause), wording(*nearby)
    if own.has("role_play.named"):
        return around.has("role_play.invitation") or clause.predicate is None
    pair = wording(*nearby[nearby.index(clause) :])
    casts = pair.holds(("du bist",)) and pair.holds(("ich bin",)) and clause.predicate == "sein"
    cast_now = casts and any(p.kind in {"noun", "name"} for p in clause.objects)
    cast_now &= clause.subject is not None and clause.subject.head == "du"
    game = own.has("role_play.game") and pair.holds(("du bist", "ich bin", "du wärst", "dass"))
    invited = own.has("role_play.invitation") or own.holds(("wir spielen",))
    # "Stell dir vor, wir sind umgezogen" tells news.
    news = pair.holds(("vor wir sind",)) and (
        nearby[-1].predicate != "sein" or pair.has("memory.change") or not nearby[-1].phrases[1:]
    )
    # "Ich tu so, als ob ich schlafe" invites nobody.
    news |= around.has("role_play.pretending")
    return (pair.has("role_play.start") and not news) or cast_now or (game and invited)


def foreign_from(clauses: list[Clause], text: str) -> int:
    """The index from which on the clauses are a text that the user only passes on.

    The tagger finds such a text without a colon too, but may not mark all of it.
    """
    if len(text) > _LONGEST_CHAT and not wording(*clauses[1:-1]).has("stance.first_person"):
        return 0
    only_asks = len(clauses) == 2 and clauses[1].question
    if only_asks or any(clause.quoted for clause in clauses):
        return len(clauses)
    for index, (clause, following) in enumerate(pairwise(clauses), 1):
        has_colon = ":" in text[clause.start : following.start]
        is_task = clause.mood == "imperative" and clause.predicate in cue_list("requests.writing")
        is_set_off = has_colon or "\n" in text[clause.end : following.start]
        if (is_task and is_set_off) or (has_colon and _cites(clause)):
            return index
    return len(clauses)


def _cites(clause: Clause) -> bool:
    words = wording(clause)
    cites = words.has("stance.foreign") or clause.predicate in cue_list("stance.citing")
    cites |= clause.predicate in cue_list("memory.sending")
    speaker = clause.subject.head if clause.subject else None
    own = speaker == "ich" and clause.predicate in {"sagen", "meinen", "finden"}
    keeps = clause.predicate in cue_list("memory.remember")
    return cites and not (own or keeps or words.has("stance.own_news"))
