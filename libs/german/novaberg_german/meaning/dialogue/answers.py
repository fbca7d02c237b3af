"""How a message reads as an answer to the question that she has just asked."""

from collections.abc import Sequence
from typing import Literal

from novaberg_contracts.conversation import Answer, Frage
from novaberg_german.meaning.cues import ORDINALS, Wording, cue_list, wording
from novaberg_german.meaning.reference.kinship import link_word
from novaberg_german.syntax.clauses import Clause
from novaberg_german.text.names import fold

_LONGEST_CHOICE = 9
_FILLERS = frozenset({"äh", "ähm", "hm", "hmm", "oh", "ach", "ah", "also", "naja", "na", "haha"})
_FRAGMENT_MEANS: dict[str, Literal["angabe", "unklar"]] = {
    "rueckfrage": "angabe",
    "luecke": "angabe",
    "bestimmung": "unklar",
}
_AMENDS = ("aber", "sondern", "lieber", "besser", "doch", "eher")


def yes_or_no(message: Wording) -> Literal["ja", "nein"] | None:
    message = message.without_leading(_FILLERS) if not message.opening("answers.ja") else message
    yes, no = message.opening("answers.ja"), message.opening("answers.nein")
    if no and len(no) >= len(yes):
        return "nein"
    if not yes:
        return None
    rest = message.without_leading(frozenset(yes.split()))
    return "nein" if rest.opening("answers.nein") or rest.words[:1] == ["nicht"] else "ja"


def read_answer(
    frage: Frage, clauses: list[Clause], text: str, times: Sequence[str], *, says_more: bool
) -> Answer | None:
    """`says_more`: the message states or asks something of its own."""
    message = wording(*clauses) if clauses else Wording(text.split())
    short = len(message.words) <= _LONGEST_CHOICE and not says_more
    if frage.optionen and short and (choice := _choice(frage, message)):
        return choice.model_copy(update={"text": text})
    verdict = yes_or_no(message)
    if times and not says_more and _gives_time(frage, message, verdict):
        return Answer(art="angabe", text=text if frage.art == "rueckfrage" else " ".join(times))
    if short and message.has("answers.unklar"):
        return Answer(art="nein" if frage.art == "luecke" else "unklar", text=text)
    if verdict and frage.art != "bestimmung":
        amended = frage.art == "rueckfrage" and message.holds(("aber", "sondern")) and not says_more
        return Answer(art="angabe" if amended else verdict, text=text)
    social = any(message.has(f"acts.{act}") for act in ("gruss", "dank", "abschied"))
    fragment = short and not social and all(c.predicate is None and not c.question for c in clauses)
    art = _FRAGMENT_MEANS.get(frage.art)
    return Answer(art=art, text=text) if fragment and art else None


def _gives_time(frage: Frage, message: Wording, verdict: str | None) -> bool:
    """ "Ja, morgen passt" only agrees; "ja, aber um drei" changes something."""
    if frage.art == "merkangebot":
        return verdict == "ja" and message.holds(_AMENDS)
    return frage.art == "luecke" or (
        frage.art == "rueckfrage" and (verdict != "ja" or message.holds(_AMENDS))
    )


def _choice(frage: Frage, message: Wording) -> Answer | None:
    if frage.art == "bestimmung" and message.has("answers.keine"):
        return Answer(art="keine")
    numbers = [n for n, words in enumerate(ORDINALS, 1) if message.holds(words)]
    numbers += [len(frage.optionen)] if message.has("answers.last") else []
    dated = message.holds(("uhr", "um", "an dem")) and frage.art == "rueckfrage"
    if len(numbers) == 1 and numbers[0] <= len(frage.optionen) and not dated:
        return Answer(art="wahl", nummer=numbers[0])
    if frage.art == "zusammenlegen" or (frage.art != "bestimmung" and yes_or_no(message)):
        return None
    said = {_key(word) for word in message.words} - cue_list("answers.small_words")
    fitting = [n for n, words in enumerate(_distinctive(frage.optionen), 1) if words & said]
    if len(fitting) == 1 and message.holds(("nicht",)):
        fitting = [3 - fitting[0]] if len(frage.optionen) == 2 else []
    return Answer(art="wahl", nummer=fitting[0]) if len(fitting) == 1 else None


def _distinctive(options: Sequence[str]) -> list[set[str]]:
    """For each option, the words that no other one has."""
    words = [{_key(word.strip("(),.:")) for word in option.split()} for option in options]
    return [own.difference(*(other for other in words if other is not own)) for own in words]


def _key(word: str) -> str:
    """The same for "Mama" and "Mutter"."""
    link = link_word(word) if len(word) > 2 else None
    return f"{link.beziehung} {link.rolle}" if link else fold(word)
