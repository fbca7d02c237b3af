"""Whether a rule for her is about the questions that she asks back."""

from itertools import pairwise

from novaberg_german.text.words import word_class, words

_STEMS, _BANS = tuple(word_class("asking_back")), word_class("banning")
_LEADS, _NO_TOPIC = word_class("before_topic"), word_class("no_topic")
_LONGEST_RULE = 14


def allows_questions(rule: str) -> bool | None:
    """None for any other rule, also for one that bans a topic: "Frag nie nach meinem Gewicht"."""
    said = words(rule)
    has_topic = any(lead in _LEADS and word not in _NO_TOPIC for lead, word in pairwise(said))
    is_single = len(said) <= _LONGEST_RULE and "und" not in said
    if has_topic or not is_single or not any(word.startswith(_STEMS) for word in said):
        return None
    return _BANS.isdisjoint(said)
