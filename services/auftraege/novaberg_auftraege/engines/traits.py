"""Adds a trait to a description or takes one out, and keeps the rest."""

import re
from collections.abc import Sequence

from novaberg_auftraege.domain.keys import stems
from novaberg_auftraege.domain.steps import changed
from novaberg_auftraege.domain.wording import listed
from novaberg_contracts.auftraege import Item, OrderForm
from novaberg_german.text.stems import loose_stem

_BETWEEN_TRAITS = re.compile(r"\s*[,;]\s*|\s+und\s+")


def with_trait_changed(
    form: OrderForm, added: str | None, dropped: str | None, items: Sequence[Item]
) -> OrderForm:
    active = [item for item in items if item.zustand == "aktiv"]
    if added and active:
        traits = _BETWEEN_TRAITS.split(active[-1].text)
        is_new = not _roots(added) <= _roots(active[-1].text)
        text = listed([*traits, added]) if is_new else active[-1].text
        return changed(form, target_id=active[-1].id, anweisung=text)
    if not dropped:
        return form
    unwanted = _roots(dropped)
    item = next((item for item in reversed(active) if unwanted & _roots(item.text)), None)
    if item is None:
        return changed(form, action="delete", target=dropped)
    rest = [
        kept for trait in _BETWEEN_TRAITS.split(item.text) if (kept := _without(trait, unwanted))
    ]
    action = "update" if rest else "delete"
    return changed(form, action=action, target_id=item.id, anweisung=listed(rest) or None)


def _roots(text: str) -> set[str]:
    """Stemmed twice, so that "frechere" meets "frech"."""
    return {loose_stem(word) for word in stems(text)}


def _without(trait: str, unwanted: set[str]) -> str:
    """ "eine ironische Butlerin" keeps its noun, and "sehr ironisch" goes whole."""
    words = trait.split()
    if not words or unwanted & _roots(words[-1]):
        return ""
    return " ".join(word for word in words if not unwanted & _roots(word))
