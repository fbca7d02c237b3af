"""Whether a matter was told of another person than the one who is asked about."""

import re
from collections.abc import Sequence

from novaberg_gedaechtnis.domain.search.calibration import Signs
from novaberg_gedaechtnis.domain.search.excerpts import Excerpt
from novaberg_gedaechtnis.domain.search.index import Weights
from novaberg_gedaechtnis.domain.search.question import Question
from novaberg_german.people import asks_how_one_is, has_pronoun, is_told_of_another, speaks_of_self
from novaberg_german.text.words import content_words

_TELLING, _PLAINLY = 0.2, 0.5
"""Shares of the question's matter, in one word and in one passage."""
_AS_TELLER = re.compile(r"\bich dir\b", re.IGNORECASE)
"""In "was hab ich dir über Rheuma erzählt", it need not be the user's."""


def is_not_the_users(excerpt: Excerpt, question: Question, matter: Weights) -> bool:
    is_own = speaks_of_self(_AS_TELLER.sub("", question.text))
    if question.names_someone or question.asks_who or not is_own:
        return False
    # Others may well have a part in what the user did, but not in how the user is.
    others = (named.words for passage in excerpt.passages for named in passage.telling.personen)
    names = content_words(" ".join(others)) if asks_how_one_is(question.text) else []
    return is_told_of_another(excerpt.text, lambda word: matter.share_in(word) >= _TELLING, names)


def is_not_theirs(
    excerpt: Excerpt, signs: Signs, people: Sequence[set[str]], matter: Weights
) -> bool:
    theirs = [p for p in excerpt.passages if any(map(Excerpt((p,)).names, people))]
    if not signs["other_person_beside_answer"]:
        return not (theirs or signs["matter_in_excerpt"])
    is_theirs_too = any(matter.share_in(passage.episode.inhalt) for passage in theirs)
    # "Er" and "sein" may well go on about them, beside someone else.
    is_theirs_too |= has_pronoun(excerpt.text)
    return not theirs or (signs["matter_in_passage"] >= _PLAINLY and not is_theirs_too)
