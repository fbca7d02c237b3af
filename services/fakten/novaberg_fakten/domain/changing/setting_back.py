"""Gives the right time to what was told under a clock that had run ahead."""

from datetime import datetime

from novaberg_fakten.domain.draft import Draft

_RECORDED = ("gesagt", "geschrieben", "geschlossen")
_VALID = ("gilt_ab", "gilt_bis")


def set_back(draft: Draft, was: datetime) -> None:
    """A start or an end moves only if it is one of those speaking times, and no named date."""
    facts = list(draft.graph.facts.values())
    moments = (getattr(fact, name) for fact in facts for name in _RECORDED)
    wrong = {moment for moment in moments if moment and draft.now < moment <= was}
    for fact in facts:
        if names := [name for name in (*_RECORDED, *_VALID) if getattr(fact, name) in wrong]:
            draft.change(fact, **dict.fromkeys(names, draft.now))
