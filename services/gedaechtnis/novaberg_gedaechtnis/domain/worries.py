"""Which passages she may ask after. A feeling colours a whole message, its errands too."""

from novaberg_contracts.gedaechtnis import Episode
from novaberg_contracts.segments import UNASSERTED
from novaberg_german.text.words import word_class, words

_ERRANDS = word_class("errands")
_DEEP = ("traurigkeit", "verzweiflung")


def is_personal(episode: Episode) -> bool:
    """Whether it tells of the user's life, and is no order, question or plain errand."""
    telling = episode.telling
    if telling is None or not UNASSERTED.isdisjoint(telling.marks):
        return False
    if telling.art != "erzaehlt":
        return telling.art == "plan" and "weighty" in telling.marks
    return episode.labels.emotion in _DEEP or _ERRANDS.isdisjoint(words(episode.inhalt))
