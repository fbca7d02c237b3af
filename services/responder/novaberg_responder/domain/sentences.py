"""Cutting German text into sentences, also while it is still arriving."""

import re

from novaberg_responder.domain.phrasebook import table

_END = re.compile(r"""[.!?…]+[“"«»)*]*[ \t]+(?=\S)|\s*\n\s*(?=\S)""")
_LAST_WORD = re.compile(r"[\w.:]*$")
_ORDINAL = re.compile(r"\d{1,2}(\.\d{1,2})?")
_QUESTION = re.compile(r"\?\W*$")
_LONGEST_QUOTATION = 600


def split_off(text: str, *, with_breaks: bool = False) -> tuple[list[str], str]:
    """The sentences that are certainly complete, and the rest.

    `with_breaks` leaves a sentence the line break or the empty line that follows it.
    """
    sentences, start = [], 0
    for end in _END.finditer(text):
        if "\n" in end[0] or _ends_sentence(text[start : end.start()], end[0], text[end.end()]):
            breaks = "\n" * min(end[0].count("\n"), 2) * with_breaks
            sentences.append(text[start : end.end()].strip() + breaks)
            start = end.end()
    return list(filter(str.strip, sentences)), text[start:]


def split_sentences(text: str) -> list[str]:
    sentences, rest = split_off(text)
    return [*sentences, rest.strip()] if rest.strip() else sentences


def is_question(text: str) -> bool:
    return _QUESTION.search(text) is not None


def _ends_sentence(before: str, mark: str, following: str) -> bool:
    whole = before + mark
    is_quoting = whole.count("„") > whole.count("“") or whole.count('"') % 2 == 1
    if following.islower() or (is_quoting and len(before) < _LONGEST_QUOTATION):
        return False
    if mark.strip() != ".":
        return True
    word = _LAST_WORD.findall(before[-40:])[0]
    is_initial = len(word.rpartition(".")[2]) == 1 and word[-1].isalpha()
    is_short_form = word.lower() in table("grammar")["abkuerzungen"]
    return not (is_initial or is_short_form or _ORDINAL.fullmatch(word))
